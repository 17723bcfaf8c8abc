# Makes builtin_headers.inc for graphlint_frontend, and the same headers as files for the tests.
add_executable(assemble_builtin_headers ${PROJECT_SOURCE_DIR}/tools/assemble_builtin_headers.cc)
target_link_libraries(assemble_builtin_headers PRIVATE graphlint::llvm fmt::fmt)
set_target_properties(assemble_builtin_headers PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools)

set(output ${PROJECT_BINARY_DIR}/generated)
set(catalog ${PROJECT_SOURCE_DIR}/src/graph/tensorflow.catalog)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/headers/*)
add_custom_command(
  OUTPUT ${output}/builtin_headers.inc
  COMMAND assemble_builtin_headers ${CMAKE_CURRENT_LIST_DIR} ${catalog} ${output}
  DEPENDS assemble_builtin_headers ${headers} ${CMAKE_CURRENT_LIST_DIR}/forwarding.txt ${catalog})
target_sources(graphlint_frontend PRIVATE ${output}/builtin_headers.inc)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/builtin.cc PROPERTIES
                            INCLUDE_DIRECTORIES ${output})
