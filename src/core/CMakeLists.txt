graphlint_layer(core LINK graphlint::llvm fmt::fmt)
target_include_directories(graphlint_core PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
