// Guesses, from the tokens around it, what a name that has no declaration is. A wrong guess only
// costs the statement that Clang would have dropped without one.
#pragma once

#include <cstdint>

#include "frontend/sources.h"

namespace graphlint::frontend {

enum class Role : uint8_t {
  Value,
  SureValue,  ///< Before `(`, or after a cast.
  Type,
  SureType,  ///< Before `*` or `&`, or as a template's argument.
  Base,
  Namespace,
  Template,
  Member,
  MemberTemplate,
};

/// `name` is the location of a token that has been lexed.
Role guess_role(Sources& sources, clang::SourceLocation name, bool in_function);

}  // namespace graphlint::frontend
