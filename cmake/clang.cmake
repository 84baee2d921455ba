# The toolchain of the sanitizers and the fuzzers.
execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/../scripts/clang-option
  OUTPUT_VARIABLE CMAKE_CXX_FLAGS_INIT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_CXX_COMPILER clang++-22)
