// What the frontend knows of libraries: which files are theirs, and one spelling for their names.
#pragma once

#include <string>
#include <string_view>

namespace graphlint::frontend {

/// Whether the header at `path`, which holds `text`, belongs to a known library. A folder that
/// `source` itself lies in proves nothing: people keep their code in a checkout of TensorFlow.
bool is_known_library(std::string_view path, std::string_view text, std::string_view source);

/// Whether `path` is one of the headers in which C++ overloads the C library's functions.
bool is_c_library_wrapper(std::string_view path);

/// Whether `path` is one of the standard headers whose templates call what they are handed.
bool holds_algorithms(std::string_view path);

/// The one spelling of a library's namespace or class, whose qualifier is already so spelled.
std::string one_spelling(std::string name);

}  // namespace graphlint::frontend
