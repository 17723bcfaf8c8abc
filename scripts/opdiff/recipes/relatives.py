"""Older, newer and rarer forms of the ops in the other families."""

from random import Random
from typing import Any

from opdiff.graphs import Call, Shape
from opdiff.language import (
    Recipes,
    axis,
    call,
    coordinates,
    handle,
    indices,
    many,
    node,
    typed,
    variable,
)

_HALVING: dict[str, Any] = {"strides": [1, 2, 2, 1], "padding": "SAME"}
_HALVING_3D: dict[str, Any] = {"strides": [1, 2, 2, 2, 1], "padding": "SAME"}


def _sparse_update(slots: int, rest: str, *, resource: bool) -> Any:
    """In `rest`, g is the gradient, i its indices and s a scalar."""

    def recipe(rng: Random, n: int, k: int, shape: Shape) -> Call:
        held = [handle((n, *shape), f"v{i}") if resource else variable((n, *shape)) for i in range(slots)]
        operands = {"g": (k, *shape), "i": indices(rng, (k,), n), "s": ()}
        return call(*held, *(operands[letter] for letter in rest))

    return recipe


def _band(rng: Random, rows: int, columns: int) -> tuple[list[int], Shape]:
    """Some neighbouring diagonals, and the shape that holds them."""
    low, high = sorted(rng.randint(1 - rows, columns - 1) for _ in range(2))
    longest = min(rows + min(high, 0), columns - max(low, 0))
    return [low, high], (longest,) if low == high else (high - low + 1, longest)


def _matrix_diag(rng: Random, batch: Shape, rows: int, columns: int) -> Call:
    k, diagonals = _band(rng, rows, columns)
    return call(batch + diagonals, k, rng.choice((rows, -1)), rng.choice((columns, -1)), ())


def _matrix_set_diag(rng: Random, batch: Shape, rows: int, columns: int) -> Call:
    k, diagonals = _band(rng, rows, columns)
    return call((*batch, rows, columns), batch + diagonals, k)


def _scatter_nd(make: Any) -> Any:
    return lambda rng, n, k, shape: call(make((n, *shape)), coordinates(rng, (k,), (n,)), (k, *shape))


def _assign_slice(make: Any) -> Any:
    return lambda n, shape: call(make((n + 1, *shape)), [1], [n + 1], [1], (n, *shape))


def _enqueue(queue: str, shape: Shape, *batch: int) -> Call:
    made = node(queue, component_types=["float32"], shapes=[shape])
    return call(made, many(typed("float32", (*batch, *shape))))


def _insert(shape: Shape, width: int) -> Call:
    table = node("MutableHashTableOfTensorsV2", key_dtype="int64", value_dtype="float32", value_shape=(width,))
    return call(table, typed("int64", shape), typed("float32", (*shape, width)))


def _initialize(n: int) -> Call:
    table = node("HashTableV2", key_dtype="int64", value_dtype="int64")
    return call(table, typed("int64", list(range(n))), typed("int64", (n,)))


_SPARSE = {"Adagrad": (2, "sgi"), "Momentum": (2, "sgis"), "Adadelta": (3, "sssgi"), "RMSProp": (3, "ssssgi")}

RECIPES: Recipes = {
    "AccumulateNV2": lambda shape: call(many(shape, shape), shape=shape),
    "RsqrtGrad LeakyReluGrad": lambda shape: call(shape, shape),
    "BiasAddV1": lambda batch, n, c: call((n, *batch, c), (c,)),
    "SparseMatMul": lambda n, k, m: call((n, k), (k, m), transpose_a=False, transpose_b=False),
    "NthElement": lambda batch, n: call((*batch, n), n - 1),
    "InTopK": lambda rng, n, c: call((n, c), indices(rng, (n,), c), k=1),
    "DenseBincount": lambda rng, n, k: call(indices(rng, (n, 2), k), k, (n, 2)),
    "HistogramFixedWidth": lambda shape, n: call(shape, [0, 8], n),
    "LowerBound": lambda n, k, m: call((n, k), (n, m)),
    "UniqueV2 UniqueWithCountsV2": lambda rng, solid: call(solid, [axis(rng, solid)]),
    "UnravelIndex": lambda rng, n, k, m: call(indices(rng, (n,), k * m), [k, m]),
    "ConcatOffset": lambda n, k, m: call(1, many([n, k], [n, m])),
    "SpaceToBatch": lambda n, h, c: call((n, 2 * h, 3, c), [[0, 0], [1, 0]], block_size=2),
    "BatchToSpace": lambda n, h, c: call((4 * n, h, 2, c), [[0, 0], [1, 0]], block_size=2),
    "MirrorPadGrad": lambda n, k: call((n + 3, k), [[1, 1], [0, 0]]),
    "MatrixDiagV3": _matrix_diag,
    "MatrixSetDiagV3": _matrix_set_diag,
    "MatrixDiagPartV3": lambda rng, batch, n, k: call((*batch, n, k), _band(rng, n, k)[0], ()),
    "InplaceUpdate": lambda rng, n, k, shape: call((n, *shape), indices(rng, (k,), n), (k, *shape)),
    "SparseSegmentSumWithNumSegments": lambda rng, n, k, shape: call(
        (n, *shape), indices(rng, (k,), n), list(range(k)), k + 1
    ),
    "SparseSegmentMeanGrad": lambda rng, n, k, shape: call((k, *shape), indices(rng, (k,), n), list(range(k)), n),
    "Conv3DBackpropInputV2": lambda n, d, c, f: call(
        [n, 2 * d, 2, 4, c], (2, 2, 2, c, f), (n, d, 1, 2, f), **_HALVING_3D
    ),
    "Conv3DBackpropFilterV2": lambda n, d, c, f: call(
        (n, 2 * d, 2, 4, c), [2, 2, 2, c, f], (n, d, 1, 2, f), **_HALVING_3D
    ),
    "DepthwiseConv2dNativeBackpropFilter": lambda n, h, c, f: call(
        (n, 2 * h, 4, c), [3, 3, c, f], (n, h, 2, c * f), **_HALVING
    ),
    "Dilation2DBackpropInput Dilation2DBackpropFilter": lambda n, h, c: call(
        (n, 2 * h, 4, c), (2, 2, c), (n, h, 2, c), rates=[1] * 4, **_HALVING
    ),
    "ExtractVolumePatches": lambda n, d, c: call((n, d, 3, 4, c), ksizes=[1, 2, 2, 2, 1], **_HALVING_3D),
    "AvgPool3DGrad": lambda n, d, c: call([n, 2 * d, 2, 4, c], (n, d, 1, 2, c), ksize=[1, 2, 2, 2, 1], **_HALVING_3D),
    "MaxPool3DGrad": lambda n, d, c: call(
        (n, 2 * d, 2, 4, c), *[(n, d, 1, 2, c)] * 2, ksize=[1, 2, 2, 2, 1], **_HALVING_3D
    ),
    "MaxPoolGradGrad": lambda n, h, c: call(
        (n, 2 * h, 4, c), (n, h, 2, c), (n, 2 * h, 4, c), ksize=[1, 2, 2, 1], **_HALVING
    ),
    "LRNGrad": lambda n, h, w, c: call(*[(n, h, w, c)] * 3),
    "FusedBatchNormGradV3": lambda n, h, w, c: call(*[(n, h, w, c)] * 2, *[(c,)] * 4),
    "ScatterNdUpdate": _scatter_nd(variable),
    "ResourceScatterNdAdd": _scatter_nd(handle),
    "ResourceGatherNd": lambda rng, n, k, shape: call(handle((n, *shape)), coordinates(rng, (k,), (n,))),
    "StridedSliceAssign": _assign_slice(variable),
    "ResourceStridedSliceAssign": _assign_slice(handle),
    "TensorStridedSliceUpdate": _assign_slice(tuple),
    **{f"SparseApply{name}": _sparse_update(*form, resource=False) for name, form in _SPARSE.items()},
    **{f"ResourceSparseApply{name}": _sparse_update(*form, resource=True) for name, form in _SPARSE.items()},
    "QueueEnqueueV2": lambda rng, shape: _enqueue(rng.choice(("FIFOQueueV2", "PaddingFIFOQueueV2")), shape),
    "QueueEnqueueManyV2": lambda shape, n: _enqueue("RandomShuffleQueueV2", shape, n),
    "LookupTableInsertV2": _insert,
    "InitializeTableV2": _initialize,
    "ShardedFilename": lambda n: call("model", 0, n),
}
