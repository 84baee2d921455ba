// Lets `cleave torture` drive OpenSCAD. docs/testing.md has the command.
op = "union";
a = "";
b = "";

if (op == "union") union() { import(a); import(b); }
if (op == "intersection") intersection() { import(a); import(b); }
if (op == "difference") difference() { import(a); import(b); }
