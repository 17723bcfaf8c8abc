// Abseil's command-line flags.
#pragma once

#include <absl/strings/string_view.h>

#include <cstdint>
#include <string>
#include <vector>

namespace absl {

template <typename T>
class Flag {
 public:
  explicit Flag(const T& default_value);
};

template <typename T>
T GetFlag(const Flag<T>& flag);
template <typename T, typename V>
void SetFlag(Flag<T>* flag, const V& value);
std::vector<char*> ParseCommandLine(int argc, char* argv[]);
void SetProgramUsageMessage(string_view message);
string_view ProgramUsageMessage();

}  // namespace absl

#define ABSL_FLAG(Type, name, default_value, help) \
  absl::Flag<Type> FLAGS_##name(Type(default_value))
#define ABSL_DECLARE_FLAG(Type, name) extern absl::Flag<Type> FLAGS_##name
