// What TensorFlow and ONNX register: ops, their C++ classes, and the casts that can be done.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "graphlint/op_spec.h"

namespace graphlint::graph {

/// A generated class of tensorflow::ops. Const is written by hand in TensorFlow, and has none.
///
/// Its constructor takes a Scope, the `parameters`, and, if it has setters, maybe an `Attrs`.
/// Each setter is both a method of `Attrs` and a static function of the class that makes one.
/// Every class has the field `operation`. One with a single output, which is no list, converts to
/// Output and Input and has `node()`; one with a single list has `operator[]`; one with no output
/// converts to Operation.
struct Wrapper {
  struct Parameter {
    enum class Kind : uint8_t { Input, InputList, Attribute };
    Kind kind = Kind::Input;
    /// The op's own name for the input or attribute.
    std::string name;
  };
  struct Setter {
    std::string method;
    std::string attribute;
  };
  struct Field {
    std::string name;
    /// The op's own name for the output.
    std::string output;
    bool is_list = false;
  };

  /// The class, which is also the default name of its nodes: "Multiply".
  std::string name;
  /// What it builds: "Mul".
  std::string op;
  /// The inputs in the op's order, then the attributes that must be given.
  std::vector<Parameter> parameters;
  std::vector<Setter> setters;
  /// One for each of the op's outputs, in their order.
  std::vector<Field> fields;
};

/// Safe to share among threads. An entry is parsed when first asked for, and then lives for ever.
class Catalog {
 public:
  static const Catalog& tensorflow();
  /// The ops of ONNX's default domain, with ONNX Runtime's CPU kernels. It has no classes or casts.
  static const Catalog& onnx();
  ~Catalog();

  /// Null for an op that is not registered.
  const OpSpec* op(std::string_view name) const;
  /// ONNX's op as it is in that opset, or as it first appears in a later one. Null in an opset that
  /// is too old or too new for the catalog.
  const OpSpec* op(std::string_view name, int64_t opset) const;
  /// By a name below tensorflow::ops, as "internal::ReluGrad", or an alias: "Mul" gives Multiply.
  const Wrapper* wrapper(std::string_view class_name) const;
  /// Both sorted. The second has no aliases.
  std::vector<std::string_view> op_names() const;
  std::vector<std::string_view> wrapper_names() const;

  /// Whether the CPU's Cast converts one to the other. True for equal dtypes.
  bool can_cast(DType from, DType to) const;

 private:
  struct Index;
  explicit Catalog(std::string_view text);

  std::unique_ptr<Index> index_;
};

}  // namespace graphlint::graph
