// Our own declarations of the libraries that a checked program uses, for machines that lack them.
#pragma once

#include <span>
#include <string_view>

namespace graphlint::frontend {

struct BuiltinHeader {
  /// As a program includes it: "tensorflow/cc/ops/standard_ops.h".
  std::string_view path;
  /// Followed by a null byte, as Clang's buffers must be.
  std::string_view text;
};

/// Sorted by path. All belong below one system include folder.
std::span<const BuiltinHeader> builtin_headers();

}  // namespace graphlint::frontend
