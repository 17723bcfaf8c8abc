"""Gathers, scatters and segments."""

from random import Random

from opdiff.graphs import Call, Shape
from opdiff.language import Recipes, axis, call, coordinates, indices, many


def _gather(rng: Random, solid: Shape, batch: Shape) -> Call:
    at = axis(rng, solid)
    shared = rng.randint(0, at % len(solid))
    return call(solid, indices(rng, solid[:shared] + batch, solid[at]), at, batch_dims=shared)


def _ids(rng: Random, count: int) -> list[int]:
    return sorted(rng.randrange(3) for _ in range(count))


RECIPES: Recipes = {
    "Gather": lambda rng, solid, batch: call(solid, indices(rng, batch, solid[0])),
    "GatherV2": _gather,
    "GatherNd": lambda rng, batch, shape, n: call((n, *shape), coordinates(rng, batch, (n,))),
    "ScatterNd": lambda rng, batch, a, b, n: call(coordinates(rng, (n,), (a, b)), (n, *batch), [a, b, *batch]),
    "TensorScatterUpdate TensorScatterAdd TensorScatterSub ScatterNdNonAliasingAdd": lambda rng, batch, a, n: call(
        (a, *batch), coordinates(rng, (n,), (a,)), (n, *batch)
    ),
    "SegmentSum SegmentMean SegmentMax SegmentMin SegmentProd": lambda rng, solid: call(solid, _ids(rng, solid[0])),
    "UnsortedSegmentSum UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd": lambda rng, batch, shape, n: call(
        batch + shape, indices(rng, batch, n), n
    ),
    "SparseSegmentSum SparseSegmentMean SparseSegmentSqrtN": lambda rng, solid, n: call(
        solid, indices(rng, (n,), solid[0]), _ids(rng, n)
    ),
    "DynamicPartition": lambda rng, batch, shape, n: call(batch + shape, indices(rng, batch, n), num_partitions=n),
    "DynamicStitch ParallelDynamicStitch": lambda batch: call(many([0, 2], 1), many((2, *batch), batch)),
    "InplaceAdd": lambda rng, batch, a, n: call((a, *batch), indices(rng, (n,), a), (n, *batch)),
}
