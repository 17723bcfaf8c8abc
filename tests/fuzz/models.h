// Takes a model file through all that graphlint does with one.
#pragma once

#include <string>

namespace graphlint::fuzz {

/// Checks it, shows its graphs, and runs each as a program that loads it would. False if it is
/// refused.
bool use_model(const std::string& path);

}  // namespace graphlint::fuzz
