"""Convolution, pooling, normalisation, losses and recurrent cells."""

from random import Random
from typing import Any

from opdiff.graphs import Call, Shape
from opdiff.language import Recipes, call, indices, node


def _window(rng: Random, rank: int, *names: str) -> dict[str, Any]:
    return {name: [1, *[rng.randint(1, 2)] * rank, 1] for name in names}


def _conv(rng: Random, n: int, h: int, w: int, c: int, k: int, f: int) -> Call:
    attributes = _window(rng, 2, rng.choice(("strides", "dilations")))
    attributes.setdefault("strides", [1, 1, 1, 1])
    attributes["padding"] = rng.choice(("SAME", "VALID", "VALID", "EXPLICIT"))
    if attributes["padding"] == "EXPLICIT":
        attributes["explicit_paddings"] = [0, 0, 1, 0, 1, 2, 0, 0]
    return call((n, h + 3, w + 3, c), (k, 2, c, f), **attributes)


def _halving(*inputs: Any, **attributes: Any) -> Call:
    return call(*inputs, strides=[1, 2, 2, 1], padding="SAME", **attributes)


def _classifier(n: int, h: int, c: int, f: int, classes: int) -> Call:
    conv = node("Conv2D", (n, 2 * h, 4, c), (3, 3, c, f), strides=[1] * 4, padding="SAME")
    hidden = node("Relu", node("BiasAdd", conv, (f,)))
    pool = node("MaxPool", hidden, ksize=[1, 2, 2, 1], strides=[1, 2, 2, 1], padding="VALID")
    flat = node("Reshape", pool, [-1, 2 * h * f])
    logits = node("MatMul", flat, (2 * h * f, classes), transpose_a=False, transpose_b=False)
    return call(logits, (n, classes))


def _lstm_weights(inputs: int, cells: int) -> list[Shape]:
    return [(inputs + cells, 4 * cells), (cells,), (cells,), (cells,), (4 * cells,)]


RECIPES: Recipes = {
    "Conv2D DepthwiseConv2dNative": _conv,
    "Conv3D": lambda rng, n, d, c, f: call((n, d + 1, 3, 4, c), (2, 2, 2, c, f), **_window(rng, 3, "strides")),
    "Conv2DBackpropInput": lambda n, h, w, c, f: _halving([n, 2 * h, 2 * w, c], (3, 3, c, f), (n, h, w, f)),
    "Conv2DBackpropFilter": lambda n, h, w, c, f: _halving((n, 2 * h, 2 * w, c), [3, 3, c, f], (n, h, w, f)),
    "DepthwiseConv2dNativeBackpropInput": lambda n, h, w, c, f: _halving(
        [n, 2 * h, 2 * w, c], (3, 3, c, f), (n, h, w, c * f)
    ),
    "Dilation2D": lambda rng, n, h, c: call((n, h + 2, 4, c), (2, 2, c), **_window(rng, 2, "strides", "rates")),
    "ExtractImagePatches": lambda rng, n, h, c: call((n, h + 2, 4, c), **_window(rng, 2, "ksizes", "strides", "rates")),
    "MaxPool AvgPool MaxPoolWithArgmax": lambda rng, n, h, w, c: call(
        (n, h + 1, w + 1, c),
        padding=rng.choice(("SAME", "VALID")),
        **_window(rng, 2, "ksize", "strides"),
    ),
    "MaxPoolV2": lambda rng, n, h, w, c: call((n, h + 1, w + 1, c), *_window(rng, 2, "ksize", "strides").values()),
    "MaxPool3D AvgPool3D": lambda rng, n, d, c: call((n, d + 1, 3, 4, c), **_window(rng, 3, "ksize", "strides")),
    "MaxPoolGrad": lambda n, h, w, c: _halving((n, 2 * h, 2 * w, c), (n, h, w, c), (n, h, w, c), ksize=[1, 2, 2, 1]),
    "AvgPoolGrad": lambda n, h, w, c: _halving([n, 2 * h, 2 * w, c], (n, h, w, c), ksize=[1, 2, 2, 1]),
    "BiasAdd": lambda batch, n, c: call((n, *batch, c), (c,)),
    "BiasAddGrad": lambda batch, n, c: call((n, *batch, c)),
    "LRN": lambda n, h, w, c: call((n, h, w, c)),
    "FusedBatchNorm FusedBatchNormV3 FusedBatchNormV2": lambda n, h, w, c: call((n, h, w, c), *[(c,)] * 4),
    "FusedBatchNormGrad": lambda n, h, w, c: call(*[(n, h, w, c)] * 2, *[(c,)] * 3),
    "Softmax LogSoftmax": lambda solid: call(solid),
    "SoftmaxCrossEntropyWithLogits": _classifier,
    "SparseSoftmaxCrossEntropyWithLogits": lambda rng, n, c: call((n, c), indices(rng, (n,), c)),
    "LSTMBlockCell": lambda n, i, c: call((n, i), (n, c), (n, c), *_lstm_weights(i, c)),
    "BlockLSTM BlockLSTMV2": lambda t, n, i, c: call(t, (t, n, i), (n, c), (n, c), *_lstm_weights(i, c)),
    "GRUBlockCell": lambda n, i, c: call((n, i), (n, c), (i + c, 2 * c), (i + c, c), (2 * c,), (c,)),
    "CTCLoss": lambda t, n, c: call((t + 3, n, c + 2), [[i, 0] for i in range(n)], [1] * n, [t + 3] * n),
    "CTCGreedyDecoder": lambda t, n, c: call((t, n, c + 1), [t] * n),
    "CTCBeamSearchDecoder": lambda t, n, c, k: call((t, n, c + 1), [t] * n, beam_width=k + 1, top_paths=1 + k % 2),
    "FractionalMaxPool FractionalAvgPool": lambda n, h, w, c: call(
        (n, h + 2, w + 2, c), pooling_ratio=[1.0, 1.5, 1.5, 1.0]
    ),
}
