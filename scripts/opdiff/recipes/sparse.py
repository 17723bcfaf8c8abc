"""Sparse and ragged tensors."""

from random import Random

from opdiff.graphs import Call, Leaf, Shape
from opdiff.language import Recipes, axis, broadcastable, call, constant, many, node, resized, typed


def _sparse(rng: Random, shape: Shape) -> tuple[Leaf, Shape, list[int]]:
    """Indices in order, values, and the dense shape."""
    rows = sorted({tuple(rng.randrange(size) for size in shape) for _ in range(3)})
    flat = (index for row in rows for index in row)
    return constant((len(rows), len(shape)), *flat), (len(rows),), list(shape)


def _to_dense(rng: Random, solid: Shape) -> Call:
    positions, values, shape = _sparse(rng, solid)
    return call(positions, shape, rng.choice((values, ())), ())


def _concat(rng: Random, solid: Shape) -> Call:
    at = axis(rng, solid)
    parts = zip(_sparse(rng, solid), _sparse(rng, resized(solid, at, 2)), strict=True)
    return call(*(many(*part) for part in parts), concat_dim=at)


def _cross(positions: Leaf, values: Shape, shape: list[int], dense: Shape) -> Call:
    return call(many(positions), many(typed("int64", values)), many(shape), many(typed("string", dense)), "_")


RECIPES: Recipes = {
    "SparseToDense": _to_dense,
    "SparseReorder SerializeSparse": lambda rng, solid: call(*_sparse(rng, solid)),
    "SparseSoftmax SerializeManySparse": lambda rng, batch, m, n: call(*_sparse(rng, (*batch, m, n))),
    "SparseReshape": lambda rng, a, b, c: call(*_sparse(rng, (a, b, c))[::2], rng.choice(([a * b, c], [-1, b]))),
    "SparseTensorDenseMatMul": lambda rng, m, k, n: call(*_sparse(rng, (m, k)), (k, n)),
    "SparseTensorDenseAdd": lambda rng, solid: call(*_sparse(rng, solid), solid),
    "SparseDenseCwiseMul SparseDenseCwiseAdd SparseDenseCwiseDiv": lambda rng, solid: call(
        *_sparse(rng, solid), broadcastable(rng, solid)
    ),
    "SparseAdd": lambda rng, solid: call(*_sparse(rng, solid), *_sparse(rng, solid), 0.0),
    "SparseSparseMaximum SparseSparseMinimum": lambda rng, solid: call(*_sparse(rng, solid), *_sparse(rng, solid)),
    "SparseReduceSum SparseReduceMax SparseReduceSumSparse SparseReduceMaxSparse": lambda rng, solid: call(
        *_sparse(rng, solid), [axis(rng, solid)]
    ),
    "SparseFillEmptyRows": lambda rng, solid: call(*_sparse(rng, solid), ()),
    "SparseSlice": lambda rng, solid: call(*_sparse(rng, solid), [0] * len(solid), list(solid)),
    "SparseSplit": lambda rng, batch, n: call(0, *_sparse(rng, (n + 1, *batch)), num_split=2),
    "SparseConcat": _concat,
    "RaggedRange": lambda rng, n: call(rng.choice((0, [0] * n)), [3] * n, 1),
    "RaggedTensorToSparse": lambda batch, n: call(many([0, 1, n]), (n, *batch)),
    "RaggedGather": lambda batch, n: call(many([0, 1, n]), (n, *batch), [1, 0], OUTPUT_RAGGED_RANK=1),
    "RaggedTensorToTensor": lambda rng, batch, n: call(
        rng.choice((-1, [2, 3, *batch])),
        (n, *batch),
        (),
        many([0, 1, n]),
        row_partition_types=["ROW_SPLITS"],
    ),
    "SparseCrossV2": lambda rng, n, k: _cross(*_sparse(rng, (n, k)), (n, 2)),
    "DeserializeManySparse": lambda rng, m, n: call(
        node("SerializeManySparse", *_sparse(rng, (m, n)), out_type="string")
    ),
}
