#include "frontend/libraries.h"

#include <algorithm>
#include <utility>

namespace graphlint::frontend {
namespace {

constexpr std::string_view kLibraryPaths[] = {
    "/<built-in>/",
    "/tensorflow/c/",
    "/tensorflow/cc/client/",
    "/tensorflow/cc/framework/",
    "/tensorflow/cc/gradients/",
    "/tensorflow/cc/ops/",
    "/tensorflow/cc/saved_model/",
    "/tensorflow/cc/tools/",
    "/tensorflow/cc/training/",
    "/tensorflow/compiler/",
    "/tensorflow/core/",
    "/tensorflow/lite/",
    "/tensorflow/stream_executor/",
    "/tsl/",
    "/xla/",
    "/absl/",
    "/Eigen/",
    "/eigen3/",
    "/ml_dtypes/",
    "/google/protobuf/",
    "/cppflow/",
    "/onnxruntime/core/",
    "/onnxruntime_c_api.h",
    "/onnxruntime_cxx_",
    "/onnxruntime_float16.h",
    "/opencv2/",
    "/gflags/",
    "/glog/",
    "/gtest/",
    "/gmock/",
    "/doctest.h",
    "/catch.hpp",
    "/catch2/",
    "/boost/",
    "/nlohmann/",
    "/stb_image",
    ".pb.h",
};

/// Those of libstdc++. Clang never skips a constexpr body, such as std::invoke's or std::visit's.
constexpr std::string_view kAlgorithmHeaders[] = {"/bits/predefined_ops.h", "/bits/std_thread.h",
                                                  "/bits/stl_algo.h", "/bits/stl_algobase.h",
                                                  "/bits/stl_numeric.h"};

/// TensorFlow's C headers are often copied in with no folder, so their include guards tell.
constexpr std::string_view kLibraryGuards[] = {"#ifndef TENSORFLOW_C_",
                                               "#ifndef TENSORFLOW_TSL_C_"};
/// Room for a licence above the guard.
constexpr size_t kGuardWithin = 2048;

constexpr std::pair<std::string_view, std::string_view> kSpellings[] = {
    {"tsl", "tensorflow"},
    {"tensorflow::Status", "absl::Status"},
    {"tensorflow::StatusOr", "absl::StatusOr"},
    {"stream_executor::port::StatusOr", "absl::StatusOr"},
    {"tensorflow::StringPiece", "std::string_view"},
    {"absl::string_view", "std::string_view"},
    {"absl::optional", "std::optional"},
    {"tensorflow::gtl::ArraySlice", "absl::Span"},
    {"tensorflow::gtl::MutableArraySlice", "absl::Span"},
    {"tensorflow::gtl::InlinedVector", "absl::InlinedVector"},
    {"tensorflow::protobuf", "google::protobuf"},
    {"std::__fs", "std"},
    {"std::experimental::filesystem", "std::filesystem"},
};

constexpr std::string_view kIterators[] = {
    "__gnu_cxx::__normal_iterator",
    "std::_Bit_const_iterator",
    "std::_Bit_iterator",
    "std::_Deque_iterator",
    "std::_Fwd_list_const_iterator",
    "std::_Fwd_list_iterator",
    "std::_List_const_iterator",
    "std::_List_iterator",
    "std::_Rb_tree_const_iterator",
    "std::_Rb_tree_iterator",
    "std::__detail::_Node_const_iterator",
    "std::__detail::_Node_iterator",
    "std::__deque_iterator",
    "std::__hash_const_iterator",
    "std::__hash_map_const_iterator",
    "std::__hash_map_iterator",
    "std::__list_const_iterator",
    "std::__list_iterator",
    "std::__map_const_iterator",
    "std::__map_iterator",
    "std::__tree_const_iterator",
    "std::__wrap_iter",
    "absl::container_internal::raw_hash_set::const_iterator",
    "absl::container_internal::raw_hash_set::iterator",
    "google::protobuf::Map::const_iterator",
    "google::protobuf::Map::iterator",
    "google::protobuf::internal::RepeatedIterator",
    "google::protobuf::internal::RepeatedPtrIterator",
};

}  // namespace

bool is_known_library(std::string_view path, std::string_view text, std::string_view source) {
  const size_t shared =
      std::mismatch(path.begin(), path.end(), source.begin(), source.end()).first - path.begin();
  const auto lies_in = [&](std::string_view part) {
    const size_t at = path.rfind(part);
    return at != std::string_view::npos && at + part.size() > shared;
  };
  const auto guards = [&](std::string_view guard) {
    return text.substr(0, kGuardWithin).find(guard) != std::string_view::npos;
  };
  return std::ranges::any_of(kLibraryPaths, lies_in) || std::ranges::any_of(kLibraryGuards, guards);
}

bool is_c_library_wrapper(std::string_view path) {
  const std::string_view file = path.substr(path.rfind('/') + 1);
  return file == "cmath" || file == "cstdlib" || file == "cstring" || file == "std_abs.h";
}

bool holds_algorithms(std::string_view path) {
  return std::ranges::any_of(kAlgorithmHeaders,
                             [&](std::string_view header) { return path.ends_with(header); }) ||
         path.find("/__algorithm/") != std::string_view::npos ||
         path.find("/__numeric/") != std::string_view::npos;
}

std::string one_spelling(std::string name) {
  if (constexpr std::string_view kBasic = "std::basic_"; name.starts_with(kBasic)) {
    return "std::" + name.substr(kBasic.size());
  }
  for (const auto& [spelling, chosen] : kSpellings) {
    if (name == spelling) return std::string(chosen);
  }
  return std::ranges::find(kIterators, name) != std::end(kIterators) ? "std::iterator" : name;
}

}  // namespace graphlint::frontend
