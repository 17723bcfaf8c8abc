// Sparse tensors: indices, values and a dense shape.
#include "rules/ops/common/sparse.h"
#include "graphlint/inference.h"
#include "graphlint/op_sites.h"
#include "rules/ops/common/algebra.h"
#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {
namespace {

Sparse sparse_at(Inference& op, int first) {
  return sparse_tensor(op, first, first + 1, first + 2);
}

void output_sparse(Inference& op, const Size& entries, const Sizes& shape) {
  op.output({entries, shape.length()});
  op.output({entries});
  op.output({shape.length()}, shape);
}

void to_dense(Inference& op) {
  op.in_kernel();
  const Operand indices = op.with_rank("sparse_indices", 0, 2);
  const Sizes shape = op.as_shape("output_shape");
  const Operand values = op.with_rank("sparse_values", 0, 1);
  op.scalar("default_value");
  if (indices.ranked()) {
    const Sparse sparse{indices, indices.rank() > 0 ? indices[0] : 1,
                        indices.rank() > 1 ? indices[1] : 1, shape};
    op.with_length(shape, sparse.rank);
    op.merge(values[0], sparse.entries);
    check_bounds(op, sparse);
    if (op.flag("validate_indices")) check_order(op, sparse);
  }
  op.output(shape);
}

void reorder(Inference& op) {
  const Sparse sparse = sparse_at(op, 0);
  output_sparse(op, sparse.entries, sparse.shape);
}

void softmax(Inference& op) {
  const Sparse sparse = sparse_at(op, 0);
  op.at_least(sparse.rank, 2);
  op.as_shape(2);
  op.output({sparse.entries});
}

void serialize(Inference& op) {
  op.with_rank("sparse_indices", 2);
  op.with_rank("sparse_values", 1);
  op.with_rank("sparse_shape", 1);
  op.output({3});
}

void serialize_rows(Inference& op) {
  const Sparse sparse = sparse_at(op, 0);
  op.at_least(sparse.rank, 2);
  op.as_shape(2);
  check_bounds(op, sparse);
  check_order(op, sparse);
  op.output({sparse.shape[0], 3});
}

void deserialize(Inference& op) {
  op.merge(op.with_min_rank(0, 1)[-1], 3);
  output_sparse(op, op.new_symbol(), Sizes::unknown());
}

void reshape(Inference& op) {
  const auto [entries, rank] = op.matrix("input_indices");
  op.vector("input_shape");
  Sizes shape = op.vector("new_shape");
  op.in_kernel();
  const Sizes before = op.with_length(op.as_shape("input_shape"), rank);
  const Sizes asked = shape;
  bool has_free_size = false;
  for (int64_t i = 0; i < asked.size(); ++i) {
    op.at_least(asked[i], -1);
    if (!asked[i].is(-1)) continue;
    op.fail_if(has_free_size, "needs at most one -1 in {}", asked);
    has_free_size = true;
    const Size others = Size(asked.without(i).product()).called("product of the other sizes");
    if (asked.is_constant()) op.at_least(others, 1);
    shape.set(i, op.divide(Size(before.product()).called("dense size"), others));
  }
  op.fail_if(asked.is_constant() && conflict(before.product(), shape.product()),
             "cannot reshape {} to {}", before, asked);
  op.output({entries, shape.length()});
  op.output({shape.length()}, asked.is_constant() ? shape : Sizes::unknown());
}

void dense_product(Inference& op) {
  const auto [inner, columns] = op.matrix("b", op.flag("adjoint_b"));
  const Sparse sparse = sparse_at(op, 0);
  op.merge(sparse.rank, 2);
  const bool adjoint = op.flag("adjoint_a");
  op.merge(sparse.shape[adjoint ? 0 : 1], inner);
  op.as_shape(2);
  if (above(columns * sparse.shape.product(), 0)) check_bounds(op, sparse);
  op.output({sparse.shape[adjoint ? 1 : 0], columns});
}

void add_dense(Inference& op) {
  const Sparse sparse = sparse_at(op, 0);
  const Operand dense = op.with_rank("b", 1, 5);
  op.merge(sparse.shape, dense);
  check_bounds(op, sparse);
  op.output(dense);
}

void combine_with_dense(Inference& op) {
  const Sparse sparse = sparse_at(op, 0);
  const Operand dense = op.input("dense");
  op.at_most(Size(dense.length()).called("rank of the dense tensor"), sparse.rank);
  for (int64_t i = -dense.rank(); i < 0; ++i) {
    if (dense[i].constant() && !dense[i].is(1)) op.merge(dense[i], sparse.shape[i]);
  }
  check_bounds(op, sparse);
  op.output({sparse.entries});
}

void combine(Inference& op) {
  const Sparse a = sparse_at(op, 0);
  const Sparse b = sparse_at(op, 3);
  op.scalar("thresh");
  op.at_least(a.rank, 1);
  if (op.name() != "SparseAdd") {
    check_bounds(op, a);
    check_bounds(op, b);
  }
  output_sparse(op, op.new_symbol(), op.merge(a.shape, b.shape));
}

void reduce_sparse(Inference& op) {
  const Sparse sparse = sparse_at(op, 0);
  op.as_shape(2);
  const Sizes axes = op.with_rank("reduction_axes", 0, 1).values();
  Sizes shape = reduced_shape(op, sparse.shape, axes, op.flag("keep_dims"));
  // These ops take an axis twice, so the count of unknown axes does not give the rank.
  if (!axes.is_constant() && axes.size() > 1 && !op.flag("keep_dims")) shape = Sizes::unknown();
  if (op.output_count() == 1) {
    op.output(shape);
  } else {
    output_sparse(op, op.new_symbol(), shape);
  }
}

void fill_empty_rows(Inference& op) {
  op.scalar("default_value");
  const Sparse sparse = sparse_at(op, 0);
  op.at_least(sparse.rank, 1);
  op.check({op.node(), sparse.column(0), sparse.shape[0]});
  const Size entries = op.new_symbol();
  op.output({entries, sparse.rank});
  op.output({entries});
  op.output({sparse.shape[0]});
  op.output({sparse.entries});
}

void slice_sparse(Inference& op) {
  const Sparse sparse = sparse_at(op, 0);
  op.as_shape(2);
  op.with_length(op.vector("start"), sparse.rank);
  op.with_length(op.as_shape("size"), sparse.rank);
  output_sparse(op, op.new_symbol(), Sizes::repeat(sparse.rank));
}

void split_sparse(Inference& op) {
  const Sparse sparse = sparse_at(op, 1);
  op.as_shape(3);
  check_bounds(op, sparse);
  const Size count = op.integer("num_split");
  if (const auto axis = op.axis(op.scalar("split_dim"), sparse.shape)) {
    op.at_most(count, sparse.shape[*axis]);
  }
  std::vector<Size> entries(op.output_count() / 3);
  for (Size& size : entries) op.output({size = op.new_symbol(), sparse.rank});
  for (const Size& size : entries) op.output({size});
  op.outputs({sparse.rank});
}

void concat_sparse(Inference& op) {
  const int64_t count = op.input_count() / 3;
  Integer entries = 0;
  Sizes shape;
  for (int64_t i = 0; i < count; ++i) {
    const Sparse part = sparse_tensor(op, i, count + i, 2 * count + i);
    op.as_shape(2 * count + i);
    entries = entries + part.entries;
    const std::optional<int64_t> axis = op.axis(op.integer("concat_dim"), part.shape);
    if (i == 0 || !axis) {
      shape = axis ? part.shape : Sizes::repeat(part.rank);
      continue;
    }
    op.with_length(part.shape, shape.length());
    for (int64_t j = 0; j < shape.size(); ++j) {
      shape.set(j, j == *axis ? Size(shape[j] + part.shape[j]) : op.merge(shape[j], part.shape[j]));
    }
  }
  output_sparse(op, entries, shape);
}

void cross_features(Inference& op) {
  op.in_kernel();
  const int64_t count = std::ssize(op.inputs("indices"));
  op.scalar("sep");
  Size batch;
  for (int64_t i = 0; i < count; ++i) {
    const Sparse feature = sparse_tensor(op, i, count + i, 2 * count + i);
    op.merge(feature.rank, 2);
    batch = op.merge(feature.shape[0], batch);
  }
  for (const Operand& dense : op.inputs("dense_inputs")) {
    batch = op.merge(op.matrix(dense).first, batch);
  }
  output_sparse(op, op.new_symbol(), {batch, {}});
}

}  // namespace

void sparse(ShapeFunctions& ops) {
  ops.add("SparseToDense", to_dense,
          "Indices and values agree; the indices are within the shape, and in order if asked.");
  ops.add("SparseReorder", reorder, "Indices, values and shape agree.");
  ops.add("SparseSoftmax", softmax, "Indices, values and shape agree, and the rank is 2 or more.");
  ops.add("SerializeSparse", serialize, "It takes a matrix and two vectors.");
  ops.add("SerializeManySparse", serialize_rows,
          "The rank is 2 or more, and the indices are within the shape and in order.");
  ops.add("DeserializeSparse DeserializeManySparse", deserialize, "The last axis has size 3.");
  ops.add("SparseReshape", reshape, "Both shapes hold as many elements, with at most one -1.");
  ops.add("SparseTensorDenseMatMul", dense_product,
          "Both are matrices, the inner sizes agree, and the indices are within the shape.");
  ops.add("SparseTensorDenseAdd", add_dense, "Both have one shape, which holds the indices.");
  ops.add("SparseDenseCwiseAdd SparseDenseCwiseDiv SparseDenseCwiseMul", combine_with_dense,
          "The dense tensor broadcasts to the sparse one, whose shape holds its indices.");
  ops.add("SparseAdd SparseSparseMaximum SparseSparseMinimum", combine, "Both have one shape.");
  ops.add("SparseReduceMax SparseReduceMaxSparse SparseReduceSum SparseReduceSumSparse",
          reduce_sparse, "Indices, values and shape agree, and the axes exist.");
  ops.add("SparseFillEmptyRows", fill_empty_rows, "The rows exist, and the default is a scalar.");
  ops.add("SparseSlice", slice_sparse, "There is a start and a size for each axis.");
  ops.add("SparseSplit", split_sparse, "The axis exists, and is as long as the count of parts.");
  ops.add("SparseConcat", concat_sparse, "The shapes agree on every other axis.");
  ops.add("SparseCross SparseCrossHashed SparseCrossV2", cross_features,
          "The features are matrices of one batch.");
}

}  // namespace graphlint::rules::ops
