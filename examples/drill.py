#!/usr/bin/env python3
"""drill.cpp in Python, through ctypes and the C API.

Usage: drill.py LIBRARY STOCK TOOL OUT, where LIBRARY is the path of libcleave_c.so.
"""

import os
import sys
import weakref
from ctypes import CDLL, POINTER, byref, c_char_p, c_double, c_int, c_size_t, c_uint, c_void_p

DIFFERENCE = 2
HANDLE, NEW_HANDLE = c_void_p, POINTER(c_void_p)
SIGNATURES: dict[str, list[type]] = {
    "mesh_read": [c_char_p, HANDLE, NEW_HANDLE],
    "mesh_write": [HANDLE, c_char_p, c_int, HANDLE],
    "solid_from_mesh": [HANDLE, c_void_p, HANDLE, NEW_HANDLE],
    "solid_to_mesh": [HANDLE, c_uint, HANDLE, NEW_HANDLE],
    "solid_volume": [HANDLE, POINTER(c_double)],
    "boolean": [c_int, POINTER(HANDLE), c_size_t, HANDLE, NEW_HANDLE],
}


class CleaveError(Exception):
    """A call failed; the text says why and where."""


class Cleave:
    """Turns statuses into exceptions, and frees each handle when Python drops it."""

    def __init__(self, path: str) -> None:
        self._library = CDLL(path)
        self._library.cleave_last_error.restype = c_char_p

    def _call(self, name: str, *arguments: object) -> None:
        function = self._library[f"cleave_{name}"]
        function.argtypes = SIGNATURES[name]
        if function(*arguments) != 0:
            raise CleaveError(os.fsdecode(self._library.cleave_last_error()))

    def _make(self, kind: str, name: str, *arguments: object) -> c_void_p:
        handle = c_void_p()
        self._call(name, *arguments, byref(handle))
        free = self._library[f"cleave_{kind}_free"]
        free.restype = None
        weakref.finalize(handle, free, c_void_p(handle.value))
        return handle

    def read(self, path: str) -> c_void_p:
        mesh = self._make("mesh", "mesh_read", os.fsencode(path), None)
        return self._make("solid", "solid_from_mesh", mesh, None, None)

    def write(self, solid: c_void_p, path: str) -> None:
        mesh = self._make("mesh", "solid_to_mesh", solid, 0, None)
        self._call("mesh_write", mesh, os.fsencode(path), True, None)

    def boolean(self, operation: int, *solids: c_void_p) -> c_void_p:
        operands = (c_void_p * len(solids))(*solids)
        return self._make("solid", "boolean", operation, operands, len(solids), None)

    def volume(self, solid: c_void_p) -> float:
        volume = c_double()
        self._call("solid_volume", solid, byref(volume))
        return volume.value


def main(library: str, stock_path: str, tool_path: str, out_path: str) -> None:
    cleave = Cleave(library)
    stock = cleave.read(stock_path)
    part = cleave.boolean(DIFFERENCE, stock, cleave.read(tool_path))
    cleave.write(part, out_path)
    before = cleave.volume(stock)
    print(f"removed {before - cleave.volume(part):g} of {before:g}")


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except CleaveError as error:
        sys.exit(str(error))
