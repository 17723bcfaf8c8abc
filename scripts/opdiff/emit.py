"""A graph as a GraphDef, and as text."""

import struct
from dataclasses import dataclass, field
from typing import Any

from opdiff import wire
from opdiff.graphs import Call, Leaf, Shape, Source, Typing, calls_of, leaves_of
from opdiff.signatures import DTYPES

PRODUCER_VERSION = 2129  # TensorFlow 2.19.1's
_PACKING = dict(
    zip(
        "float32 float64 float16 int8 int16 int32 int64 uint8 uint16 uint32 uint64 bool".split(),
        "fdebhiqBHIQ?",
        strict=True,
    )
)


def _number(value: Any) -> Any:
    return 1 if isinstance(value, str | bytes) else value


def _pack(dtype: str, value: Any) -> bytes:
    if dtype == "bfloat16":
        return struct.pack("<f", value)[2:]
    if dtype.startswith("complex"):
        return struct.pack("<ff" if dtype == "complex64" else "<dd", value, 0)
    code = _PACKING[dtype.removeprefix("q")]
    if code in "fde?":
        return struct.pack("<" + code, value)
    size = struct.calcsize(code)
    return int.to_bytes(int(value) % 256**size, size, "little")


def _shape_proto(shape: Shape | None) -> bytes:
    if shape is None:
        return wire.field(3, True)
    return wire.field(2, *(wire.field(1, size) for size in shape))


def tensor_proto(leaf: Leaf) -> bytes:
    head = wire.field(1, DTYPES.index(leaf.dtype)) + wire.field(2, _shape_proto(leaf.shape))
    if leaf.dtype == "string":
        texts = (v if isinstance(v, bytes) else str(v) for v in leaf.elements())
        return head + wire.field(8, *texts)
    elements = leaf.elements()
    packed = {value: _pack(leaf.dtype, _number(value)) for value in set(elements)}
    return head + wire.field(4, b"".join(packed[value] for value in elements))


def _attribute_proto(kind: str, value: Any) -> bytes:
    if kind.startswith("list("):
        return wire.field(1, b"".join(_attribute_proto(kind[5:-1], item) for item in value))
    match kind:
        case "string":
            return wire.field(2, value)
        case "int":
            return wire.field(3, int(value))
        case "float":
            return wire.field(4, float(value))
        case "bool":
            return wire.field(5, bool(value))
        case "type":
            return wire.field(6, DTYPES.index(value))
        case "shape":
            return wire.field(7, _shape_proto(value))
    return wire.field(8, tensor_proto(value))


@dataclass
class Graph:
    """What both sides are given, and what the oracle needs to run it."""

    graph_def: bytes
    # Whether static inference, which an import makes, comes before the run.
    imported: bool
    feeds: dict[str, bytes] = field(default_factory=dict)
    fetches: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)


def _node_proto(name: str, op: str, inputs: list[str], attributes: dict[str, bytes]) -> bytes:
    node = wire.field(1, name) + wire.field(2, op) + wire.field(3, *inputs)
    entries = (wire.field(1, key) + wire.field(2, value) for key, value in attributes.items())
    return node + wire.field(4, "/device:CPU:0") + wire.field(5, *entries)


def _function_proto(arguments: dict[str, str], nodes: dict[str, bytes], results: dict[str, str]) -> bytes:
    """The FunctionDef "body". All of its nodes must run. Arguments and results map to dtypes."""

    def declared(name: str, dtype: str) -> bytes:
        return wire.field(1, name) + wire.field(3, DTYPES.index(dtype))

    def entry(key: str, value: str) -> bytes:
        return wire.field(1, key) + wire.field(2, value)

    signature = wire.field(1, "body") + wire.field(2, *(declared(*a) for a in arguments.items()))
    signature += wire.field(3, *(declared(f"r{i}", t) for i, t in enumerate(results.values())))
    signature += wire.field(17, True) + wire.field(20, *nodes)
    returns = wire.field(4, *(entry(f"r{i}", result) for i, result in enumerate(results)))
    controls = wire.field(6, *(entry(name, name) for name in nodes))
    return wire.field(1, signature) + wire.field(3, *nodes.values()) + returns + controls


class _Emitter:
    def __init__(self, root: Call, typing: Typing, called: bool) -> None:
        self._typing, self._called = typing, called
        self._leaves, self._calls = leaves_of(root), calls_of(root)
        self._names: dict[Leaf | Call, str] = {leaf: f"x{i}" for i, leaf in enumerate(self._leaves)}
        self._names |= {call: f"n{i}" for i, call in enumerate(self._calls)}
        self._graph = Graph(graph_def=wire.field(4, wire.field(1, PRODUCER_VERSION)), imported=not called)

    def _node(self, name: str, op: str, inputs: list[str], values: dict[str, Any]) -> bytes:
        specs = self._typing.signatures[op].attributes
        attributes = {key: _attribute_proto(specs[key].kind, v) for key, v in values.items()}
        return _node_proto(name, op, inputs, attributes)

    def _leaf(self, leaf: Leaf) -> bytes:
        name = self._names[leaf]
        line = f"{name} = {leaf.dtype}{list(leaf.shape)}"
        if leaf.constant:
            self._graph.lines.append(f"{line} {leaf.elements()[:32]}")
            return self._node(name, "Const", [], {"dtype": leaf.dtype, "value": leaf})
        self._graph.feeds[name] = tensor_proto(leaf)
        hidden = leaf.declared() != leaf.shape
        self._graph.lines.append(f"{line} fed" + (f" into {leaf.declared()}" if hidden else ""))
        return self._node(name, "Placeholder", [], {"dtype": leaf.dtype, "shape": leaf.declared()})

    def _reference(self, source: Source) -> str:
        if isinstance(source, Leaf):
            return self._names[source]
        outputs = self._typing.outputs(source.call) if self._called else []
        port = outputs[source.index][0] if source.index < len(outputs) else source.index
        return f"{self._names[source.call]}:{port}"

    def _call(self, call: Call) -> bytes:
        inputs = [self._reference(source) for sources in call.inputs for source in sources]
        inputs += [f"^{self._names[other]}" for other in call.after]
        name, attributes = self._names[call], self._typing.attributes(call)
        self._graph.lines.append(f"{name} = {call.op}({', '.join(inputs)}) {attributes}")
        return self._node(name, call.op, inputs, attributes)

    def emit(self) -> Graph:
        graph = self._graph
        graph.graph_def += wire.field(1, *map(self._leaf, self._leaves))
        nodes = {self._names[call]: self._call(call) for call in self._calls}
        results = {
            self._reference(call[index]): dtype
            for call in self._calls
            for index, dtype in enumerate(self._typing.output_dtypes(call))
            if call.fetched and dtype not in ("resource", "variant")
        }
        graph.fetches = list(results)
        if self._called:
            arguments = {self._names[leaf]: leaf.dtype for leaf in self._leaves}
            function = _function_proto(arguments, nodes, results)
            graph.graph_def += wire.field(2, wire.field(1, function))
            graph.lines.append(f"call = all of that as a function, which gives {graph.fetches}")
            graph.fetches = [f"call:{index}" for index in range(len(results))]
            nodes = {"call": _node_proto("call", "body", list(arguments), {})}
        graph.graph_def += wire.field(1, *nodes.values())
        graph.targets = list(nodes)
        return graph


def emit(root: Call, typing: Typing, called: bool) -> Graph:
    """`called` leaves the verdict to the kernels, as a Run on fed shapes does: the ops go in a function, where
    graphlint makes none of the builder's checks, and TensorFlow runs the graph without importing it."""
    return _Emitter(root, typing, called).emit()
