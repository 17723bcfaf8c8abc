"""Quantised tensors, and the ops that imitate them in training."""

from random import Random

from opdiff.graphs import Call, Leaf, Shape
from opdiff.language import Recipes, call, constant, typed

_RANGE = (-1.0, 2.0)


def _per_axis(rng: Random, solid: Shape) -> Call:
    at = rng.randrange(-1, len(solid))
    limits = () if at == -1 else (solid[at],)
    return call(solid, constant(limits, -1.0), constant(limits, 2.0), axis=at)


def _quint8(*shape: int) -> Leaf:
    return typed("quint8", shape)


RECIPES: Recipes = {
    "QuantizeV2 Dequantize QuantizeAndDequantizeV2 QuantizeAndDequantizeV4": _per_axis,
    "QuantizeAndDequantizeV3": lambda shape: call(shape, *_RANGE, 8),
    "FakeQuantWithMinMaxArgs": lambda shape: call(shape),
    "FakeQuantWithMinMaxArgsGradient": lambda shape: call(shape, shape),
    "FakeQuantWithMinMaxVars QuantizedRelu QuantizedRelu6": lambda shape: call(shape, *_RANGE),
    "FakeQuantWithMinMaxVarsGradient": lambda shape: call(shape, shape, *_RANGE),
    "FakeQuantWithMinMaxVarsPerChannel": lambda batch, c: call((*batch, c), [-1.0] * c, [2.0] * c),
    "RequantizationRange": lambda shape: call(typed("qint32", shape), *_RANGE),
    "QuantizeDownAndShrinkRange": lambda shape: call(typed("qint32", shape), *_RANGE, out_type="quint8"),
    "Requantize": lambda shape: call(typed("qint32", shape), *_RANGE * 2, out_type="quint8"),
    "QuantizedMatMul": lambda m, k, n: call((m, k), (k, n), *_RANGE * 2, Toutput="qint32"),
    "QuantizedAdd QuantizedMul": lambda rng, m, n: call(
        (m, n), rng.choice(((m, n), (n,), ())), *_RANGE * 2, Toutput="qint32"
    ),
    "QuantizedBiasAdd": lambda batch, n, c: call((*batch, n, c), (c,), *_RANGE * 2, out_type="qint32"),
    "QuantizedConv2D": lambda n, h, c, f, k: call(
        (n, h + 2, 4, c), (2, 2, c, f), *_RANGE * 2, strides=[1, k, k, 1], out_type="qint32"
    ),
    "QuantizedMaxPool QuantizedAvgPool": lambda n, h, c, k: call(
        (n, h + 2, 4, c), *_RANGE, ksize=[1, 2, 2, 1], strides=[1, k, k, 1]
    ),
    "QuantizedReshape": lambda m, n: call(_quint8(m, n), [-1, m], *_RANGE),
    "QuantizedResizeBilinear": lambda n, h, w, c, a: call((n, h, w, c), [a, 2], *_RANGE),
    "FakeQuantWithMinMaxVarsPerChannelGradient": lambda batch, c: call((*batch, c), (*batch, c), [-1.0] * c, [2.0] * c),
}
