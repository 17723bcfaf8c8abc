// TensorFlow's command-line flags.
#pragma once

#include <tensorflow/core/platform/types.h>

#include <functional>

namespace tensorflow {

class Flag {
 public:
#define GRAPHLINT_FLAG(T)                                                              \
  Flag(const char* name, T* variable, const string& usage, bool* was_given = nullptr); \
  Flag(const char* name, std::function<bool(T)> hook, T shown_default, const string& usage)
  GRAPHLINT_FLAG(int32);
  GRAPHLINT_FLAG(int64);
  GRAPHLINT_FLAG(bool);
  GRAPHLINT_FLAG(float);
  GRAPHLINT_FLAG(string);
};

class Flags {
 public:
  static bool Parse(int* argc, char** argv, const std::vector<Flag>& flags);
  static bool Parse(std::vector<string>& arguments, const std::vector<Flag>& flags);
  static string Usage(const string& program, const std::vector<Flag>& flags);
};

}  // namespace tensorflow
