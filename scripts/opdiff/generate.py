"""Draws a graph from a recipe: gives it dtypes, lengthens it to a chain, and spoils one thing."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from opdiff.emit import Graph, emit
from opdiff.graphs import Call, Leaf, Source, Typing, calls_of, leaves_of
from opdiff.language import many, node, source, typed
from opdiff.mutate import COMMON_DTYPES, mutate
from opdiff.signatures import Attribute

CHAINED_SHARE = 0.3
MUTATED_SHARE = 0.65
VEILED_SHARE = 0.15
_RANKS = {"shape": (0, 3), "other": (0, 3), "solid": (1, 4), "batch": (0, 2)}
_PREFERRED_DTYPES = ("float32", "complex64", "quint8", "int32", "string", "qint32")
# The rank of what these give is in the data.
_RANK_IN_DATA = ("DecodeImage", "ParseTensor", "Merge", "RefMerge", "DeserializeManySparse")


@dataclass
class Sample:
    op: str
    serial: int
    graph: Graph
    mutation: str
    # Part of it is hidden from the graph. It tests that we assume nothing; its refusal tests nothing.
    veiled: bool

    @property
    def name(self) -> str:
        return f"{self.op}-{self.serial}"


def _parameter(name: str, rng: Random) -> Any:
    if name == "rng":
        return rng
    if name in _RANKS:
        return tuple(rng.randint(1, 4) for _ in range(rng.randint(*_RANKS[name])))
    return rng.randint(1, 4)


def _is_index_type(attribute: Attribute) -> bool:
    return "int64" in attribute.allowed and all("int" in dtype for dtype in attribute.allowed)


class _Completer:
    """Draws the dtypes and flags that a recipe leaves open."""

    def __init__(self, typing: Typing, rng: Random, op: str) -> None:
        self._typing, self._rng = typing, rng
        types = (a for a in typing.signatures[op].attributes.values() if a.kind == "type")
        choices = next((a.allowed for a in types if not _is_index_type(a)), []) or COMMON_DTYPES
        choices = [dtype for dtype in choices if dtype not in ("resource", "variant")]
        # One dtype runs through the graph, so that a variable suits the op that updates it.
        self._dtype = rng.choice(choices) if rng.random() < 0.25 else self._preferred(choices)

    @staticmethod
    def _preferred(choices: list[str]) -> str:
        return next((dtype for dtype in _PREFERRED_DTYPES if dtype in choices), choices[0])

    def _draw_dtype(self, attribute: Attribute) -> str:
        if _is_index_type(attribute):
            return self._rng.choice([d for d in ("int32", "int64") if d in attribute.allowed])
        if not attribute.allowed or self._dtype in attribute.allowed:
            return self._dtype
        return str(attribute.default or self._preferred(attribute.allowed))

    def complete(self, call: Call) -> None:
        attributes = self._typing.signatures[call.op].attributes
        dtypes: dict[str, str] = {}
        for argument, sources in self._typing.arguments(call):
            for dtype in filter(None, map(self._typing.dtype, sources)):
                dtypes.setdefault(argument.type_attr, dtype)
        for argument, sources in self._typing.arguments(call):
            if name := argument.type_attr:
                given = call.attributes.pop(name, None) if sources else None
                dtypes.setdefault(name, given or self._draw_dtype(attributes[name]))
            for leaf in sources:
                if isinstance(leaf, Leaf) and not leaf.dtype:
                    leaf.dtype = argument.dtype or (dtypes[name] if name else self._dtype)
        for name in sorted(attributes.keys() - self._typing.attributes(call).keys()):
            attribute = attributes[name]
            if attribute.default is not None and self._rng.random() > 0.25:
                continue
            if attribute.kind == "type":
                call.attributes[name] = self._draw_dtype(attribute)
            elif attribute.kind == "bool":
                call.attributes[name] = self._rng.random() < 0.5
            elif attribute.kind == "string" and attribute.allowed:
                call.attributes[name] = self._rng.choice(attribute.allowed)


def _computed(leaf: Leaf, rng: Random) -> Source:
    """The same tensor, as programs work it out."""
    values, dtype = leaf.elements(), leaf.dtype
    ways = [
        node("Identity", leaf),
        node("Squeeze", node("ExpandDims", leaf, typed("int32", 0)), squeeze_dims=[0]),
    ]
    are_integers = dtype in ("int32", "int64") and all(isinstance(value, int) for value in values)
    if leaf.constant and are_integers and len(leaf.shape) == 1 and values:
        parts = many(typed(dtype, values[:1]), typed(dtype, values[1:]))
        ways += [
            node("Pack", many(*(typed(dtype, value) for value in values))),
            node("ConcatV2", parts, typed("int32", 0)),
            node("Sub", typed(dtype, [value + 1 for value in values]), typed(dtype, 1)),
        ]
        if min(values) >= 0 and math.prod(values) < 1000:
            ways += [node("Shape", typed("float32", tuple(values)), out_type=dtype)] * 2
    return source(rng.choice(ways))


def _chain(root: Call, typing: Typing, rng: Random) -> Call:
    for call in calls_of(root):
        for sources in call.inputs:
            for i, item in enumerate(sources):
                if isinstance(item, Leaf) and rng.random() < 0.5:
                    sources[i] = _computed(item, rng)
    dtypes = typing.output_dtypes(root)
    if not dtypes or not root.fetched or root.op in _RANK_IN_DATA:
        return root
    index = rng.randrange(len(dtypes))
    if dtypes[index] in ("resource", "variant"):
        return root
    followers = [
        node("ExpandDims", root[index], typed("int32", rng.randint(-2, 1))),
        node("Reshape", root[index], typed("int32", [-1])),
        node("Shape", root[index]),
    ]
    return rng.choice(followers)


def _veil(root: Call, rng: Random) -> None:
    for leaf in leaves_of(root):
        if rng.random() < 0.4:
            continue
        leaf.constant = False
        leaf.hidden_rank = rng.random() < 0.25
        leaf.hidden_axes = frozenset(i for i in range(len(leaf.shape)) if rng.random() < 0.4)


def draw(op: str, serial: int, recipe: Callable[..., Call], typing: Typing, seed: str, called: bool) -> Sample:
    """The same op, serial and seed give the same graph, whatever else is drawn."""
    rng = Random(f"{seed}/{op}/{serial}")
    root = recipe(*(_parameter(name, rng) for name in inspect.signature(recipe).parameters))
    completer = _Completer(typing, rng, op)
    subjects = calls_of(root)
    for call in subjects:
        call.op = call.op or op
        completer.complete(call)
    subjects = [call for call in subjects if call.op == op]
    mutation = mutate(root, subjects, typing, rng) if rng.random() < MUTATED_SHARE else "none"
    if rng.random() < CHAINED_SHARE:
        root = _chain(root, typing, rng)
    veiled = rng.random() < VEILED_SHARE
    if veiled:
        _veil(root, rng)
    return Sample(op, serial, emit(root, typing, called), mutation, veiled)
