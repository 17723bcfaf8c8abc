"""Strings, parsing, and summaries and logs."""

from typing import Any

from opdiff.graphs import Call, Leaf, Shape
from opdiff.language import Recipes, axis, call, constant, fed, many, node, typed


def _examples(shape: Shape, *inputs: Any, size: int, **attributes: Any) -> Call:
    """Empty Example messages, with a default for each dense feature."""
    default = many(typed("float32", (size,)))
    return call(fed(shape, b""), *inputs, default, sparse_types=["int64"], dense_shapes=[(size,)], **attributes)


def _none() -> Leaf:
    return constant((0,))


RECIPES: Recipes = {
    "StringToNumber StringLength StringLower StringUpper StringStrip EncodeBase64 AsString "
    "UnicodeScript": lambda shape: call(shape),
    "DecodeBase64": lambda shape: call(fed(shape, "YQ")),
    "DecodeCompressed": lambda shape: call(shape, compression_type=""),
    "DecodeJSONExample": lambda shape: call(fed(shape, "{}")),
    "StringToHashBucket StringToHashBucketFast": lambda shape, n: call(shape, num_buckets=n),
    "StringToHashBucketStrong": lambda shape, n: call(shape, num_buckets=n, key=[1, 2]),
    "StringJoin": lambda shape: call(many(shape, (), shape)),
    "ReduceJoin": lambda rng, solid: call(solid, [axis(rng, solid)]),
    "StringSplit StringSplitV2": lambda n: call((n,), " "),
    "StringFormat": lambda shape, other: call(many(shape, other), template="%s, %s"),
    "StringNGrams": lambda n, k: call(
        (n,), [0, n], separator=" ", ngram_widths=[k], left_pad="", right_pad="", pad_width=0
    ),
    "Substr": lambda rng, batch: call(fed(batch, "a long enough text"), *[constant(rng.choice(((), batch)), 1)] * 2),
    "RegexReplace": lambda shape: call(shape, "a+", "b"),
    "RegexFullMatch": lambda shape: call(shape, "a+"),
    "StaticRegexReplace": lambda shape: call(shape, pattern="a+", rewrite="b"),
    "StaticRegexFullMatch": lambda shape: call(shape, pattern="a+"),
    "UnicodeDecode UnicodeDecodeWithOffsets": lambda shape: call(shape, input_encoding="UTF-8"),
    "UnicodeEncode": lambda n: call((n,), [0, n]),
    "UnicodeTranscode": lambda shape: call(shape, input_encoding="UTF-8"),
    "Fingerprint": lambda solid: call(solid, "farmhash64"),
    "DecodeRaw": lambda batch, n: call(constant(batch, "1234" * n)),
    "DecodePaddedRaw": lambda batch, n: call(batch, 4 * n),
    "DecodeCSV": lambda batch: call(constant(batch, "1,2"), many(typed("int32", [0]), typed("float32", _none()))),
    "SerializeTensor": lambda shape: call(shape),
    "ParseTensor": lambda shape: call(node("SerializeTensor", typed("float32", shape)), out_type="float32"),
    "ParseExample": lambda n, k: _examples((n,), _none(), many("ids"), many("x"), size=k),
    "ParseExampleV2": lambda rng, n, k: _examples(
        rng.choice(((n,), ())),
        *(_none(), ["ids"], ["x"], ["words"]),
        size=k,
        num_sparse=1,
        ragged_value_types=["string"],
        ragged_split_types=["int64"],
    ),
    "ParseSingleExample": lambda k: _examples((), size=k, num_sparse=1, sparse_keys=["ids"], dense_keys=["x"]),
    "ScalarSummary": lambda batch: call(batch, batch),
    "HistogramSummary": lambda shape: call("weights", shape),
    "ImageSummary": lambda n, h, w: call("input", (n, h, w, 3)),
    "AudioSummaryV2": lambda n, t, c: call("speech", (n, t, c), 16000.0),
    "MergeSummary": lambda: call(many(node("ScalarSummary", "loss", ()))),
    "Assert": lambda shape: call((), many(shape)),
    "Print": lambda shape, other: call(shape, many(other)),
    "PrintV2": lambda: call(()),
}
