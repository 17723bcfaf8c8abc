# Scores each set of cases on the built-in declarations, and again on the real headers.
file(GLOB cases CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/fixtures/cases/*/*/case.toml)
list(TRANSFORM cases REPLACE "^.*/([^/]+)/[^/]+/case.toml$" "\\1" OUTPUT_VARIABLE sets)
list(REMOVE_DUPLICATES sets)

foreach(set ${sets})
  set(score scripts/score --graphlint $<TARGET_FILE:graphlint> fixtures/cases/${set})
  if(set STREQUAL "seeds")
    list(APPEND score --alone 100 --cause 95)
  endif()
  set(prefix TF_PREFIX)
  if(set STREQUAL "onnx")
    set(prefix ORT_PREFIX)
  endif()
  graphlint_command_test(cases_${set} python3 ${score})
  graphlint_command_test(cases_${set}_real
                         sh -c "test -n \"$${prefix}\" || exit 77 && exec python3 \"$@\"" sh ${score} --real)
  # The scorer keeps every core busy, and gives each check a time limit.
  set_tests_properties(cases_${set} cases_${set}_real PROPERTIES RUN_SERIAL ON)
endforeach()
