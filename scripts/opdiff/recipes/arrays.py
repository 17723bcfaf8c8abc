"""Making, reshaping and slicing tensors."""

from random import Random
from typing import Any

from opdiff.graphs import Call, Leaf, Shape
from opdiff.language import Recipes, axis, broadcastable, call, constant, indices, many, resized


def _strided_slice(rng: Random, solid: Shape) -> Call:
    sizes = solid[: rng.randint(1, len(solid))]
    masks = {
        f"{mask}_mask": rng.randrange(2 ** len(sizes))
        for mask in ("begin", "end", "shrink_axis", "new_axis", "ellipsis")
        if rng.random() < 0.35
    }
    begin = [rng.randrange(-size, size) for size in sizes]
    end = [rng.randint(-size - 1, size + 1) for size in sizes]
    return call(solid, begin, end, [rng.choice((1, 1, 1, 2, -1)) for _ in sizes], **masks)


def _concat(rng: Random, solid: Shape, n: int) -> tuple[Any, int]:
    at = axis(rng, solid)
    return many(*(resized(solid, at, rng.randint(1, 4)) for _ in range(n + 1))), at


def _split_v(rng: Random, solid: Shape, a: int, b: int) -> Call:
    at = axis(rng, solid)
    return call(resized(solid, at, a + b), [a, rng.choice((b, -1))], at, num_split=2)


def _paddings(rng: Random, shape: Shape) -> Leaf:
    return constant((len(shape), 2), *(rng.randrange(size) for size in shape for _ in range(2)))


RECIPES: Recipes = {
    "Shape Size Rank Where": lambda shape: call(shape),
    "ShapeN IdentityN": lambda shape, other: call(many(shape, other)),
    "Fill": lambda shape: call(list(shape), ()),
    "Empty": lambda shape: call(list(shape)),
    "Range": lambda rng, a, b, c: call(a, a + b, c, Tidx=rng.choice(("int32", "float32"))),
    "LinSpace": lambda n: call(0.0, 1.0, n),
    "OneHot": lambda rng, shape, n: call(shape, n, (), (), axis=rng.randint(-1, len(shape))),
    "PlaceholderWithDefault EnsureShape": lambda rng, shape: call(
        shape, shape=tuple(rng.choice((size, -1)) for size in shape)
    ),
    "Reshape": lambda rng, batch, a, b: call((*batch, a, b), rng.choice(([*batch, a * b], [-1, b], [b, -1, a], [-1]))),
    "ExpandDims": lambda rng, shape: call(shape, axis(rng, (*shape, 1))),
    "Squeeze": lambda rng, shape: call((1, *shape, 1), squeeze_dims=rng.choice(([], [0], [-1]))),
    "Transpose ConjugateTranspose": lambda rng, solid: call(solid, rng.sample(range(len(solid)), len(solid))),
    "InvertPermutation": lambda rng, n: call(rng.sample(range(n), n)),
    "BroadcastTo": lambda rng, shape: call(broadcastable(rng, shape), list(shape)),
    "BroadcastArgs BroadcastGradientArgs": lambda rng, shape: call(list(shape), list(broadcastable(rng, shape))),
    "Tile": lambda rng, solid: call(solid, indices(rng, (len(solid),), 4)),
    "Pack": lambda rng, shape, n: call(many(*[shape] * n), axis=axis(rng, (*shape, 1))),
    "Unpack": lambda rng, solid: call(solid, axis=(at := axis(rng, solid)), num=solid[at]),
    "ConcatV2": lambda rng, solid, n: call(*_concat(rng, solid, n)),
    "Concat": lambda rng, solid, n: call(*reversed(_concat(rng, solid, n))),
    "Split": lambda rng, solid, n, k: call(at := axis(rng, solid), resized(solid, at, n * k), num_split=n),
    "SplitV": _split_v,
    "Slice": lambda rng, solid: call(solid, [size // 2 for size in solid], [rng.choice((-1, 1)) for _ in solid]),
    "StridedSlice": _strided_slice,
    "StridedSliceGrad": lambda a, b: call([a + 1, b], [1, 0], [a + 1, b], [1, 1], (a, b)),
    "Pad MirrorPad": lambda rng, solid: call(solid, _paddings(rng, solid)),
    "PadV2": lambda rng, solid: call(solid, _paddings(rng, solid), ()),
    "ReverseV2": lambda rng, solid: call(solid, [axis(rng, solid)]),
    "Reverse": lambda solid: call(solid, [True] * len(solid)),
    "ReverseSequence": lambda rng, n, t, c: call((n, t, c), indices(rng, (n,), t + 1), seq_dim=1),
    "Roll": lambda rng, solid, n: call(solid, [n], [axis(rng, solid)]),
    "Diag MatrixDiag": lambda batch, n: call((*batch, n)),
    "DiagPart": lambda batch, n: call((*batch, n, *batch, n)),
    "MatrixDiagPart": lambda batch, m, n: call((*batch, m, n)),
    "MatrixSetDiag": lambda batch, m, n: call((*batch, m, n), (*batch, min(m, n))),
    "MatrixBandPart": lambda batch, m, n: call((*batch, m, n), -1, 0),
    "SpaceToDepth": lambda n, h, w, c: call((n, 2 * h, 2 * w, c), block_size=2),
    "DepthToSpace": lambda n, h, w, c: call((n, h, w, 4 * c), block_size=2),
    "SpaceToBatchND": lambda n, h, w, c: call((n, 2 * h - 1, 3 * w, c), [2, 3], [[0, 1], [0, 0]]),
    "BatchToSpaceND": lambda n, h, w, c: call((6 * n, h, w, c), [2, 3], [[0, 1], [0, 0]]),
    "Unique UniqueWithCounts": lambda n: call((n,)),
    "ListDiff": lambda m, n: call((m,), (n,)),
    "MatrixDiagV2": lambda rng, batch, n: call((*batch, n), rng.randint(-1, 1), -1, -1, ()),
    "MatrixDiagPartV2": lambda rng, batch, m, n: call((*batch, m + 1, n + 1), rng.choice((0, 1, [-1, 1])), ()),
    "MatrixSetDiagV2": lambda batch, m, n: call((*batch, m, n), (*batch, min(m, n)), 0),
}
