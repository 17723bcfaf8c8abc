#include "rules/ops/common/layout.h"

#include <algorithm>

#include "graphlint/op_sites.h"
#include "rules/ops/common/elements.h"

namespace graphlint::rules::ops {
namespace {

/// The product of the sizes that are numbers above 0.
Integer positive_factor(const Sizes& sizes) {
  Integer product = 1;
  for (const Size& size : sizes) {
    if (above(size, 0)) product = product * size;
  }
  return product;
}

/// Unknown sizes, as many as `shape` has and `more`.
Sizes only_rank(const Sizes& shape, const Integer& more = 0) {
  return Sizes::repeat(shape.length() + more);
}

/// Where Python puts one end of a slice.
Integer clamped_end(const Integer& end, const Size& size, const Integer& lowest,
                    const Integer& highest) {
  if (!end.constant()) return same(end, size) ? minimum(end, highest) : Integer();
  return minimum(maximum(below(end, 0) ? end + size : end, lowest), highest);
}

}  // namespace

void same_rank(Inference& op, const Sizes& a, const Sizes& b) {
  op.fail_if(conflict(a.length(), b.length()), "needs {} and {} to have the same rank", a, b);
}

std::optional<std::vector<bool>> mark_axes(Inference& op, const Sizes& axes, const Sizes& of,
                                           int64_t extra) {
  std::vector<bool> marks(of.size() + extra);
  bool is_known = axes.known() && of.known();
  for (const Size& value : axes) {
    const std::optional<int64_t> axis = op.axis(value, of, extra);
    if (axis) marks[*axis] = true;
    is_known &= axis.has_value();
  }
  return is_known ? std::optional(std::move(marks)) : std::nullopt;
}

void distinct_axes(Inference& op, const Sizes& axes, const Sizes& of, int64_t extra) {
  std::vector<bool> seen(of.size() + extra);
  for (const Size& value : axes) {
    const std::optional<int64_t> axis = op.axis(value, of, extra);
    if (!axis) continue;
    op.fail_if(seen[*axis], "needs {} to name axis {} only once", axes, *axis);
    seen[*axis] = true;
  }
}

Origin origin_of_items(const Sizes& list) {
  // No note would get to the later ones.
  constexpr int64_t kMaxItems = 8;
  Origin origin;
  for (const Size& item : list.slice(0, kMaxItems)) origin |= item.origin();
  return origin;
}

Size placed(const Size& size, int64_t from, int64_t to, const Origin& choice) {
  return from == to ? size : Size(size.with_origin(size.origin() | choice));
}

Tensor& reshape(Inference& op, const Operand& input, const Sizes& wanted) {
  const Integer count = input.product();
  std::vector<int64_t> open;
  for (int64_t i = 0; i < wanted.size(); ++i) {
    op.at_least(wanted[i], -1);
    if (wanted[i].is(-1) || !wanted[i].known()) open.push_back(i);
  }
  const auto misfit = [&](bool proved) {
    op.fail_if(proved && count.constant(), "cannot lay out the {} elements of {} as {}", count,
               input, wanted.slice(0));
    op.fail_if(proved, "cannot lay out the elements of {} as {}", input, wanted.slice(0),
               positive_factor(input));
  };

  Sizes shape = wanted.slice(0);
  if (wanted.contains(0)) {
    misfit(conflict(count, 0));
    // An empty tensor leaves -1 undecided, so the sizes 0 are left out on both sides.
    const bool is_decided = open.size() == 1 && wanted[open.front()].is(-1) &&
                            wanted.is_constant() && input.is_constant();
    if (is_decided) {
      shape.set(open.front(), floor_divide(positive_factor(input), positive_factor(wanted)));
    }
  } else if (wanted.known()) {
    misfit(count.constant() && indivisible(count, positive_factor(wanted)));
    if (open.empty()) {
      misfit(conflict(count, wanted.product()) ||
             (wanted.is_constant() && indivisible(wanted.product(), positive_factor(input))));
    } else if (open.size() == 1) {
      const Integer rest = wanted.without(open.front()).product();
      const Integer quotient = floor_divide(count, rest);
      if (same(quotient * rest, count)) shape.set(open.front(), quotient);
    }
  }
  op.in_kernel();
  const auto is_wildcard = [](const Size& size) { return size.is(-1); };
  op.fail_if(std::count_if(wanted.begin(), wanted.end(), is_wildcard) > 1,
             "needs {} to hold at most one -1", wanted);
  op.fail_if(wanted.size() > kMaxRank, "takes at most {} sizes, but is given {}", kMaxRank, wanted);
  return op.output_reshaped(shape, input);
}

Tensor& squeeze(Inference& op, const Operand& input, const Sizes& axes) {
  const std::optional<std::vector<bool>> marks = mark_axes(op, axes, input);
  const bool takes_all = axes.size() == 0;
  if (!marks || (takes_all && !input.is_constant())) return op.output(Sizes::unknown());
  Sizes shape = input.slice(0, 0);
  for (int64_t axis = 0; axis < input.rank(); ++axis) {
    if ((*marks)[axis]) {
      op.fail_if(conflict(input[axis], 1), "needs {} to be 1 to drop it", input[axis], axes);
    } else if (!takes_all || !input[axis].is(1)) {
      shape.push_back(input[axis]);
    }
  }
  return op.output_reshaped(shape, input);
}

Tensor& unsqueeze(Inference& op, const Operand& input, const Sizes& axes) {
  distinct_axes(op, axes, input, axes.size());
  const std::optional<std::vector<bool>> marks = mark_axes(op, axes, input, axes.size());
  if (!marks) return op.output(only_rank(input, axes.length()));
  Sizes shape = input.slice(0, 0);
  int64_t next = 0;
  const Size one = Integer(1, origin_of_items(axes));
  for (const bool is_new : *marks) shape.push_back(is_new ? one : input[next++]);
  return op.output_reshaped(shape, input);
}

Tensor& transpose(Inference& op, const Operand& input, const Sizes& permutation) {
  op.fail_if(conflict(permutation.length(), input.length()), "needs {} to name each axis of {}",
             permutation, input);
  const Operand ranked = permutation.known() ? input.assuming_rank(permutation.size()) : input;
  Sizes shape = only_rank(ranked);
  Index sources;
  for (const Size& value : permutation) {
    const std::optional<int64_t> axis = op.axis(value, ranked);
    const int64_t place = std::ssize(sources);
    if (axis) shape.set(place, placed(ranked[*axis], *axis, place, value.origin()));
    sources.push_back(axis.value_or(-1));
  }
  op.in_kernel();
  distinct_axes(op, permutation, ranked);
  Tensor& result = op.output(shape);
  if (!permutation.is_constant() || op.stopped()) return result;
  move_elements(result, {&input, 1}, [&](Index& index) {
    const Index place = index;
    for (size_t i = 0; i < place.size(); ++i) index[sources[i]] = place[i];
    return 0;
  });
  return result;
}

Tensor& tile(Inference& op, const Operand& input, const Sizes& multiples) {
  op.fail_if(conflict(multiples.length(), input.length()),
             "needs {} to hold a value for each axis of {}", multiples, input);
  Sizes shape = input.ranked() ? input.slice(0) : only_rank(multiples);
  for (const Size& multiple : multiples) op.at_least(multiple, 0);
  for (int64_t axis = 0; axis < shape.size(); ++axis)
    shape.set(axis, input[axis] * multiples[axis]);
  return broadcast_to(op, input, shape);
}

Tensor& broadcast_to(Inference& op, const Operand& input, const Sizes& shape) {
  Tensor& result = op.output(shape);
  if (!input.is_constant() || input.contains(0) || input.rank() > result.shape.rank())
    return result;
  move_elements(result, {&input, 1}, [&](Index& index) {
    index.erase(index.begin(), index.end() - input.rank());
    for (int64_t axis = 0; axis < input.rank(); ++axis) index[axis] %= *input[axis].constant();
    return 0;
  });
  return result;
}

Sizes move_blocks(Inference& op, const Operand& image, const Size& block, int64_t channel_axis,
                  bool to_depth) {
  const Size area = Size(block * block).called("size of a block");
  Sizes shape = image;
  for (const int64_t axis : {1, 2, 3}) {
    if (axis == channel_axis) {
      shape.set(axis, to_depth ? Size(image[axis] * area)
                               : op.divide(image[axis].called("channels"), area));
    } else {
      shape.set(axis, to_depth ? op.divide(image[axis], block) : Size(image[axis] * block));
    }
  }
  return shape;
}

Sizes pad(Inference& op, const Operand& input, const Sizes& before, const Sizes& after) {
  op.fail_if(conflict(before.length(), input.length()),
             "is given padding for {} axes, but {} has {}", before.length(), input, input.rank());
  Sizes shape = input.ranked() ? input.slice(0) : only_rank(before);
  for (int64_t axis = 0; axis < shape.size(); ++axis) {
    const Integer size = input[axis] + before[axis] + after[axis];
    op.fail_if(below(size, 0), "crops {} by more than its size", input[axis], before[axis],
               after[axis]);
    shape.set(axis, size);
  }
  return shape;
}

Tensor& concat(Inference& op, const std::vector<Operand>& parts, const Size& axis) {
  const auto first =
      std::find_if(parts.begin(), parts.end(), [](const Operand& part) { return part.ranked(); });
  if (first == parts.end()) return op.output(Sizes::unknown());
  for (const Operand& part : parts) {
    same_rank(op, *first, part);
  }
  op.fail_if(first->rank() == 0, "cannot join scalars such as {}; Stack can", *first);
  const std::optional<int64_t> along = op.axis(axis, *first);
  if (!along) return op.output(only_rank(*first));

  Sizes shape = first->slice(0);
  Integer total = 0;
  for (const Operand& part : parts) {
    total = total + part[*along];
    for (int64_t i = 0; i < part.rank(); ++i) {
      if (i == *along) continue;
      op.fail_if(conflict(shape[i], part[i]), "along axis {} needs {} to equal {}", *along,
                 shape[i], part[i]);
      shape.set(i, op.merge(shape[i], part[i]));
    }
  }
  Tensor& result = op.output(shape.with(*along, total));
  move_elements(result, parts, [&](Index& index) {
    size_t which = 0;
    for (; which < parts.size() && !above(parts[which][*along], index[*along]); ++which) {
      index[*along] -= parts[which][*along].constant().value_or(0);
    }
    return which;
  });
  return result;
}

Tensor& stack(Inference& op, const std::vector<Operand>& parts, const Size& axis) {
  Sizes shape = Sizes::unknown();
  for (const Operand& part : parts) shape = op.merge(shape, part);
  const std::optional<int64_t> along = op.axis(axis, shape, 1);
  if (!along) return op.output(only_rank(shape, 1));
  Tensor& result = op.output(shape.inserting(*along, std::ssize(parts)));
  move_elements(result, parts, [&](Index& index) {
    const int64_t which = index[*along];
    index.erase(index.begin() + *along);
    return which;
  });
  return result;
}

void split(Inference& op, const Operand& input, const Size& axis, const Sizes& lengths) {
  const std::optional<int64_t> along = op.axis(axis, input);
  if (!along || !lengths.known()) {
    op.outputs(along ? input.with(*along, {}) : only_rank(input));
    return;
  }
  op.fail_if(conflict(lengths.sum(), input[*along]), "needs {} to add up to {}", lengths,
             input[*along]);
  Integer start = 0;
  for (const Size& length : lengths) {
    Tensor& result = op.output(input.with(*along, op.at_least(length, 0)));
    if (const std::optional<int64_t> offset = start.constant()) {
      move_elements(result, {&input, 1}, [&](Index& index) {
        index[*along] += std::min(*offset, kMaxKnownElements);
        return 0;
      });
    }
    start = start + length;
  }
}

Run python_slice(const Size& size, const std::optional<Integer>& begin,
                 const std::optional<Integer>& end, const Integer& step) {
  if (!step.constant() || step.is(0)) return {};
  const bool is_forward = above(step, 0);
  const Integer lowest = is_forward ? 0 : -1;
  const Integer highest = size + lowest;
  // Exporters write the largest integer for an open end.
  const auto place = [&](const std::optional<Integer>& value, bool is_high) -> Integer {
    if (!value) return is_high ? highest : lowest;
    if (above(*value, INT32_MAX - 1) && !size.constant()) return highest;
    if (below(*value, -INT32_MAX + 1) && !size.constant()) return lowest;
    return is_forward && value->is(0) ? *value : clamped_end(*value, size, lowest, highest);
  };
  const Integer start = place(begin, !is_forward);
  const Integer stop = place(end, is_forward);
  const bool is_whole = same(is_forward ? stop - start : start - stop, size);
  const Integer length = ceil_divide(stop - start, step);
  return {start, step, is_whole ? length : maximum(length, 0)};
}

Tensor& slice(Inference& op, const Operand& input, const std::vector<Run>& runs,
              const Sizes& shape) {
  Tensor& result = op.output(shape);
  if (!input.tensor().elements || op.stopped()) return result;
  // The elements are picked in the input's own rank, and keep their order under `shape`.
  Sizes lengths;
  for (const Run& run : runs) lengths.push_back(run.length);
  Tensor picked{.dtype = result.dtype, .shape = lengths.shape()};
  move_elements(picked, {&input, 1}, [&](Index& index) {
    for (size_t axis = 0; axis < runs.size(); ++axis) {
      index[axis] = (runs[axis].start + runs[axis].step * index[axis]).constant().value_or(-1);
    }
    return 0;
  });
  if (same(lengths.product(), shape.product())) result.elements = picked.elements;
  Origin starts;
  for (const Run& run : runs) starts |= run.start.origin();
  add_to_origins(result, starts);
  return result;
}

void check_indices(Inference& op, const Sizes& indices, const Size& limit, bool may_be_negative) {
  op.check(sites::Indices{op.node(), indices, limit, may_be_negative});
}

void check_index_rows(Inference& op, const Operand& indices, const Sizes& table,
                      bool may_be_negative) {
  const int64_t depth = indices[-1].constant().value_or(0);
  if (!indices.tensor().integers() || depth > table.size()) return;
  const Sizes values = indices.values();
  for (int64_t axis = 0; axis < depth; ++axis) {
    Sizes column;
    for (int64_t i = axis; i < values.size(); i += depth) column.push_back(values[i]);
    check_indices(op, column, table[axis], may_be_negative);
  }
}

Tensor& gather_along(Inference& op, const Operand& table, const Operand& indices, const Size& axis,
                     int64_t batch_axes, bool may_be_negative) {
  op.check(sites::GatherAxis{op.node(), table, axis});
  const std::optional<int64_t> along = op.axis(axis, table);
  if (!along) return op.output(only_rank(table, indices.length() - 1 - batch_axes));
  op.fail_if(*along < batch_axes, "needs {} to come after its {} batch axes", axis, batch_axes);

  op.in_kernel();
  Sizes leading = table.slice(0, *along);
  for (int64_t i = 0; i < std::min(batch_axes, *along); ++i) {
    leading.set(i, op.merge(table[i], indices[i]));
  }
  const Sizes shape = leading + indices.slice(batch_axes) + table.slice(*along + 1);
  const Sizes picks = indices.tensor().integers() ? indices.values() : Sizes::unknown();
  if (!shape.contains(0)) check_indices(op, picks, table[*along], may_be_negative);

  Tensor& result = op.output(shape);
  if (batch_axes != 0 || op.stopped()) return result;
  move_elements(result, {&table, 1}, [&](Index& index) {
    const auto first = index.begin() + *along;
    const Integer pick = broadcast_element(indices, Index(first, first + indices.rank()));
    const Integer place = below(pick, 0) ? pick + table[*along] : pick;
    index.insert(index.erase(first, first + indices.rank()), place.constant().value_or(-1));
    return 0;
  });
  if (result.integers()) add_to_origins(result, origin_of_items(picks));
  return result;
}

Sizes picked_by_rows(Inference& op, const Sizes& table, const Operand& indices,
                     int64_t batch_axes) {
  const Size depth = op.with_min_rank(indices, 1)[-1];
  op.fail_if(above(depth + batch_axes, table.length()),
             "needs {}, the length of an index, to be at most the rank of {}", depth, table);
  const std::optional<int64_t> used = (depth + batch_axes).constant();
  return used ? indices.slice(0, -1) + table.slice(*used) : Sizes::unknown();
}

}  // namespace graphlint::rules::ops
