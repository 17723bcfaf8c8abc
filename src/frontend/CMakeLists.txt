graphlint_layer(frontend LINK graphlint_ir graphlint::clang
                PRECOMPILE <clang/AST/ASTContext.h> <clang/AST/DeclTemplate.h> <clang/AST/ExprCXX.h>
                           <clang/AST/StmtCXX.h> <clang/Basic/SourceManager.h>)
# Where Clang's own headers, such as <stddef.h>, lie, and Debian's for one machine, such as <sys/time.h>.
set_property(SOURCE capture.cc PROPERTY COMPILE_DEFINITIONS
             GRAPHLINT_CLANG_RESOURCES="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}"
             GRAPHLINT_MULTIARCH="${CMAKE_LIBRARY_ARCHITECTURE}")
include(builtin/Builtin.cmake)
