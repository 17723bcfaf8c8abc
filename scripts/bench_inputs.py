"""Seeded inputs for scripts/bench: C++ projects, and models written straight in protobuf's wire format."""

import json
import random
import struct
from pathlib import Path

STANDARD = ["algorithm", "array", "chrono", "cmath", "functional", "iostream", "map", "memory", "sstream", "thread"]
EXTRA = [
    "tensorflow/cc/framework/gradients.h",
    "tensorflow/core/framework/graph.pb.h",
    "tensorflow/core/framework/tensor_shape.h",
    "tensorflow/core/lib/io/path.h",
    "tensorflow/core/lib/strings/str_util.h",
    "tensorflow/core/platform/errors.h",
    "tensorflow/core/platform/logging.h",
    "tensorflow/core/util/command_line_flags.h",
]
CLIENT = "tensorflow/cc/client/client_session.h"
ALL_OPS = [CLIENT, "tensorflow/cc/ops/standard_ops.h"]
SOME_OPS = [CLIENT, *(f"tensorflow/cc/ops/{family}_ops.h" for family in ("array", "math", "nn"))]
SOME_OPS += ["tensorflow/cc/ops/const_op.h"]
SESSION = ["tensorflow/core/public/session.h", "tensorflow/core/platform/env.h"]
SAVED_MODEL = ["tensorflow/cc/saved_model/loader.h"]

BUILDER = """
class Network {{
 public:
  explicit Network(const std::vector<int>& widths) : scope_(Scope::NewRootScope()) {{
    input_ = ops::Placeholder(scope_, DT_FLOAT);
    output_ = input_;
    for (size_t i = 1; i < widths.size(); ++i) output_ = Dense(output_, widths[i - 1], widths[i]);
  }}
  int Run(const Tensor& batch) {{
    ClientSession session(scope_);
    std::vector<Tensor> outputs;
    for (int step = 0; step < {trips}; ++step) TF_CHECK_OK(session.Run({{{{input_, batch}}}}, {{output_}}, &outputs));
    return outputs[0].matrix<float>()(0, 0) > 0;
  }}

 private:
  Output Dense(Output x, int inputs, int units) {{
    auto weights = ops::Const(scope_, 0.5f, {{inputs, units}});
    auto bias = ops::Const(scope_, 0.1f, {{units}});
    return ops::Relu(scope_, ops::BiasAdd(scope_, ops::MatMul(scope_, x, weights), bias));
  }}
  Scope scope_;
  Output input_, output_;
}};

int Work() {{
  std::vector<int> widths = {{kFeatures}};
  for (int i = 0; i < {layers}; ++i) widths.push_back({width});
  return Network(widths).Run(Tensor(DT_FLOAT, {{kBatch, kFeatures + {error}}}));
}}
"""
LOADER = """
int Work() {{
  {load}
  Tensor batch(DT_FLOAT, {{kBatch, kFeatures}});
  for (int i = 0; i < kFeatures; ++i) batch.matrix<float>()(0, i) = {width};
  std::vector<Tensor> outputs;
  TF_CHECK_OK(session->Run({{{{"x", batch}}}}, {{"y"}}, {{}}, &outputs));
  return outputs[0].flat<float>()(0) > 0;
}}
"""
LOAD_GRAPH = """GraphDef graph;
  TF_CHECK_OK(ReadBinaryProto(Env::Default(), "models/frozen.pb", &graph));
  std::unique_ptr<Session> session(NewSession(SessionOptions()));
  TF_CHECK_OK(session->Create(graph));"""
LOAD_SAVED = """SavedModelBundle bundle;
  TF_CHECK_OK(LoadSavedModel(SessionOptions(), RunOptions(), "models/saved", {"serve"}, &bundle));
  Session* session = bundle.GetSession();"""
PLAIN_FUNCTION = """
int Count{name}(const std::vector<std::string>& words) {{
  std::map<std::string, int> counts;
  for (const std::string& word : words) counts[word] += {factor};
  Trace("counted");
  return static_cast<int>(counts.size());
}}
"""
# As in a tree that was never built: each source begins with this, and its generated header is missing.
UNBUILT_HEADER = """#pragma once
#define APP_VERSION 2
#include <memory>
#include "app/settings.pb.h"
struct Context {
  std::unique_ptr<Settings> settings;
};
"""
FEATURES = 16


def write(path: Path, content: str | bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def graph_source(index: int, trips: int = 3, layers: int = 4) -> str:
    """Seven in ten build a graph and three load one. Every tenth, from the first, has one fault."""
    chance = random.Random(index)
    needed = [ALL_OPS, SOME_OPS, SESSION, ALL_OPS, SAVED_MODEL, ALL_OPS, SOME_OPS, SESSION, ALL_OPS, ALL_OPS][
        index % 10
    ]
    includes = [f"<{name}>" for name in sorted(["vector", *chance.sample(STANDARD, 2)])]
    includes += [f'"{name}"' for name in sorted(needed + chance.sample(EXTRA, index % 3))]
    if CLIENT in needed:
        body = BUILDER.format(trips=trips, layers=layers, width=8 + index, error=int(index % 10 == 0))
    else:
        body = LOADER.format(load=LOAD_GRAPH if needed is SESSION else LOAD_SAVED, width=index)
    return (
        "".join(f"#include {name}\n" for name in [*includes, '"app/common.h"'])
        + f"\nnamespace {{\nusing namespace tensorflow;\n{body}}}  // namespace\n\n"
        + f'int Stage{index}() {{\n  Trace("stage");\n  return Work();\n}}\n'
    )


def unbuilt_source(index: int) -> str:
    return f'#include "app/context.h"\n{graph_source(index)}'


def plain_source(index: int) -> str:
    functions = "".join(PLAIN_FUNCTION.format(name=f"{index}_{n}", factor=n) for n in range(25))
    return f'#include <map>\n#include <string>\n#include <vector>\n\n#include "app/common.h"\n{functions}'


def project(root: Path, graph_sources: list[str], plain: int = 0, flags: list[str] | None = None) -> list[Path]:
    """Writes a project, with a compilation database if there are `flags`. Returns its sources."""
    write(root / ".graphlint.yaml", "")
    common = (
        f"#pragma once\nconstexpr int kBatch = 4;\nconstexpr int kFeatures = {FEATURES};\nvoid Trace(const char*);\n"
    )
    write(root / "include/app/common.h", common)
    write(root / "include/app/context.h", UNBUILT_HEADER)
    write(root / "models/frozen.pb", graph_def(3, FEATURES))
    write(root / "models/saved/saved_model.pb", saved_model(graph_def(3, FEATURES)))
    sources = [write(root / f"src/stage{n}.cc", text) for n, text in enumerate(graph_sources)]
    sources += [write(root / f"src/part{n // 30}/plain{n}.cc", plain_source(n)) for n in range(plain)]
    if flags is not None:
        command = ["clang++-22", "-std=c++17", "-Iinclude", *flags, "-c"]
        entries = [{"directory": str(root), "file": str(each), "arguments": [*command, str(each)]} for each in sources]
        write(root / "compile_commands.json", json.dumps(entries))
    return sources


def varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + varint(value >> 7)


def message(*fields: tuple[int, int | str | bytes]) -> bytes:
    parts = []
    for number, value in fields:
        if isinstance(value, int):
            parts += [varint(number << 3), varint(value % (1 << 64))]
        else:
            data = value.encode() if isinstance(value, str) else value
            parts += [varint(number << 3 | 2), varint(len(data)), data]
    return b"".join(parts)


def weights(width: int) -> bytes:
    return struct.pack("<f", 0.5) * (width * width)


def graph_def(layers: int, width: int) -> bytes:
    """x [?, width] through `layers` products to y: two nodes a layer."""
    float32 = message((6, 1))

    def shape(*sizes: int) -> bytes:
        return message(*((2, message((1, size))) for size in sizes))

    def node(name: str, op: str, *inputs: str, **attributes: bytes) -> tuple[int, bytes]:
        entries = ((5, message((1, key), (2, value))) for key, value in attributes.items())
        return 1, message((1, name), (2, op), *((3, each) for each in inputs), *entries)

    value = message((8, message((1, 1), (2, shape(width, width)), (4, weights(width)))))
    nodes = [node("x", "Placeholder", dtype=float32, shape=message((7, shape(-1, width))))]
    names = ["x", *(f"h{n}" for n in range(1, layers)), "y"]
    for n in range(layers):
        nodes.append(node(f"w{n}", "Const", dtype=float32, value=value))
        nodes.append(node(names[n + 1], "MatMul", names[n], f"w{n}", T=float32))
    return message(*nodes, (4, message((1, 1000))))


def graph_text(layers: int) -> str:
    dtype = 'attr {{ key: "{}" value {{ type: DT_FLOAT }} }}'.format
    nodes = [f'node {{ name: "h0" op: "Placeholder" {dtype("dtype")} }}\n']
    nodes += [f'node {{ name: "h{n + 1}" op: "Relu" input: "h{n}" {dtype("T")} }}\n' for n in range(2 * layers)]
    return "".join(nodes)


def meta_graph(graph: bytes) -> bytes:
    return message((1, message((4, "serve"))), (2, graph))


def saved_model(graph: bytes) -> bytes:
    return message((1, 1), (2, meta_graph(graph)))


def onnx_model(layers: int, width: int) -> bytes:
    def value(name: str) -> bytes:
        shape = message((1, message((2, "batch"))), (1, message((1, width))))
        return message((1, name), (2, message((1, message((1, 1), (2, shape))))))

    fields: list[tuple[int, int | str | bytes]] = [(2, "net"), (11, value("h0")), (12, value(f"h{layers}"))]
    for n in range(layers):
        fields.append((1, message((1, f"h{n}"), (1, f"w{n}"), (2, f"p{n}"), (4, "MatMul"))))
        fields.append((1, message((1, f"p{n}"), (2, f"h{n + 1}"), (4, "Relu"))))
        fields.append((5, message((1, width), (1, width), (2, 1), (8, f"w{n}"), (9, weights(width)))))
    return message((1, 8), (7, message(*fields)), (8, message((2, 17))))
