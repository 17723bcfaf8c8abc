set(schemas ${CMAKE_CURRENT_BINARY_DIR}/schemas.pb)
file(GLOB_RECURSE protos ${PROJECT_SOURCE_DIR}/src/*.proto)
add_custom_command(OUTPUT ${schemas} DEPENDS ${protos}
                   COMMAND protobuf::protoc -I${PROJECT_SOURCE_DIR}/src -o${schemas} ${protos})

file(GLOB targets CONFIGURE_DEPENDS *_target.cc)
add_library(fuzz_targets STATIC ${targets} messages.cc models.cc target.cc ../ops/notation.cc
                                ${schemas})
graphlint_list(fuzz_targets targets.inc *_target.cc)
target_include_directories(fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(fuzz_targets PRIVATE GRAPHLINT_ROOT="${PROJECT_SOURCE_DIR}"
                                                GRAPHLINT_SCHEMAS="${schemas}")
# Only the product's coverage should guide the fuzzer.
target_compile_options(fuzz_targets PUBLIC -O0 -fno-sanitize=fuzzer-no-link)
target_precompile_headers(fuzz_targets PRIVATE ${graphlint_common_headers} <fuzz/target.h>)
target_link_libraries(fuzz_targets PUBLIC graphlint_driver)

add_executable(fuzz_replay replay.cc)
target_link_libraries(fuzz_replay PRIVATE fuzz_targets)
graphlint_command_test(fuzz_seeds python3 scripts/fuzz --replay $<TARGET_FILE:fuzz_replay>)

# Every build compiles it, but only an instrumented one has use for linking it.
if(GRAPHLINT_SANITIZE)
  add_executable(fuzzer libfuzzer.cc)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzzer OBJECT libfuzzer.cc)
endif()
target_link_libraries(fuzzer PRIVATE fuzz_targets)
set_target_properties(fuzzer fuzz_replay PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
