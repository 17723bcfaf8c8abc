// What a file includes and names, from its raw tokens: a thousand times cheaper than a parse.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace graphlint::frontend {

/// An identifier's hash. A collision can only make a file seem to name more than it does.
enum class Name : uint64_t {};
Name name_of(std::string_view identifier);

struct Include {
  std::string path;
  bool angled = false;
  /// Nothing before it in this file can change what it means, or keep it from being read.
  bool leading = false;
  bool after_code = false;
  /// It is under an `#if` other than the file's guard.
  bool conditional = false;
};

struct Outline {
  /// Those in every branch of every `#if`.
  std::vector<Include> includes;
  /// It holds no directive but includes at file scope, and its own guard.
  bool only_includes = true;
  bool has_code = false;
  /// Identifiers, with repeats: those in bodies, initialisers and macros; those outside bodies.
  std::vector<Name> used;
  std::vector<Name> declared;
  /// It names a graph library's namespace or C functions, whatever header brought them.
  bool names_graph_api = false;
  /// It may write, or read, a checkpoint or a graph file.
  bool may_save = false;
  bool may_restore = false;
};

/// A null byte must follow `text`.
Outline outline(std::string_view text);

}  // namespace graphlint::frontend
