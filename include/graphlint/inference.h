// The vocabulary of shape functions. A family lives in rules/ops/NAME.cc, which defines
// `void rules::ops::NAME(ShapeFunctions&)` to add its ops, and is part of the program by existing.
//
//   void mat_mul(Inference& op) {
//     const auto [rows, inner_a] = op.matrix("a", op.flag("transpose_a"));
//     const auto [inner_b, columns] = op.matrix("b", op.flag("transpose_b"));
//     op.merge(inner_a, inner_b);
//     op.output({rows, columns});
//   }
//
// A function needs no early return. Once a check has failed, or something that it cannot do
// without is unknown, it has *stopped*: later checks say nothing and later outputs stay unknown.
// Dtypes and attributes have been checked against the catalog, which also gives the outputs'
// dtypes.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "graphlint/finding.h"
#include "graphlint/op_spec.h"
#include "graphlint/sizes.h"

namespace graphlint {

class Rules;
namespace sites {
struct GatherAxis;
struct Indices;
struct Op;
}  // namespace sites

/// A value that a message names. All but plain numbers and strings are traced to their causes.
class Mention {
 public:
  using Value = std::variant<int64_t, std::string_view, DType, const Integer*, const Size*,
                             const Sizes*, const ElementType*, const Text*>;
  Mention(int64_t value) : value_(value) {}
  Mention(const char* value) : value_(std::string_view(value)) {}
  Mention(std::string_view value) : value_(value) {}
  Mention(const std::string& value) : value_(std::string_view(value)) {}
  Mention(DType value) : value_(value) {}
  Mention(const Integer& value) : value_(&value) {}
  Mention(const Size& value) : value_(&value) {}
  Mention(const Sizes& value) : value_(&value) {}
  Mention(const ElementType& value) : value_(&value) {}
  Mention(const Text& value) : value_(&value) {}
  const Value& value() const { return value_; }

 private:
  Value value_;
};

/// How a convolution or a pool moves along one axis.
struct Window {
  enum class Padding : uint8_t { Explicit, Same };
  Size size;
  Size stride = 1;
  Size dilation = 1;
  Padding padding = Padding::Explicit;
  /// The explicit padding of both ends together.
  Integer padded = 0;
};

/// An input by its name in the catalog, by its position among all inputs, or already in hand.
class InputRef {
 public:
  InputRef(const char* name) : name_(name) {}
  InputRef(std::string_view name) : name_(name) {}
  InputRef(int position) : position_(position) {}
  InputRef(int64_t position) : position_(position) {}
  InputRef(const Operand& operand) : operand_(&operand) {}

 private:
  friend class Inference;
  std::string_view name_;
  int64_t position_ = -1;
  const Operand* operand_ = nullptr;
};

/// One node, while its shape function runs.
class Inference {
 public:
  Inference(const sites::Op& site, const Rules& rules, std::vector<Tensor>& outputs,
            std::vector<Finding>& findings);

  const Node& node() const;
  const OpSpec& spec() const;
  std::string_view name() const { return node().op; }
  /// The GraphDef's producer or the ONNX opset; the largest there is for a graph built today.
  int64_t version() const;
  /// What only the CPU's kernel refuses is a fault only where this holds.
  bool on_cpu() const;
  /// False in a Run. What TensorFlow's static inference refuses but the kernel takes, such as a
  /// scalar given as [1], is a fault only while this holds.
  bool building() const;
  bool running() const;

  // Inputs. One that is not there is an Operand of which nothing is known.

  Operand input(InputRef input) const;
  /// All of them, or those of one list.
  std::vector<Operand> inputs(std::string_view list = {}) const;
  int64_t input_count() const;

  // Attributes. A node that has none of the name gives the fallback. Where the result has no way
  // to be unknown, a value that we do not know stops the function.

  const Attribute* attribute(std::string_view name) const;
  bool flag(std::string_view name, bool fallback = false);
  std::string_view text(std::string_view name, std::string_view fallback = {});
  Size integer(std::string_view name, const Size& fallback = {}) const;
  Sizes integers(std::string_view name, const Sizes& fallback = Sizes::unknown()) const;
  std::optional<double> real(std::string_view name) const;
  Text string(std::string_view name) const;
  ElementType dtype(std::string_view name) const;
  Sizes shape(std::string_view name) const;
  /// The items of a list. One that we do not know stops the function.
  std::vector<ElementType> dtypes(std::string_view name);
  std::vector<Sizes> shapes(std::string_view name);

  // Checks. Each reports only what is proved, and gives what then holds.

  Operand with_rank(InputRef input, int64_t rank);
  Operand with_rank(InputRef input, int64_t lowest, int64_t highest);
  Operand with_min_rank(InputRef input, int64_t lowest);
  /// Its value, if it is an integer.
  Size scalar(InputRef input);
  /// The same, where the kernel also takes any tensor of one element.
  Size lone_value(InputRef input);
  /// The values of a tensor of rank 1.
  Sizes vector(InputRef input);
  /// The same, as a shape: none may be negative.
  Sizes as_shape(InputRef input);
  /// The sizes of a matrix, swapped if it is transposed.
  std::pair<Size, Size> matrix(InputRef input, bool transposed = false);
  Sizes with_length(const Sizes& list, const Integer& length);

  Size merge(const Size& a, const Size& b);
  Sizes merge(const Sizes& a, const Sizes& b);
  void merge(const ElementType& a, const ElementType& b);
  /// As NumPy does.
  Sizes broadcast(const Sizes& a, const Sizes& b);
  Size at_least(const Size& value, const Size& lowest);
  Size at_most(const Size& value, const Size& highest);
  /// The quotient, which must be whole.
  Size divide(const Size& value, const Size& divisor);
  /// From 0, where `value` may count from the end. `extra` is 1 where an axis is to be added.
  /// Nothing where the value or the rank is unknown.
  std::optional<int64_t> axis(const Size& value, const Sizes& of, int64_t extra = 0);
  /// The number of places that the window takes along `input`.
  Size window(const Size& input, const Window& window);
  void check(const sites::Indices& site);
  void check(const sites::GatherAxis& site);

  /// `fail_if(above(k, n), "needs {} to be at most {}", k, n)`; the op's name opens the message.
  /// The rule is op-dtype if it names a dtype, op-attr if only attributes, else op-shape.
  /// Arguments beyond those that the pattern takes are traced all the same.
  template <typename... Args>
  bool fail_if(bool proved, std::string_view pattern, const Args&... args) {
    if (proved) fail(pattern, {Mention(args)...});
    return proved;
  }
  /// The checks from here on are made by the kernel alone, so they count only if the node runs.
  void in_kernel() { stage_ = Stage::Kernel; }
  /// Back to those that TensorFlow makes as the node is built, which is how a function starts.
  void in_builder() { stage_ = Stage::Build; }
  /// The runtime lets what fails from here on pass, so that is a warning. Put these checks last.
  void tolerated() { severity_ = Severity::Warning; }

  /// The number, where the function cannot go on without it. Else it stops, and gives 0.
  int64_t constant(const Integer& value);
  void stop() { stopped_ = true; }
  bool stopped() const { return stopped_; }

  // Outputs, in order. Their shapes' origins are set afterwards.

  int64_t output_count() const { return static_cast<int64_t>(outputs_.size()); }
  /// Gives the tensor, for a dtype or a resource.
  Tensor& output(const Sizes& shape);
  /// With its integer elements, which are kept if they are as many as the shape holds.
  Tensor& output(const Sizes& shape, const Sizes& values);
  /// With the elements of `from`, of whatever kind, in the same order.
  Tensor& output_reshaped(const Sizes& shape, const Operand& from);
  /// The input itself: dtype, shape, elements and resource.
  Tensor& forward(const Operand& input);
  /// All that are left.
  void outputs(const Sizes& shape);

  /// A size that is fixed within a Run, and equal to no other that we know.
  Size new_symbol() const;
  /// The results of a subgraph, whose findings become this node's. Empty if it cannot be followed.
  std::vector<Tensor> call(const FunctionRef& function, std::vector<Tensor> arguments);

 private:
  void fail(std::string_view pattern, std::initializer_list<Mention> mentions);
  template <typename Site>
  void apply_rules(const Site& site);
  Tensor& next_output();

  const sites::Op& site_;
  const Rules& rules_;
  std::vector<Tensor>& outputs_;
  std::vector<Finding>& findings_;
  size_t next_output_ = 0;
  /// Takes the outputs that are one too many, or come after a stop.
  Tensor discarded_;
  Stage stage_ = Stage::Build;
  Severity severity_ = Severity::Error;
  bool stopped_ = false;
};

class ShapeFunctions {
 public:
  struct Entry {
    void (*infer)(Inference&) = nullptr;
    /// What it checks, for docs/ops.md: "Both are matrices, and their inner sizes agree."
    std::string_view checks;
  };
  using Table = std::unordered_map<std::string_view, Entry>;

  /// `ops` is a literal of names with spaces between them: "Add AddV2 Sub".
  void add(std::string_view ops, void (*infer)(Inference&), std::string_view checks,
           Dialect dialect = Dialect::TensorFlow);
  const Table& of(Dialect dialect) const { return dialect == Dialect::Onnx ? onnx_ : tensorflow_; }
  /// Ops that were added twice. The first stays; a test holds this list empty.
  const std::vector<std::string_view>& repeated() const { return repeated_; }

 private:
  Table tensorflow_;
  Table onnx_;
  std::vector<std::string_view> repeated_;
};

}  // namespace graphlint
