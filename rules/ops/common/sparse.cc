#include "rules/ops/common/sparse.h"

#include "graphlint/op_sites.h"

namespace graphlint::rules::ops {

Sizes Sparse::column(int64_t axis) const {
  const Sizes all = indices.values();
  const int64_t stride = std::min(rank.constant().value_or(0), all.size());
  Sizes picked;
  for (int64_t i = axis; stride > 0 && i < all.size(); i += stride) picked.push_back(all[i]);
  return picked;
}

Sparse sparse_tensor(Inference& op, InputRef indices, InputRef values, InputRef shape) {
  op.in_kernel();
  const auto [rows, columns] = op.matrix(indices);
  const Size entries = op.merge(rows, op.with_rank(values, 1)[0].called("length"));
  const Size rank = op.merge(columns, op.with_rank(shape, 1)[0].called("length"));
  return {op.input(indices), entries, rank, op.with_length(op.vector(shape), rank)};
}

void check_bounds(Inference& op, const Sparse& sparse) {
  for (int64_t axis = 0; axis < sparse.shape.size(); ++axis) {
    op.check({op.node(), sparse.column(axis), sparse.shape[axis]});
  }
}

void check_order(Inference& op, const Sparse& sparse) {
  const Sizes all = sparse.indices.values();
  const int64_t rank = sparse.rank.constant().value_or(0);
  for (int64_t at = rank; rank > 0 && at <= all.size() - rank; at += rank) {
    int64_t axis = 0;
    while (axis < rank && same(all[at + axis], all[at - rank + axis])) ++axis;
    if (axis < rank && !below(all[at + axis], all[at - rank + axis])) continue;
    op.fail_if(true, "needs its indices to rise, but {} comes after {}", all.slice(at, at + rank),
               all.slice(at - rank, at), sparse.indices);
    return;
  }
}

}  // namespace graphlint::rules::ops
