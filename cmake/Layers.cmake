# Parsing these again for each file would take half of the time of a build, and of clang-tidy.
set(graphlint_common_headers <algorithm> <functional> <map> <memory> <optional> <set> <span>
    <string> <unordered_map> <variant> <vector> <llvm/ADT/STLExtras.h> <llvm/ADT/StringRef.h>
    <llvm/Support/Error.h> <graphlint/reporter.h> <graphlint/graph.h>)

# graphlint_layer(NAME [LINK target...] [PRECOMPILE header...]): every source below this folder, as
# graphlint_NAME.
function(graphlint_layer name)
  cmake_parse_arguments(ARG "" "" "LINK;PRECOMPILE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
  add_library(graphlint_${name} STATIC ${sources})
  target_link_libraries(graphlint_${name} PUBLIC ${ARG_LINK})
  target_precompile_headers(graphlint_${name} PRIVATE ${graphlint_common_headers} ${ARG_PRECOMPILE})
endfunction()

# graphlint_list(TARGET FILE GLOB...): writes FILE, with GRAPHLINT_ENTRY(stem) for each file that
# matches. So a new rule or op family registers itself by existing, with no static initialiser.
function(graphlint_list target file)
  file(GLOB paths CONFIGURE_DEPENDS ${ARGN})
  set(entries "")
  foreach(path ${paths})
    cmake_path(GET path STEM stem)
    string(APPEND entries "GRAPHLINT_ENTRY(${stem})\n")
  endforeach()
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${file} CONTENT "${entries}" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# graphlint_embed(TARGET FILE ROOT GLOB...): writes FILE, with an initialiser
# {"path below ROOT", {bytes, size}}, for each file that matches, sorted by path.
function(graphlint_embed target file root)
  list(TRANSFORM ARGN PREPEND ${root}/)
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${root} ${ARGN})
  list(SORT paths)
  set(entries "")
  foreach(path ${paths})
    file(READ ${root}/${path} text)
    string(LENGTH "${text}" size)
    string(APPEND entries "{\"${path}\", {R\"graphlint(${text})graphlint\", ${size}}},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/${path})
  endforeach()
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${file})
  file(WRITE ${output}.new "${entries}")
  file(COPY_FILE ${output}.new ${output} ONLY_IF_DIFFERENT)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# graphlint_test(NAME [LINK target...]): the GoogleTest files of this folder, as NAME_test.
# It runs from the repository's root.
function(graphlint_test name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  add_executable(${name}_test ${sources})
  # Tests spend their time in the code under test, so optimising them only slows the build.
  target_compile_options(${name}_test PRIVATE -O0)
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_test PRIVATE ${ARG_LINK} GTest::gtest_main)
  set_target_properties(${name}_test PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

# graphlint_command_test(NAME COMMAND...): a test that drives the built command, which it finds in
# $GRAPHLINT. It runs from the repository's root, with a cache of its own, and skips by exiting 77.
function(graphlint_command_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set(environment GRAPHLINT=$<TARGET_FILE:graphlint> PYTHONDONTWRITEBYTECODE=1
                  XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77
                                          FIXTURES_REQUIRED empty_cache)
endfunction()
