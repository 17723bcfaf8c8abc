find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(fmt REQUIRED)
find_package(Protobuf REQUIRED)
find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_library(LEVELDB_LIBRARY leveldb REQUIRED)
# Clang's own CMake package insists that every Clang tool is installed.
find_library(CLANG_CPP_LIBRARY clang-cpp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)

add_library(graphlint::llvm INTERFACE IMPORTED)
target_include_directories(graphlint::llvm INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(graphlint::llvm INTERFACE LLVM)

add_library(graphlint::clang INTERFACE IMPORTED)
target_link_libraries(graphlint::clang INTERFACE ${CLANG_CPP_LIBRARY} graphlint::llvm)
