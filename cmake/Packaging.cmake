# What `cmake --install` and `cpack` lay down, besides what src/plugin installs.
include(CMakePackageConfigHelpers)

install(TARGETS graphlint)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})

# Installs what the built command prints, so that it cannot differ from the real options and rules.
function(graphlint_install_printed destination name)
  set(file ${PROJECT_BINARY_DIR}/share/${name})
  list(JOIN ARGN " " arguments)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:graphlint>\" ${arguments}
                                OUTPUT_FILE \"${file}\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${destination})
endfunction()
graphlint_install_printed(${CMAKE_INSTALL_MANDIR}/man1 graphlint.1 man)
graphlint_install_printed(${CMAKE_INSTALL_DATADIR}/bash-completion/completions graphlint completion bash)
graphlint_install_printed(${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions _graphlint completion zsh)
graphlint_install_printed(${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d graphlint.fish completion fish)

set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/graphlint)
configure_package_config_file(
  ${PROJECT_SOURCE_DIR}/packaging/graphlintConfig.cmake.in share/graphlintConfig.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_BINDIR)
write_basic_package_version_file(share/graphlintConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/share/graphlintConfig.cmake
              ${PROJECT_BINARY_DIR}/share/graphlintConfigVersion.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The graphlint authors")
set(CPACK_PACKAGE_DESCRIPTION
    "graphlint proves dtype, shape, attribute and name faults before the program runs,
and points at both lines that disagree. It needs no TensorFlow and no build.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Parsing needs Clang's own headers and the standard library's, which no shared library shows.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libclang-common-${LLVM_VERSION_MAJOR}-dev, libstdc++-12-dev | libstdc++-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clangd-${LLVM_VERSION_MAJOR}, graphviz")
include(CPack)
