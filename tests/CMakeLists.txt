find_package(GTest REQUIRED)

add_test(NAME empty_cache COMMAND ${CMAKE_COMMAND} -E rm -rf ${CMAKE_CURRENT_BINARY_DIR}/cache)
set_tests_properties(empty_cache PROPERTIES FIXTURES_SETUP empty_cache)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
