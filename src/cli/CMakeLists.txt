add_executable(graphlint arguments.cc commands.cc main.cc manual.cc)
target_link_libraries(graphlint PRIVATE graphlint_driver CLI11::CLI11)
target_compile_definitions(graphlint PRIVATE GRAPHLINT_VERSION="${PROJECT_VERSION}")
# CLI11 runs once, for microseconds, and takes the optimiser longer than any file of ours.
set_source_files_properties(arguments.cc PROPERTIES COMPILE_OPTIONS -O0)
