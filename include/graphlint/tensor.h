// What is known of a tensor before any run.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "graphlint/dtype.h"
#include "graphlint/shape.h"

namespace graphlint {

/// Tensors up to this size keep their elements: enough for shapes, indices and lists of keys.
inline constexpr int64_t kMaxKnownElements = 4096;

/// A string that may be unknown.
struct Text {
  std::optional<std::string> value;
  Origin origin;
};

/// All of a tensor's elements in row-major order, in the list that fits its dtype (bool is an
/// integer). Any one of them may be unknown.
struct Elements {
  std::vector<Integer> integers;
  std::vector<std::optional<double>> reals;
  std::vector<Text> strings;
};

struct Resource;

struct Tensor {
  enum class State : uint8_t {
    Live,
    Dead,      ///< On the branch that a Switch is proved not to take.
    Poisoned,  ///< Downstream of a fault that has been reported: nothing more is said of it.
  };

  ElementType dtype;
  Shape shape;
  std::shared_ptr<const Elements> elements;
  /// What a handle, a reference or a variant stands for.
  std::shared_ptr<const Resource> resource;
  /// What the user calls it: a C++ variable, else its node. Empty for a literal.
  std::string name;
  /// Set where our own imprecision, not the program's input, left something above unknown.
  Origin doubt;
  State state = State::Live;
  /// The output of a reference variable, which Assign may write through.
  bool is_reference = false;

  /// Null where the elements are unknown, or of another kind.
  const std::vector<Integer>* integers() const;
  const std::vector<std::optional<double>>* reals() const;
  const std::vector<Text>* strings() const;
};

/// A variable, queue, table or list.
struct Resource {
  /// The op that made it, and the name that it has within a session.
  std::string op;
  std::string name;
  /// A variable's value; a queue's components; a table's key and value; a list's element.
  std::vector<Tensor> components;
};

/// What is true of both.
Tensor join(const Tensor& a, const Tensor& b);
/// "'hidden' [?, 128]", or the shape alone where there is no name.
std::string to_string(const Tensor& tensor);

}  // namespace graphlint
