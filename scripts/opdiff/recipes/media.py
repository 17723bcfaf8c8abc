"""Images and audio."""

from opdiff.graphs import Call, Leaf
from opdiff.language import Recipes, call, fed, indices, node, typed

# The smallest files of their kinds, each of one pixel.
_GIF = bytes.fromhex("474946383961 0100 0100 800000 000000ffffff 2c000000000100010000 0202440100 3b")
_BMP = bytes.fromhex("424d 3a000000 00000000 36000000 28000000 01000000 01000000 0100 1800" + "00" * 28)


def _encoded(op: str) -> Call:
    image = typed("uint8", (16, 16, 3))
    return node(op, image, format="") if op == "EncodeJpeg" else node(op, image)


def _boxes(*batch: int) -> Leaf:
    return fed((*batch, 4), 0.0, 0.0, 1.0, 1.0)


def _spectrogram(samples: int, channels: int) -> Call:
    return node("AudioSpectrogram", (samples + 64, channels), window_size=64, stride=2)


RECIPES: Recipes = {
    "DecodePng DecodeImage": lambda rng: call(_encoded("EncodePng"), channels=rng.choice((0, 1, 3))),
    "DecodeJpeg": lambda rng: call(_encoded("EncodeJpeg"), channels=rng.choice((0, 1, 3))),
    "DecodeAndCropJpeg": lambda h, w: call(_encoded("EncodeJpeg"), [1, 1, h, w], channels=3),
    "ExtractJpegShape": lambda: call(_encoded("EncodeJpeg")),
    "DecodeGif": lambda: call(fed((), _GIF)),
    "DecodeBmp": lambda rng: call(fed((), _BMP), channels=rng.choice((0, 3))),
    "EncodePng EncodeJpeg": lambda rng, h, w: call(typed("uint8", (h, w, rng.choice((1, 3))))),
    "EncodeJpegVariableQuality": lambda h, w: call((h, w, 3), 90),
    "ResizeBilinear ResizeBicubic ResizeArea ResizeNearestNeighbor": lambda n, h, w, c, a, b: call(
        (n, h, w, c), [a, b]
    ),
    "ResizeBilinearGrad ResizeBicubicGrad": lambda n, h, w, c, a, b: call((n, a, b, c), (n, h, w, c)),
    "ResizeNearestNeighborGrad": lambda n, h, w, c, a, b: call((n, a, b, c), [h, w]),
    "ScaleAndTranslate": lambda n, h, w, c, a: call((n, h, w, c), [a, a], [1.0, 1.0], [0.0, 0.0]),
    "CropAndResize": lambda rng, n, h, w, c, k, a: call((n, h, w, c), _boxes(k), indices(rng, (k,), n), [a, 2]),
    "ExtractGlimpse ExtractGlimpseV2": lambda n, h, w, c, a: call((n, h, w, c), [a, 2], (n, 2)),
    "ImageProjectiveTransformV2": lambda rng, n, h, w, c, a: call(
        (n, h, w, c), (rng.choice((1, n)), 8), [a, 2], interpolation="BILINEAR"
    ),
    "ImageProjectiveTransformV3": lambda n, h, w, c, a: call((n, h, w, c), (n, 8), [a, 2], (), interpolation="NEAREST"),
    "RGBToHSV HSVToRGB": lambda shape: call((*shape, 3)),
    "AdjustHue AdjustSaturation AdjustContrastv2": lambda batch, h, w: call((*batch, h, w, 3), ()),
    "DrawBoundingBoxes": lambda n, h, w, k: call((n, h, w, 3), _boxes(n, k)),
    "DrawBoundingBoxesV2": lambda n, h, w, k: call((n, h, w, 3), _boxes(n, k), (2, 4)),
    "SampleDistortedBoundingBoxV2": lambda h, k: call([h + 8, 9, 3], _boxes(1, k), 0.1),
    "NonMaxSuppression": lambda n, k: call(_boxes(n), (n,), k),
    "NonMaxSuppressionV2": lambda n, k: call(_boxes(n), (n,), k, 0.5),
    "NonMaxSuppressionV3 NonMaxSuppressionV4": lambda n, k: call(_boxes(n), (n,), k, 0.5, 0.0),
    "NonMaxSuppressionV5": lambda n, k: call(_boxes(n), (n,), k, 0.5, 0.0, 0.0),
    "NonMaxSuppressionWithOverlaps": lambda n, k: call((n, n), (n,), k, 0.5, 0.0),
    "CombinedNonMaxSuppression": lambda rng, b, n, c, k, total: call(
        _boxes(b, n, rng.choice((1, c))), (b, n, c), k, total, 0.5, 0.0
    ),
    "EncodeWav": lambda n, c: call((n, c), 16000),
    "DecodeWav": lambda rng, n, c: call(
        node("EncodeWav", (8, 2), 16000),
        desired_channels=rng.choice((-1, c)),
        desired_samples=rng.choice((-1, n)),
    ),
    "AudioSpectrogram": lambda n, c, w, k: call((4 * n, c), window_size=w + 1, stride=k),
    "Mfcc": lambda n, c, k: call(_spectrogram(n, c), 16000, dct_coefficient_count=k),
    "SampleDistortedBoundingBox": lambda h, k: call([h + 8, 9, 3], _boxes(1, k)),
}
