"""Random numbers."""

from opdiff.language import Recipes, call, constant

RECIPES: Recipes = {
    "RandomUniform RandomStandardNormal TruncatedNormal": lambda shape: call(list(shape)),
    "RandomUniformInt": lambda shape, n: call(list(shape), 0, n),
    "ParameterizedTruncatedNormal": lambda rng, solid: call(list(solid), rng.choice(((), solid[:1])), 1.0, -2.0, 2.0),
    "RandomGamma RandomPoissonV2": lambda shape, batch: call(list(shape), batch),
    "RandomShuffle": lambda shape: call(shape),
    "Multinomial": lambda n, c, k: call((n, c), k),
    "StatelessRandomUniform StatelessRandomNormal StatelessTruncatedNormal": lambda shape: call(list(shape), (2,)),
    "StatelessRandomUniformInt": lambda shape, n: call(list(shape), (2,), 0, n),
    "StatelessRandomUniformV2 StatelessRandomNormalV2 StatelessTruncatedNormalV2": (
        lambda shape: call(list(shape), (1,), (2,), 1)
    ),
    "StatelessRandomUniformIntV2": lambda shape, n: call(list(shape), (1,), (2,), 1, 0, n),
    "StatelessRandomGetKeyCounter StatelessRandomGetKeyCounterAlg": lambda: call((2,)),
    "StatelessMultinomial": lambda n, c, k: call((n, c), k, (2,)),
    "UniformCandidateSampler LogUniformCandidateSampler LearnedUnigramCandidateSampler": lambda n, t, k: call(
        constant((n, t), 0, 1), num_true=t, num_sampled=k, range_max=k + 2
    ),
    "ComputeAccidentalHits": lambda n, t, k: call((n, t), (k,), num_true=t),
    "StatelessShuffle": lambda shape: call(shape, (1,), (2,), 1),
    "StatelessRandomGammaV2 StatelessRandomPoisson": lambda batch, shape: call([*batch, *shape], (2,), shape),
    "StatelessRandomUniformFullInt": lambda shape: call(list(shape), (2,), dtype="uint32"),
}
