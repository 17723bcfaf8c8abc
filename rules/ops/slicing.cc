// Slices, diagonals and bands.
#include <bit>

#include "rules/ops/common/layout.h"
#include "rules/ops/common/variable.h"

namespace graphlint::rules::ops {
namespace {

void slice_by_size(Inference& op) {
  const Sizes begin = op.vector("begin");
  const Sizes size = op.with_length(op.vector("size"), begin.length());
  Operand input = op.input("input");
  op.fail_if(conflict(size.length(), input.length()),
             "needs {} to hold a value for each axis of {}", size, input);
  if (size.known()) input = input.assuming_rank(size.size());
  for (const Size& length : size) op.at_least(length, -1);

  op.in_kernel();
  Sizes shape = input.slice(0);
  std::vector<Run> runs;
  for (int64_t axis = 0; axis < input.rank(); ++axis) {
    op.at_most(op.at_least(begin[axis], 0), input[axis]);
    const Integer length = size[axis].is(-1) ? input[axis] - begin[axis] : size[axis].number();
    op.fail_if(above(begin[axis] + length, input[axis]), "takes {} from {}, past the end of {}",
               size[axis], begin[axis], input[axis]);
    runs.push_back({begin[axis], 1, length});
    shape.set(axis, length);
  }
  slice(op, input, runs, shape);
}

/// What a strided slice takes: a run for each axis of the input, and the shape that they make.
struct Selection {
  std::vector<Run> runs;
  Sizes shape;
};

class StridedSlice {
 public:
  explicit StridedSlice(Inference& op)
      : op_(op),
        begin_(op.vector(1)),
        end_(op.with_length(op.vector(2), begin_.length())),
        strides_(op.with_length(op.vector(3), end_.length())) {}

  Selection select(const Sizes& input) {
    constexpr int64_t kMaxItems = 31;
    const uint32_t ellipses = mask("ellipsis_mask");
    op_.fail_if(std::popcount(ellipses) > 1, "needs {} to mark at most one ellipsis",
                op_.integer("ellipsis_mask"));
    if (!input.known() || !strides_.known() || strides_.size() > kMaxItems || op_.stopped()) {
      return {.shape = Sizes::unknown()};
    }
    // An ellipsis wins over a new axis in the same place, and with none there is one at the end.
    const uint32_t items = (1U << strides_.size()) - 1;
    const uint32_t new_axes = mask("new_axis_mask") & ~ellipses;
    const int64_t indexed = std::popcount(items & ~ellipses & ~new_axes);
    op_.fail_if(indexed > input.size(), "indexes {} axes, but {} has {}", indexed, input,
                input.size(), op_.input(1));

    Selection selection{.shape = input.slice(0, 0)};
    const auto next_size = [&] { return input[std::ssize(selection.runs)]; };
    const auto take_whole = [&](int64_t count) {
      for (; count > 0; --count) {
        selection.shape.push_back(next_size());
        selection.runs.push_back({0, 1, next_size()});
      }
    };
    for (int64_t item = 0; item < strides_.size(); ++item) {
      if (has(ellipses, item)) {
        take_whole(input.size() - indexed);
      } else if (has(new_axes, item)) {
        selection.shape.push_back(1);
      } else if (has(mask("shrink_axis_mask"), item)) {
        selection.runs.push_back(one_element(item, next_size()));
      } else {
        selection.runs.push_back(range(item, next_size()));
        selection.shape.push_back(selection.runs.back().length);
      }
    }
    take_whole(input.size() - std::ssize(selection.runs));
    return selection;
  }

 private:
  static bool has(uint32_t mask, int64_t item) { return (mask >> item & 1) != 0; }
  uint32_t mask(std::string_view name) { return op_.constant(op_.integer(name, 0)); }

  Run one_element(int64_t item, const Size& size) {
    const Size index = begin_[item];
    op_.fail_if(below(strides_[item], 1), "needs {} to be positive where it takes one element",
                strides_[item]);
    op_.fail_if(outside(index, -size, size - 1), "is given the index {} for {}", index.number(),
                size);
    return {below(index, 0) ? index + size : index.number(), 1, 1};
  }

  Run range(int64_t item, const Size& size) {
    op_.fail_if(strides_[item].is(0), "needs {} not to be 0", strides_[item]);
    const auto end_unless = [&](std::string_view open, const Integer& value) {
      return has(mask(open), item) ? std::nullopt : std::optional(value);
    };
    return python_slice(size, end_unless("begin_mask", begin_[item]),
                        end_unless("end_mask", end_[item]), strides_[item]);
  }

  Inference& op_;
  Sizes begin_;
  Sizes end_;
  Sizes strides_;
};

void strided_slice(Inference& op) {
  const Operand input = op.input(0);
  const Selection selection = StridedSlice(op).select(input);
  slice(op, input, selection.runs, selection.shape);
}

void strided_slice_grad(Inference& op) {
  const Sizes shape = op.as_shape(0);
  op.in_kernel();
  op.merge(op.input("dy"), StridedSlice(op).select(shape).shape.called("slice"));
  op.output(shape);
}

void strided_slice_assign(Inference& op) {
  op.in_kernel();
  const Operand target = variable_value(op, 0, op.dtype("T"));
  const Sizes part = StridedSlice(op).select(target).shape.called("slice");
  const Operand value = op.input("value");
  // The kernel has nothing to do for an empty slice, which one with unknown ends may well be.
  const bool has_elements = part.product().known() && !part.contains(0);
  for (int64_t axis = -1; axis >= -value.rank() && has_elements; --axis) {
    const Size room = axis >= -part.size() ? part[axis] : Size(1);
    op.fail_if(value[axis].constant() && !value[axis].is(1) && conflict(value[axis], room),
               "cannot broadcast {} to {}", value, part, value[axis]);
  }
  op.forward(target).elements = nullptr;
}

void diag(Inference& op) {
  const Operand diagonal = op.with_min_rank(0, 1);
  op.output(diagonal + diagonal);
}

void diag_part(Inference& op) {
  const Operand input = op.with_min_rank(0, op.building() ? 2 : 0);
  op.fail_if(input.rank() % 2 != 0, "needs {} to have an even rank", input);
  op.output(op.merge(input.slice(0, input.rank() / 2), input.slice(input.rank() / 2)));
}

/// The diagonals from `low` to `high`; 0 is the main one, which is all that the first ops know.
struct Band {
  Size low = 0;
  Size high = 0;

  explicit Band(Inference& op) {
    if (!op.input("k").present()) return;
    const Sizes k = op.with_rank("k", 0, 1).values();
    op.fail_if(outside(k.length(), 1, 2), "needs {} to hold one or two values", k);
    low = k[0];
    high = k[-1];
    op.at_most(low, high);
  }

  /// The shape that holds these diagonals of a batch of matrices.
  Sizes within(Inference& op, const Operand& matrices) const {
    const Size rows = matrices[-2];
    const Size columns = matrices[-1];
    for (const Size& k : {low, high}) {
      op.fail_if(conflict(k, 0) && outside(k, 1 - rows, columns - 1),
                 "needs {} to be a diagonal of {}", k, matrices);
    }
    const Integer longest = minimum(rows + minimum(high, 0), columns - maximum(low, 0));
    if (!low.constant() || !high.constant()) return Sizes::unknown();
    return matrices.slice(0, -2) +
           (same(low, high) ? Sizes{longest} : Sizes{high - low + 1, longest});
  }
};

void matrix_diag(Inference& op) {
  const Band band(op);
  const bool is_one = same(band.low, band.high);
  const Operand diagonal = op.with_min_rank("diagonal", conflict(band.low, band.high) ? 2 : 1);
  op.scalar("padding_value");
  const auto given = [&](const char* name) {
    return op.input(name).present() ? op.scalar(name) : -1;
  };
  Size rows = given("num_rows");
  Size columns = given("num_cols");
  if (!band.low.constant() || !band.high.constant()) return;
  if (!is_one) op.merge(diagonal[-2], Size(band.high - band.low + 1).called("number of diagonals"));

  const Size least_rows = Size(diagonal[-1] - minimum(band.high, 0)).called("rows needed");
  const Size least_columns = Size(diagonal[-1] + maximum(band.low, 0)).called("columns needed");
  if (rows.is(-1) && columns.is(-1)) {
    rows = columns = maximum(least_rows, least_columns);
  } else if (!rows.constant() || !columns.constant()) {
    // One that is no constant may be -1, which changes what -1 means for the other.
    if (!above(rows, -1)) rows = {};
    if (!above(columns, -1)) columns = {};
  } else {
    rows = op.at_least(rows.is(-1) ? least_rows : rows, least_rows);
    columns = op.at_least(columns.is(-1) ? least_columns : columns, least_columns);
    op.fail_if(conflict(rows, least_rows) && conflict(columns, least_columns),
               "needs {} or {} to be no more than {} needs", rows, columns, diagonal);
  }
  op.output(diagonal.slice(0, is_one ? -1 : -2) + Sizes{rows, columns});
}

void matrix_diag_part(Inference& op) {
  op.lone_value("padding_value");
  op.output(Band(op).within(op, op.with_min_rank("input", 2)));
}

void matrix_set_diag(Inference& op) {
  const Operand input = op.with_min_rank("input", 2);
  op.merge(op.with_min_rank("diagonal", 1), Band(op).within(op, input).called("diagonals"));
  op.output(input);
}

void matrix_band_part(Inference& op) {
  op.in_kernel();
  const Operand input = op.with_min_rank("input", 2);
  op.at_most(op.scalar("num_lower"), input[-2].called("rows"));
  op.at_most(op.scalar("num_upper"), input[-1].called("columns"));
  op.output(input);
}

}  // namespace

void slicing(ShapeFunctions& ops) {
  ops.add("Slice", slice_by_size, "There is a start and a size for each axis, and they fit it.");
  ops.add("StridedSlice", strided_slice,
          "The masks and lists fit the rank; no stride is 0; a lone index is in range.");
  ops.add("StridedSliceGrad", strided_slice_grad,
          "As StridedSlice, whose result has the gradient's shape.");
  ops.add("ResourceStridedSliceAssign StridedSliceAssign TensorStridedSliceUpdate",
          strided_slice_assign, "As StridedSlice, to whose result the value broadcasts.");
  ops.add("Diag", diag, "The input is not a scalar.");
  ops.add("DiagPart", diag_part, "The two halves of the shape agree.");
  ops.add("MatrixDiag MatrixDiagV2 MatrixDiagV3", matrix_diag,
          "The diagonals fit the rows and columns.");
  ops.add("MatrixDiagPart MatrixDiagPartV2 MatrixDiagPartV3", matrix_diag_part,
          "The input holds matrices, which have the diagonals.");
  ops.add("MatrixSetDiag MatrixSetDiagV2 MatrixSetDiagV3", matrix_set_diag,
          "The new diagonals have the shape of the old.");
  ops.add("MatrixBandPart", matrix_band_part, "The input holds matrices, and the band fits them.");
}

}  // namespace graphlint::rules::ops
