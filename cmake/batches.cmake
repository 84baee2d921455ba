# Compiles sources in the batches that scripts/batch-sources found. Each line of its list holds a
# target, a batch and a source.
file(STRINGS ${CLEAVE_BATCHES} lines)
foreach(line ${lines})
  string(REPLACE " " ";" words "${line}")
  list(POP_FRONT words target batch source)
  if(TARGET ${target})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # These would be about the company that a file is in.
    target_compile_options(${target}
      PRIVATE -Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    set_source_files_properties(${PROJECT_SOURCE_DIR}/${source}
      TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${batch})
  endif()
endforeach()
