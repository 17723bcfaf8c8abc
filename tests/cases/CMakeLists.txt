# Scores each set of cases three ways: with no headers, with a compilation database that leads to
# the real ones, and with those read even where the built-in declarations would do.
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
  set(real "test -n \"$${prefix}\" || exit 77 && exec python3 \"$@\" --real")
  graphlint_command_test(cases_${set}_real sh -c ${real} sh ${score})
  graphlint_command_test(cases_${set}_real_headers sh -c ${real} sh ${score} --option=--real-headers)
  # The scorer keeps every core busy, and gives each check a time limit.
  set_tests_properties(cases_${set} cases_${set}_real cases_${set}_real_headers
                       PROPERTIES RUN_SERIAL ON)
endforeach()
