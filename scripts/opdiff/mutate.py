"""The slips that a programmer makes. They know no op, so they cannot favour what we catch."""

from random import Random
from typing import Any

from opdiff.graphs import Call, Leaf, Shape, Typing, leaves_of
from opdiff.signatures import Attribute

COMMON_DTYPES = "float32 float64 float16 int32 int64 uint8 int8 bool string complex64".split()


def _other_integer(value: int, rng: Random) -> int:
    choices = (value + 1, value + 1, value - 1, value + 3, 2 * value, -value - 1, -1, 0, 1)
    return rng.choice([choice for choice in choices if choice != value])


def _other_rank(shape: Shape, rng: Random) -> Shape:
    at = rng.randint(0, len(shape))
    choices = [(*shape[:at], size, *shape[at:]) for size in (1, 2)]
    if shape:
        at = rng.randrange(len(shape))
        choices += [(*shape[:at], *shape[at + 1 :])] * 2 + [()]
    return rng.choice(choices)


def _other_size(shape: Shape, rng: Random) -> Shape:
    at = rng.randrange(len(shape))
    size = shape[at]
    choices = (size + 1, size + 1, size + 2, 2 * size, max(size - 1, 1), 1, 0)
    return (*shape[:at], rng.choice([c for c in choices if c != size]), *shape[at + 1 :])


def _other_value(kind: str, value: Any, allowed: list[str], rng: Random) -> Any:
    if kind.startswith("list("):
        items, kind = list(value or []), kind[5:-1]
        if items and rng.random() < 0.7:
            at = rng.randrange(len(items))
            items[at] = _other_value(kind, items[at], allowed, rng)
            return items
        longer = [*items, items[-1] if items else _other_value(kind, None, allowed, rng)]
        return rng.choice((items[:-1], longer)) if items else longer
    match kind:
        case "int":
            return _other_integer(value or 0, rng)
        case "float":
            return rng.choice((-1.0, 0.0, 0.5, 2.0, 100.0))
        case "bool":
            return not value
        case "type":
            return rng.choice(COMMON_DTYPES)
        case "shape":
            shape = value or ()
            return (_other_size if shape and rng.random() < 0.6 else _other_rank)(shape, rng)
    text = value or ""
    at = rng.randint(0, len(text))
    return rng.choice((*allowed, text.swapcase(), text[:at] + text[at + 1 :], text + "x"))


def _change_shape(leaves: list[Leaf], kind: str, rng: Random) -> None:
    leaf = rng.choice(leaves)
    shape = (_other_rank if kind == "rank" else _other_size)(leaf.shape, rng)
    for other in [o for o in leaves if o.shape == leaf.shape] if rng.random() < 0.2 else [leaf]:
        other.shape = shape


def _change_dtype(leaves: list[Leaf], rng: Random) -> None:
    leaf = rng.choice(leaves)
    dtype = rng.choice([dtype for dtype in COMMON_DTYPES if dtype != leaf.dtype])
    for other in [o for o in leaves if o.dtype == leaf.dtype] if rng.random() < 0.4 else [leaf]:
        other.dtype = dtype


def _change_constant(leaf: Leaf, rng: Random) -> None:
    leaf.values = leaf.elements()
    at = rng.randrange(len(leaf.values))
    value = leaf.values[at]
    leaf.values[at] = _other_value(type(value).__name__, value, [], rng)


def _change_count(call: Call, rng: Random) -> None:
    sources = rng.choice([sources for sources in call.inputs if sources])
    if rng.random() < 0.5:
        sources.pop()
    else:
        sources.append(sources[-1])


def _open_attributes(call: Call, typing: Typing) -> dict[str, Attribute]:
    """Those that the program chooses, rather than the inputs."""
    derived = typing.attributes(call).keys() - call.attributes.keys()
    return {
        name: attribute
        for name, attribute in typing.signatures[call.op].attributes.items()
        if name not in derived and attribute.kind != "tensor"
    }


def mutate(root: Call, subjects: list[Call], typing: Typing, rng: Random) -> str:
    """Changes one thing, and says of what kind it was."""
    call = rng.choice(subjects)
    leaves = leaves_of(root)
    ranked = [leaf for leaf in leaves if leaf.shape]
    constants = [
        leaf for leaf in leaves if leaf.constant and leaf.elements() and not isinstance(leaf.elements()[0], bytes)
    ]
    attributes = _open_attributes(call, typing)
    weights = {
        "rank": 6 * bool(leaves),
        "size": 7 * bool(ranked),
        "dtype": 3 * bool(leaves),
        "constant": 6 * bool(constants),
        "attribute": 5 * bool(attributes),
        "count": 1 * any(call.inputs),
    }
    if not any(weights.values()):
        return "none"
    [kind] = rng.choices(list(weights), list(weights.values()))
    if kind in ("rank", "size"):
        _change_shape(leaves if kind == "rank" else ranked, kind, rng)
    elif kind == "dtype":
        _change_dtype(leaves, rng)
    elif kind == "constant":
        _change_constant(rng.choice(constants), rng)
    elif kind == "count":
        _change_count(call, rng)
    else:
        name, attribute = rng.choice(list(attributes.items()))
        value = call.attributes.get(name, attribute.default)
        call.attributes[name] = _other_value(attribute.kind, value, attribute.allowed, rng)
    return kind
