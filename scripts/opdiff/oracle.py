"""Runs graphs on real TensorFlow, through its C API, and remembers its verdicts."""

import ctypes
import functools
import json
import os
import resource
import signal
import sqlite3
import zlib
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from ctypes import c_char_p, c_int, c_int64, c_size_t, c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from opdiff import wire
from opdiff.emit import Graph
from opdiff.signatures import DTYPES, Signature, parse_op_list

# The graphs are tiny: one that needs more than this has hung or run away.
CPU_SECONDS_PER_GRAPH = 3
WALL_SECONDS_PER_GRAPH = 120
MEMORY_BYTES = 8 << 30

# A ConfigProto: no thread pools, and no rewriting that could remove a faulty node.
_GRAPH_OPTIONS = wire.field(3, wire.field(3, -1)) + wire.field(10, wire.field(19, True))
_CONFIG = wire.field(2, 1) + wire.field(5, -1) + wire.field(10, _GRAPH_OPTIONS)


@dataclass
class Verdict:
    # "ran", or where it stopped: "import", "run" or "abort".
    outcome: str
    message: str
    # The dtype and shape of each fetch, by "node:index".
    outputs: dict[str, tuple[str, list[int]]]


class _Buffer(ctypes.Structure):
    _fields_ = (("data", c_void_p), ("length", c_size_t), ("deallocator", c_void_p))


class _RefusedError(Exception):
    pass


class _TensorFlow:
    def __init__(self, library: Path) -> None:
        # oneDNN swaps in other kernels on some processors only.
        os.environ.update(TF_CPP_MIN_LOG_LEVEL="3", TF_ENABLE_ONEDNN_OPTS="0")
        self._library = ctypes.CDLL(str(library))
        self._status = self._new("NewStatus")
        # This also completes the registry, once for all the children.
        buffer = _Buffer.from_address(self._new("GetAllOpList").value or 0)
        self.op_list = ctypes.string_at(buffer.data, buffer.length)

    def _call(self, name: str, *arguments: Any, result: Any = None) -> Any:
        function = getattr(self._library, "TF_" + name)
        function.restype = result
        return function(*arguments)

    def _new(self, name: str, *arguments: Any) -> c_void_p:
        return c_void_p(self._call(name, *arguments, result=c_void_p))

    def _checked(self, name: str, *arguments: Any) -> c_void_p:
        result = self._new(name, *arguments, self._status)
        if self._call("GetCode", self._status, result=c_int):
            message = self._call("Message", self._status, result=c_char_p)
            raise _RefusedError(message.decode(errors="replace")[:400])
        return result

    def run(self, graph: Graph) -> Verdict:
        with ExitStack() as cleanup:

            def owned(kind: str, handle: c_void_p) -> c_void_p:
                cleanup.callback(self._call, "Delete" + kind, handle, self._status)
                return handle

            def buffer(data: bytes) -> c_void_p:
                return owned("Buffer", self._new("NewBufferFromString", data, c_size_t(len(data))))

            def tensor(proto: bytes) -> c_void_p:
                empty = self._new("AllocateTensor", 1, (c_int64 * 1)(0), 1, c_size_t(0))
                self._checked("TensorFromProto", buffer(proto), empty)
                return owned("Tensor", empty)

            built = owned("Graph", self._new("NewGraph"))
            options = owned("ImportGraphDefOptions", self._new("NewImportGraphDefOptions"))
            try:
                if graph.imported:
                    self._checked("GraphImportGraphDef", built, buffer(graph.graph_def), options)
            except _RefusedError as refusal:
                return Verdict("import", str(refusal), {})

            options = owned("SessionOptions", self._new("NewSessionOptions"))
            self._checked("SetConfig", options, _CONFIG, c_size_t(len(_CONFIG)))
            values = [tensor(proto) for proto in graph.feeds.values()]
            try:
                # The C++ Session itself, which takes a GraphDef with no static inference.
                session = owned("DeprecatedSession", self._checked("NewDeprecatedSession", options))
                self._checked("ExtendGraph", session, graph.graph_def, c_size_t(len(graph.graph_def)))
                results = self._run_session(session, graph, values)
            except _RefusedError as refusal:
                return Verdict("run", str(refusal), {})
            outputs = {
                name: self._describe(owned("Tensor", c_void_p(result)))
                for name, result in zip(graph.fetches, results, strict=True)
            }
            return Verdict("ran", "", outputs)

    def _run_session(self, session: c_void_p, graph: Graph, values: list[c_void_p]) -> list[int]:
        def names(items: Collection[str]) -> Any:
            return (c_char_p * len(items))(*(item.encode() for item in items))

        results = (c_void_p * len(graph.fetches))()
        self._checked(
            "Run",
            *(session, None),
            *(names(graph.feeds), (c_void_p * len(values))(*values), len(values)),
            *(names(graph.fetches), results, len(results)),
            *(names(graph.targets), len(graph.targets), None),
        )
        return list(results)

    def _describe(self, tensor: c_void_p) -> tuple[str, list[int]]:
        rank = self._call("NumDims", tensor, result=c_int)
        shape = [self._call("Dim", tensor, axis, result=c_int64) for axis in range(rank)]
        return DTYPES[self._call("TensorType", tensor, result=c_int)], shape


class Oracle:
    """TensorFlow is loaded only for what the cache lacks."""

    def __init__(self, prefix: Path, cache: Path) -> None:
        self._library = (prefix / "lib" / "libtensorflow.so").resolve(strict=True)
        cache.mkdir(parents=True, exist_ok=True)
        self._cache = sqlite3.connect(cache / f"{self._library.name}.sqlite", timeout=600)
        self._cache.execute("create table if not exists facts (key primary key, value)")

    @functools.cached_property
    def _tensorflow(self) -> _TensorFlow:
        return _TensorFlow(self._library)

    def _recall(self, key: bytes) -> Any:
        row = self._cache.execute("select value from facts where key = ?", (key,)).fetchone()
        return row and row[0]

    def _remember(self, facts: dict[bytes, bytes]) -> None:
        with self._cache:
            self._cache.executemany("replace into facts values (?, ?)", facts.items())

    def signatures(self) -> dict[str, Signature]:
        if not self._recall(b"ops"):
            self._remember({b"ops": self._tensorflow.op_list})
        return parse_op_list(self._recall(b"ops"))

    def judge(self, graphs: list[Graph]) -> list[Verdict]:
        # Not a hash: hashlib would load the system's OpenSSL, which clashes with TensorFlow's.
        keys = [zlib.compress(b"".join((_CONFIG, bytes([g.imported]), g.graph_def, *g.feeds.values()))) for g in graphs]
        new = {key: g for key, g in zip(keys, graphs, strict=True) if not self._recall(key)}
        pending = list(new.values())
        verdicts: list[bytes] = []
        while len(verdicts) < len(pending):
            verdicts += self._run_in_child(pending[len(verdicts) :])
        self._remember(dict(zip(new, verdicts, strict=True)))
        return [Verdict(**json.loads(self._recall(key))) for key in keys]

    def _run_in_child(self, graphs: list[Graph]) -> Iterator[bytes]:
        """Verdicts in JSON, until a graph aborts. Only a process's first graph is blamed for it,
        since an earlier one may have damaged the heap."""
        tensorflow = self._tensorflow
        reading, writing = os.pipe()
        child = os.fork()
        if child == 0:
            _serve(tensorflow, graphs, writing)
        os.close(writing)
        with os.fdopen(reading, "rb") as pipe:
            lines = pipe.readlines()
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status > 0:
            raise RuntimeError(f"the oracle failed on\n{graphs[len(lines)].lines}")
        yield from lines
        if not lines:
            yield _to_json(Verdict("abort", signal.Signals(-status).name, {}))


def _to_json(verdict: Verdict) -> bytes:
    return json.dumps(vars(verdict)).encode() + b"\n"


def _serve(tensorflow: _TensorFlow, graphs: list[Graph], pipe: int) -> None:
    status = 1
    try:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        for stream in (1, 2):  # Print, and the last words of a kernel that aborts
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        for graph in graphs:
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_PER_GRAPH)
            signal.alarm(WALL_SECONDS_PER_GRAPH)
            os.write(pipe, _to_json(tensorflow.run(graph)))
        status = 0
    finally:
        os._exit(status)
