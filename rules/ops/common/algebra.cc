#include "rules/ops/common/algebra.h"

#include <algorithm>
#include <map>

#include "rules/ops/common/layout.h"

namespace graphlint::rules::ops {
namespace {

constexpr std::string_view kEllipsis = "...";

/// One operand's part of an equation: "b...ij".
struct Subscript {
  std::string_view before;
  std::string_view after;
  bool has_ellipsis = false;

  int64_t labels() const { return std::ssize(before) + std::ssize(after); }
};

Subscript parse_subscript(std::string_view text) {
  const size_t ellipsis = text.find(kEllipsis);
  if (ellipsis == std::string_view::npos) return {.before = text};
  return {text.substr(0, ellipsis), text.substr(ellipsis + kEllipsis.size()), true};
}

bool is_valid(const Subscript& subscript) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  return std::all_of(subscript.before.begin(), subscript.before.end(), is_letter) &&
         std::all_of(subscript.after.begin(), subscript.after.end(), is_letter);
}

std::vector<Subscript> parse_subscripts(std::string_view text) {
  std::vector<Subscript> subscripts;
  for (size_t start = 0; start <= text.size();) {
    const size_t comma = std::min(text.find(',', start), text.size());
    subscripts.push_back(parse_subscript(text.substr(start, comma - start)));
    start = comma + 1;
  }
  return subscripts;
}

}  // namespace

Sizes matrix_product(Inference& op, const Operand& a, const Operand& b, bool transpose_a,
                     bool transpose_b) {
  const auto sides = [&](const Operand& operand, bool transposed) {
    op.with_min_rank(operand, 2);
    std::pair sizes(operand[-2].called("rows"), operand[-1].called("columns"));
    if (transposed) std::swap(sizes.first, sizes.second);
    return sizes;
  };
  const auto [rows, inner_a] = sides(a, transpose_a);
  const auto [inner_b, columns] = sides(b, transpose_b);
  op.merge(inner_a, inner_b);
  return op.broadcast(a.slice(0, -2), b.slice(0, -2)) + Sizes{rows, columns};
}

Sizes einsum(Inference& op, const Text& equation, const std::vector<Operand>& operands,
             bool labels_broadcast) {
  if (!equation.value) return Sizes::unknown();
  const std::string_view text = *equation.value;
  const size_t arrow = text.find("->");
  if (op.fail_if(arrow == std::string_view::npos, "needs its equation {} to hold '->'", equation)) {
    return Sizes::unknown();
  }
  const std::vector<Subscript> inputs = parse_subscripts(text.substr(0, arrow));
  const Subscript output = parse_subscript(text.substr(arrow + 2));
  op.fail_if(inputs.size() != operands.size(), "is given {} operands, but its equation {} has {}",
             std::ssize(operands), equation, std::ssize(inputs));
  if (!is_valid(output) || !std::all_of(inputs.begin(), inputs.end(), is_valid)) {
    // The kernel takes other labels, and reads any dot as the start of an ellipsis.
    op.fail_if(op.building(), "needs its equation {} to label axes with letters", equation);
    op.stop();
  }
  if (op.stopped()) return Sizes::unknown();

  std::map<char, Size> sizes;
  Sizes batch;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Subscript& subscript = inputs[i];
    const Operand operand = subscript.has_ellipsis
                                ? op.with_min_rank(operands[i], subscript.labels())
                                : op.with_rank(operands[i], subscript.labels());
    const auto bind = [&](std::string_view labels, int64_t axis) {
      for (const char& label : labels) {
        const Size size = operand[axis++];
        Size& bound = sizes.try_emplace(label, size).first->second;
        if (labels_broadcast) {
          bound = op.broadcast({bound}, {size})[0];
          continue;
        }
        op.fail_if(conflict(bound, size), "needs {} to equal {}, as both are '{}' in '{}'", bound,
                   size, std::string_view(&label, 1), text);
        bound = op.merge(bound, size);
      }
    };
    bind(subscript.before, 0);
    bind(subscript.after, -std::ssize(subscript.after));
    if (subscript.has_ellipsis) {
      batch = op.broadcast(batch, operand.slice(std::ssize(subscript.before),
                                                operand.rank() - std::ssize(subscript.after)));
    }
  }

  op.fail_if(!output.has_ellipsis && batch.size() > 0,
             "needs '...' after the arrow of {}, for the axes {}", equation, batch);
  const auto sizes_of = [&](std::string_view labels) {
    Sizes result;
    for (const char& label : labels) {
      op.fail_if(!sizes.contains(label), "needs '{}' to label an operand's axis in {}",
                 std::string_view(&label, 1), equation);
      result.push_back(sizes[label]);
    }
    return result;
  };
  return sizes_of(output.before) + (output.has_ellipsis ? batch : Sizes()) + sizes_of(output.after);
}

Sizes reduced_shape(Inference& op, const Sizes& input, const Sizes& axes, bool keep_axes) {
  const std::optional<std::vector<bool>> marks = mark_axes(op, axes, input);
  if (!marks) return Sizes::repeat(input.length() - (keep_axes ? 0 : axes.length()));
  const Origin choice = origin_of_items(axes);
  Sizes shape = input.slice(0, 0);
  for (int64_t axis = 0; axis < input.size(); ++axis) {
    if (!(*marks)[axis]) shape.push_back(placed(input[axis], axis, shape.size(), choice));
    if ((*marks)[axis] && keep_axes) shape.push_back(Integer(1, choice));
  }
  return shape;
}

Tensor& reduce(Inference& op, const Operand& input, const Sizes& axes, bool keep_axes,
               Arithmetic fold, const std::optional<Integer>& identity) {
  const Sizes shape = reduced_shape(op, input, axes, keep_axes);
  Tensor& result = op.output(shape);
  if (fold && axes.is_constant() && input.ranked() && shape.product().is(1)) {
    compute_elements(result, {&input, 1}, [&](const Index&) {
      std::optional<Integer> total = identity;
      for (const Size& value : input.values()) total = total ? fold(*total, value) : value.number();
      return total.value_or(Integer());
    });
  }
  return result;
}

}  // namespace graphlint::rules::ops
