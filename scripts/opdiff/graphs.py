"""A graph as an expression of calls on leaves."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from opdiff.signatures import Argument, Signature

Shape = tuple[int, ...]


@dataclass(eq=False)
class Leaf:
    """A Const, or a Placeholder with what is fed to it."""

    shape: Shape
    constant: bool
    # Repeated to fill the shape. With none, values that no op objects to.
    values: list[Any] = field(default_factory=list)
    dtype: str = ""
    # What a Placeholder leaves undeclared.
    hidden_axes: frozenset[int] = frozenset()
    hidden_rank: bool = False

    def elements(self) -> list[Any]:
        count = math.prod(self.shape)
        if self.values:
            return [self.values[i % len(self.values)] for i in range(count)]
        if len(self.shape) < 2 or "float" not in self.dtype and "complex" not in self.dtype:
            return [1] * count
        rows, columns = self.shape[-2:]  # Positive definite, so that every solver takes it.
        return [1 if i // columns % rows == i % columns else 0.125 for i in range(count)]

    def declared(self) -> Shape | None:
        sizes = (-1 if i in self.hidden_axes else size for i, size in enumerate(self.shape))
        return None if self.hidden_rank else tuple(sizes)


@dataclass(eq=False)
class Call:
    """One node. Each of `inputs` is one argument of the op, which may be a list of tensors."""

    op: str
    inputs: list[list["Source"]]
    attributes: dict[str, Any]
    after: list["Call"] = field(default_factory=list)
    # False where an output may hold no value, as a Switch's or a new variable's.
    fetched: bool = True

    def __getitem__(self, index: int) -> "Output":
        return Output(self, index)


@dataclass(frozen=True)
class Output:
    call: Call
    index: int


Source = Leaf | Output


def calls_of(root: Call) -> list[Call]:
    """Every call once, each after those that it needs."""
    order: dict[Call, None] = {}

    def visit(call: Call) -> None:
        if call in order:
            return
        needed = [s.call for sources in call.inputs for s in sources if isinstance(s, Output)]
        for other in (*call.after, *needed):
            visit(other)
        order[call] = None

    visit(root)
    return list(order)


def leaves_of(root: Call) -> list[Leaf]:
    sources = (s for call in calls_of(root) for sources in call.inputs for s in sources)
    return list(dict.fromkeys(s for s in sources if isinstance(s, Leaf)))


class Typing:
    """Derives the attributes that inputs decide, as TensorFlow's NodeBuilder does."""

    def __init__(self, signatures: dict[str, Signature]) -> None:
        self.signatures = signatures

    def arguments(self, call: Call) -> Iterator[tuple[Argument, list[Source]]]:
        return zip(self.signatures[call.op].inputs, call.inputs, strict=False)

    def attributes(self, call: Call) -> dict[str, Any]:
        attributes = dict(call.attributes)
        for argument, sources in self.arguments(call):
            if argument.number_attr:
                attributes.setdefault(argument.number_attr, len(sources))
            if argument.type_list_attr:
                attributes.setdefault(argument.type_list_attr, [self.dtype(s) for s in sources])
            if argument.type_attr and sources:
                attributes.setdefault(argument.type_attr, self.dtype(sources[0]))
        return attributes

    def outputs(self, call: Call) -> list[tuple[str, str]]:
        """Each one's name within a function, "argument:index", and its dtype."""
        signature = self.signatures[call.op]
        values = {name: spec.default for name, spec in signature.attributes.items()}
        values |= self.attributes(call)
        outputs: list[tuple[str, str]] = []
        for output in signature.outputs:
            if output.type_list_attr:
                dtypes = values[output.type_list_attr] or []
            else:
                count = values[output.number_attr] if output.number_attr else 1
                dtypes = [output.dtype or values[output.type_attr] or "float32"] * (count or 0)
            outputs += [(f"{output.name}:{i}", dtype) for i, dtype in enumerate(dtypes)]
        return outputs

    def output_dtypes(self, call: Call) -> list[str]:
        return [dtype for _, dtype in self.outputs(call)]

    def dtype(self, source: Source) -> str:
        if isinstance(source, Leaf):
            return source.dtype
        dtypes = self.output_dtypes(source.call)
        return dtypes[source.index] if source.index < len(dtypes) else "float32"
