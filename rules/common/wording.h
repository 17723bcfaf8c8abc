// Phrases that several rules share, and the search for the name that was meant.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graphlint/graph.h"
#include "graphlint/reporter.h"

namespace graphlint::rules {

/// "'scores'", or "the tensor".
std::string name_of(const Tensor& tensor);
/// "'scores' [2, 3]", or "a tensor of shape [2, 3]".
std::string with_shape(const Tensor& tensor);
/// "'labels'", or "an unnamed Placeholder".
std::string name_of(const Node& node);
/// "1 element", "2 elements".
std::string counted(const Integer& count, std::string_view noun);
/// "'a'", "'a' and 'b'", "'a', 'b', 'c', 'd' and 3 more".
std::string listed(const std::vector<std::string>& names);

/// Nearest first.
std::vector<std::string> by_likeness(std::string_view wrong, std::vector<std::string> names);
/// The one name that `wrong` is a slip for: a typo, or a scope left out or added.
std::optional<std::string> meant_name(std::string_view wrong,
                                      const std::vector<std::string>& names);
/// Ends the message with the name that was meant, and offers it, or else lists the `names`.
void suggest(Draft draft, const Text& wrong, const std::vector<std::string>& names,
             std::string_view kind);

}  // namespace graphlint::rules
