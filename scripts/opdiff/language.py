"""The words that recipes are written in.

A recipe is a function that gives one plausible use of an op. Its parameters are drawn by name:
`rng` is the generator, `shape` and `other` are shapes of rank 0 to 3, `solid` one of rank 1 to 4,
`batch` one of rank 0 to 2, and any other name is a size from 1 to 4.

As an input, a tuple is a fed tensor of that shape, and a number, a string or a list is a constant.
Dtypes follow from the op's signature, and flags that a recipe leaves out are drawn too.

What decides whether an op runs must be in the graph: indices, sizes and limits are constants, and
what is fed is harmless at any shape.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from opdiff.graphs import Call, Leaf, Output, Shape, Source

# Each key names the ops that share the recipe.
Recipes = dict[str, Callable[..., Call]]


@dataclass
class _Many:
    items: tuple[Any, ...]


def _flatten(value: Any) -> tuple[Shape, list[Any]]:
    if not isinstance(value, list | tuple):
        return (), [value]
    parts = [_flatten(item) for item in value]
    return (len(parts), *(parts[0][0] if parts else ())), [v for _, part in parts for v in part]


def source(value: Any) -> Source:
    if isinstance(value, Leaf | Output):
        return value
    if isinstance(value, Call):
        return value[0]
    if isinstance(value, tuple):
        return Leaf(value, constant=False)
    shape, values = _flatten(value)
    return Leaf(shape, constant=True, values=values)


def node(op: str, /, *inputs: Any, after: Call | None = None, **attributes: Any) -> Call:
    arguments = [value.items if isinstance(value, _Many) else (value,) for value in inputs]
    sources = [[source(item) for item in argument] for argument in arguments]
    return Call(op, sources, attributes, [after] if after else [])


def call(*inputs: Any, **attributes: Any) -> Call:
    """The op that the recipe is being drawn for."""
    return node("", *inputs, **attributes)


def many(*items: Any) -> _Many:
    """One argument that is a list of tensors."""
    return _Many(items)


def fed(shape: Shape, *values: Any) -> Leaf:
    return Leaf(shape, constant=False, values=list(values))


def constant(shape: Shape, *values: Any) -> Leaf:
    return Leaf(shape, constant=True, values=list(values))


def typed(dtype: str, value: Any) -> Leaf:
    leaf = source(value)
    assert isinstance(leaf, Leaf)
    leaf.dtype = dtype
    return leaf


def indices(rng: Random, shape: Shape, limit: int) -> Leaf:
    return constant(shape, *(rng.randrange(limit) for _ in range(16)))


def coordinates(rng: Random, shape: Shape, within: Shape) -> Leaf:
    """Rows of indices into `within`."""
    values = (rng.randrange(size) for _ in range(16) for size in within)
    return constant((*shape, len(within)), *values)


def axis(rng: Random, shape: Shape) -> int:
    return rng.randrange(-len(shape), len(shape))


def resized(shape: Shape, at: int, size: int) -> Shape:
    sizes = list(shape)
    sizes[at] = size
    return tuple(sizes)


def broadcastable(rng: Random, shape: Shape) -> Shape:
    return tuple(rng.choice((size, size, 1)) for size in shape[rng.randint(0, len(shape)) :])


def unfetched(made: Call) -> Call:
    made.fetched = False
    return made


def variable(shape: Shape) -> Call:
    """A reference variable, once it has been assigned."""
    return node("Assign", unfetched(node("VariableV2", shape=shape)), shape)


def handle(shape: Shape, name: str = "v") -> Call:
    """A resource variable, once it has been assigned."""
    resource = node("VarHandleOp", shape=shape, shared_name=name)
    return node("Identity", resource, after=node("AssignVariableOp", resource, shape))
