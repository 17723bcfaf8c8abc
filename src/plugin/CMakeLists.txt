# The plugin and the launcher find each other, and graphlint, by relative paths.
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH lib_to_bin ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_BINDIR})

# The plugin is loaded into a stock clang or clangd, which has no sanitizer's runtime.
if(GRAPHLINT_SANITIZE)
  add_compile_options(-fno-sanitize=all)
  add_link_options(-fno-sanitize=all)
endif()

# graphlint_core is not position-independent, and only its locations are needed here.
add_library(graphlint_child OBJECT check.cc history.cc ../core/location.cc)
target_include_directories(graphlint_child PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(graphlint_child PRIVATE GRAPHLINT_LIB_TO_BIN="${lib_to_bin}")
target_link_libraries(graphlint_child PUBLIC graphlint::llvm Threads::Threads)

add_library(graphlint-plugin MODULE plugin.cc)
target_link_libraries(graphlint-plugin PRIVATE graphlint_child graphlint::clang ${CMAKE_DL_LIBS})
# It is preloaded, so each function that it exports would replace Clang's own copy.
target_link_options(graphlint-plugin PRIVATE
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(graphlint_child PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_executable(graphlint-clangd launcher.cc relay.cc)
target_link_libraries(graphlint-clangd PRIVATE graphlint_child)
target_compile_definitions(graphlint-clangd PRIVATE GRAPHLINT_BIN_TO_LIB="${bin_to_lib}"
                           GRAPHLINT_LLVM_MAJOR="${LLVM_VERSION_MAJOR}"
                           GRAPHLINT_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")

install(TARGETS graphlint-plugin graphlint-clangd LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
