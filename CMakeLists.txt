cmake_minimum_required(VERSION 3.25)
project(graphlint VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Static linter for C++ that builds, loads and runs TensorFlow and ONNX graphs")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(CTest)
include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)
include(cmake/Sanitizers.cmake)

# libstdc++ 12 uses what it has itself deprecated, inside std::stable_sort.
add_compile_options(-Wall -Wextra -Wno-deprecated-declarations -Wno-missing-field-initializers
                    -Wno-missing-designated-field-initializers)
# So that ccache can keep a precompiled header.
add_compile_options("SHELL:-Xclang -fno-pch-timestamp")

foreach(layer core ir frontend interp graph formats api report driver cli plugin)
  add_subdirectory(src/${layer})
endforeach()
add_subdirectory(rules)
include(cmake/Packaging.cmake)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
