#include "frontend/builtin/builtin.h"

namespace graphlint::frontend {
namespace {

constexpr BuiltinHeader kHeaders[] = {
#include "builtin_headers.inc"
};

}  // namespace

std::span<const BuiltinHeader> builtin_headers() { return kHeaders; }

}  // namespace graphlint::frontend
