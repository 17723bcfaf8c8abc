// The signature of an op, as its runtime registers it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graphlint/graph.h"

namespace graphlint {

/// An input or output. Exactly one of `dtype`, `type_attr` and `type_list_attr` is set.
struct ArgSpec {
  /// ONNX only: TensorFlow says how long a list is by `number_attr` or `type_list_attr`.
  enum class Arity : uint8_t { One, Optional, Variadic };

  std::string name;
  DType dtype = DType::Unknown;
  /// The attribute that holds its dtype. In ONNX, a type constraint, listed as a Type attribute.
  std::string type_attr;
  /// Set for a list of tensors of one dtype: the attribute that holds its length.
  std::string number_attr;
  /// Set for a list of tensors of any dtypes: the attribute that holds them.
  std::string type_list_attr;
  bool is_ref = false;
  Arity arity = Arity::One;

  bool is_list() const {
    return !number_attr.empty() || !type_list_attr.empty() || arity == Arity::Variadic;
  }
};

struct AttrSpec {
  enum class Kind : uint8_t { Int, Float, Bool, String, Type, Shape, Tensor, Function };

  std::string name;
  /// For a list, the kind of its items.
  Kind kind = Kind::Int;
  bool is_list = false;
  /// Nothing where the attribute must be given. A default tensor or function is a monostate.
  std::optional<Attribute> default_value;
  /// Empty where any value will do.
  std::vector<DType> allowed_dtypes;
  std::vector<std::string> allowed_strings;
  /// Of an integer's value, or of a list's length.
  std::optional<int64_t> minimum;
  /// ONNX only: it has no default, and yet may be left out.
  bool is_optional = false;
};

/// Kernels of one device. They take a node whose every constrained attribute holds a listed dtype.
struct KernelSpec {
  struct Constraint {
    std::string attribute;
    std::vector<DType> dtypes;
  };
  /// Default: for any device, the CPU too, that has no kernel of its own for the node.
  enum class Device : uint8_t { Cpu, Gpu, Default };

  Device device = Device::Cpu;
  std::vector<Constraint> constraints;
};

struct OpSpec {
  /// What AddSymbolicGradients does on meeting the op.
  enum class Gradient : uint8_t { Missing, Defined, NotNeeded };

  std::string name;
  std::vector<ArgSpec> inputs;
  std::vector<ArgSpec> outputs;
  std::vector<AttrSpec> attributes;
  /// Where none is for the GPU, what a GPU runs may not have been recorded.
  std::vector<KernelSpec> kernels;
  Gradient gradient = Gradient::Missing;
  bool is_stateful = false;
  /// It may be given a reference variable that has no value yet, as Assign is.
  bool allows_uninitialized_input = false;
  /// It exists in graphs of these versions: from the first, up to but not including the second.
  int64_t since_version = 0;
  std::optional<int64_t> removed_in_version;

  /// Null where there is none of that name.
  const AttrSpec* attribute(std::string_view wanted) const {
    for (const AttrSpec& spec : attributes) {
      if (spec.name == wanted) return &spec;
    }
    return nullptr;
  }
};

}  // namespace graphlint
