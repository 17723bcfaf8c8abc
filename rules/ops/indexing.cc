// Ops that read or write where a tensor of indices says: gathers, scatters and segments.
#include "rules/ops/common/elements.h"
#include "rules/ops/common/layout.h"
#include "rules/ops/common/settings.h"
#include "rules/ops/common/variable.h"

namespace graphlint::rules::ops {
namespace {

/// A negative count of batch axes is taken from the rank of the indices.
int64_t batch_axes(Inference& op, const Operand& indices) {
  const Size count = op.integer("batch_dims", 0);
  op.fail_if(outside(count, -indices.length(), indices.length()),
             "needs {} to be at most the rank of {}", count, indices);
  return op.constant(below(count, 0) ? count + indices.length() : count.number());
}

void gather(Inference& op) {
  const Operand table =
      op.name() == "ResourceGather" ? variable_value(op, 0, op.dtype("dtype")) : op.input(0);
  const Operand indices = op.input("indices");
  // The kernel for a variable never compares the batch axes, and gives what it then happens on.
  const bool trusts_batch = op.name() == "ResourceGather";
  if (trusts_batch && !op.building() && above(op.integer("batch_dims"), indices.length())) return;
  const int64_t batch = batch_axes(op, indices);
  if (trusts_batch && conflict(table.slice(0, batch).shape(), indices.slice(0, batch).shape()))
    return;
  Size axis = op.input("axis").present() ? op.scalar("axis") : Size(batch);
  // The kernel reads axis 0 as the first after the batch, but the builder does not.
  if (axis.is(0) && !op.building()) axis = batch;
  if (!axis.constant()) op.with_min_rank(table, 1);
  gather_along(op, table, indices, axis, batch);
}

bool ignores_bad_indices(Inference& op) {
  one_of(op, op.string("bad_indices_policy"), "bad_indices_policy",
         {"", "DEFAULT", "ERROR", "IGNORE"});
  return op.text("bad_indices_policy") == "IGNORE";
}

void gather_nd(Inference& op) {
  const Operand table =
      op.name() == "GatherNd" ? op.input(0) : variable_value(op, 0, op.dtype("dtype"));
  const Operand indices = op.input("indices");
  const Sizes shape = picked_by_rows(op, table, indices);
  op.in_kernel();
  op.with_min_rank(table, 1);
  if (!ignores_bad_indices(op) && !shape.contains(0)) check_index_rows(op, indices, table);
  op.output(shape);
}

/// A scatter into a reference gives the reference back, and one into a tensor gives a copy.
void output_updated(Inference& op, const Operand& target) { op.forward(target).elements = nullptr; }

void scatter(Inference& op) {
  const Operand target = op.with_min_rank(variable_value(op, 0, op.dtype("dtype")), 1);
  const Operand indices = op.input("indices");
  const Operand updates = op.input("updates");
  const Sizes picked = (indices + target.slice(1)).called("part that the indices pick");
  if (op.building() || !op.name().starts_with("Resource")) {
    if (updates.rank() > 0) op.merge(updates, picked);
  } else if (updates.rank() > 0 && !indices.contains(0)) {
    op.fail_if(indivisible(updates.product(), indices.product()), "needs {} to fill {}", updates,
               picked);
  }
  check_indices(op, indices.values(), target[0]);
  output_updated(op, target);
}

void check_scatter_nd(Inference& op, const Sizes& target) {
  const Operand indices = op.with_min_rank("indices", 1);
  const Operand updates = op.input("updates");
  // A vector of indices is read as a column by the kernel, and as one row by the builder.
  const bool is_ambiguous = indices.rank() < 2;
  const bool builder_compares = op.building() && updates.ranked();
  if ((is_ambiguous && !builder_compares) || (indices.contains(0) && updates.contains(0))) return;
  op.merge(updates, picked_by_rows(op, target, indices).called("part that the indices pick"));
  for (int64_t axis = 0; axis < indices.rank() - 1; ++axis) op.merge(updates[axis], indices[axis]);
  op.in_kernel();
  op.fail_if(target.length().is(0), "cannot write into the scalar {}", target);
  if (!ignores_bad_indices(op) && !is_ambiguous) check_index_rows(op, indices, target);
}

void scatter_nd(Inference& op) {
  const Sizes shape = op.as_shape("shape");
  check_scatter_nd(op, shape);
  op.output(shape);
}

void scatter_nd_update(Inference& op) {
  const Operand target = variable_value(op, 0, op.dtype("T"));
  check_scatter_nd(op, target);
  output_updated(op, target);
}

void in_place(Inference& op) {
  op.in_kernel();
  const Operand x = op.input("x");
  const Sizes rows = x.with(0, op.with_rank("i", 1)[0]);
  op.merge(op.input("v"), rows.called("part that the indices pick"));
  op.output(x);
}

/// The number of segments that sorted ids make.
Integer count_sorted(Inference& op, const Sizes& ids) {
  op.in_kernel();
  for (int64_t i = 0; i < ids.size(); ++i) {
    op.at_least(ids[i], 0);
    op.fail_if(i > 0 && below(ids[i], ids[i - 1]), "needs {} to be sorted", ids);
  }
  return ids.length().is(0) ? Integer(0) : ids[-1] + 1;
}

Size segment_count(Inference& op, const Sizes& ids, bool drops_negative_ids) {
  const Size count = op.at_least(op.scalar("num_segments"), 0);
  op.in_kernel();
  for (const Size& id : ids) {
    op.fail_if(above(id + 1, count) && !(drops_negative_ids && below(id, 0)),
               "needs {} to be below {}", id, count);
  }
  return count;
}

void sorted_segments(Inference& op) {
  const Operand data = op.with_min_rank("data", 1);
  const bool is_sparse = op.input("indices").present();
  const Operand ids = op.with_rank("segment_ids", 1);
  const Operand rows = is_sparse ? op.with_rank("indices", 1) : data;
  if (!is_sparse) op.in_kernel();
  op.merge(rows[0], ids[0].called("length"));
  const bool is_counted = op.input("num_segments").present();
  const Size given = is_counted ? segment_count(op, ids.values(), false) : Size();
  const Integer found = count_sorted(op, ids.values());
  if (is_sparse) check_indices(op, rows.values(), data[0]);
  op.output(data.with(0, is_counted ? given : Size(found)));
}

void sparse_segments_grad(Inference& op) {
  const Operand gradient = op.with_min_rank("grad", 1);
  const Operand indices = op.with_rank("indices", 1);
  const Operand ids = op.with_rank("segment_ids", 1);
  op.merge(indices, ids);
  const Size rows = op.at_least(op.scalar("output_dim0"), 0);
  if (!rows.is(0)) {
    check_indices(op, indices.values(), rows);
    check_indices(op, ids.values(), gradient[0]);
  }
  op.output(gradient.with(0, rows));
}

/// The axes of `data` that follow those of `indices`, with which it must start.
Sizes after_prefix(Inference& op, const Operand& data, const Operand& indices) {
  op.fail_if(above(indices.length(), data.length()),
             "needs the shape of {} to start with that of {}", data, indices);
  for (int64_t axis = 0; axis < indices.rank(); ++axis) op.merge(data[axis], indices[axis]);
  return indices.ranked() ? data.slice(indices.rank()) : Sizes::unknown();
}

void unsorted_segments(Inference& op) {
  const Operand ids = op.input("segment_ids");
  const Sizes rest = after_prefix(op, op.input(0), ids);
  op.output(rest.inserting(0, segment_count(op, ids.values(), true)));
}

void dynamic_partition(Inference& op) {
  const Operand partitions = op.input("partitions");
  const Sizes rest = after_prefix(op, op.input("data"), partitions);
  check_indices(op, partitions.values(), op.integer("num_partitions"));
  op.outputs(rest.inserting(0, {}));
}

/// Gradients use it to put the sizes 1 back into a reduced shape.
void dynamic_stitch(Inference& op) {
  const std::vector<Operand> indices = op.inputs("indices");
  const std::vector<Operand> data = op.inputs("data");
  Sizes rest = Sizes::unknown();
  Sizes places;
  Sizes values;
  for (size_t i = 0; i < std::min(indices.size(), data.size()); ++i) {
    rest = op.merge(rest, after_prefix(op, data[i], indices[i]));
    places = places + indices[i].values();
    values = values + data[i].values();
  }
  op.in_kernel();
  Integer count = places.known() ? Integer(0) : Integer();
  for (const Size& place : places) count = maximum(count, op.at_least(place, 0) + 1);
  const bool is_folded = op.name() == "DynamicStitch" && rest.length().is(0) &&
                         places.is_constant() && below(count, kMaxFoldedElements);
  Sizes stitched = is_folded ? Sizes::repeat(count) : Sizes::unknown();
  for (int64_t i = 0; is_folded && i < places.size(); ++i)
    stitched.set(*places[i].constant(), values[i]);
  op.output(rest.inserting(0, count), stitched);
}

void unravel_index(Inference& op) {
  const Operand dims = op.with_rank("dims", 1);
  op.in_kernel();
  const Operand indices = op.with_rank("indices", 0, 1);
  for (const Size& size : dims.values()) op.at_least(size, 1);
  const Size count = Size(dims.values().product()).called("number of elements");
  for (const Size& index : indices.values()) {
    op.fail_if(above(index + 1, count), "needs {} to be below {}", index, count);
  }
  op.output(indices.inserting(0, dims[0]));
}

}  // namespace

void indexing(ShapeFunctions& ops) {
  ops.add("Gather GatherV2 ResourceGather", gather,
          "The axis is one of the table's; the batch axes agree; each index is in range.");
  ops.add("GatherNd ResourceGatherNd", gather_nd,
          "An index fits the table's rank, and is in range.");
  constexpr std::string_view kScatter =
      "The updates fit what the indices pick, and each index is in range.";
  ops.add(
      "ResourceScatterAdd ResourceScatterDiv ResourceScatterMax ResourceScatterMin "
      "ResourceScatterMul ResourceScatterSub ResourceScatterUpdate ScatterAdd ScatterDiv "
      "ScatterMax "
      "ScatterMin ScatterMul ScatterSub ScatterUpdate",
      scatter, kScatter);
  ops.add("ScatterNd", scatter_nd, kScatter);
  ops.add(
      "ResourceScatterNdAdd ResourceScatterNdMax ResourceScatterNdMin ResourceScatterNdSub "
      "ResourceScatterNdUpdate ScatterNdAdd ScatterNdMax ScatterNdMin ScatterNdNonAliasingAdd "
      "ScatterNdSub ScatterNdUpdate TensorScatterAdd TensorScatterMax TensorScatterMin "
      "TensorScatterSub TensorScatterUpdate",
      scatter_nd_update, kScatter);
  ops.add("InplaceAdd InplaceSub InplaceUpdate", in_place,
          "There is a row of values for each index.");
  ops.add(
      "SegmentMax SegmentMaxV2 SegmentMean SegmentMin SegmentMinV2 SegmentProd SegmentProdV2 "
      "SegmentSum SegmentSumV2 SparseSegmentMean SparseSegmentMeanWithNumSegments "
      "SparseSegmentSqrtN SparseSegmentSqrtNWithNumSegments SparseSegmentSum "
      "SparseSegmentSumWithNumSegments",
      sorted_segments, "There is an id for each row; the ids are sorted and in range.");
  ops.add("SparseSegmentMeanGrad SparseSegmentSqrtNGrad SparseSegmentSumGrad", sparse_segments_grad,
          "There is an id for each index, and both are in range.");
  constexpr std::string_view kPrefix =
      "The data's shape starts with that of the ids, which are in range.";
  ops.add("UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum",
          unsorted_segments, kPrefix);
  ops.add("DynamicPartition", dynamic_partition, kPrefix);
  ops.add("DynamicStitch ParallelDynamicStitch", dynamic_stitch,
          "Each part's shape starts with that of its indices, and the rest agree.");
  ops.add("UnravelIndex", unravel_index, "The sizes are positive, and each index is in range.");
}

}  // namespace graphlint::rules::ops
