"""Writes src/graph/onnx.catalog: signatures from onnx, and CPU kernels from ONNX Runtime."""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import onnx
import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as runtime

from onnxlib import BACKEND_DATA, dtype_name

ROOT = Path(__file__).resolve().parent.parent
CATALOG = ROOT / "src/graph/onnx.catalog"
Json = dict[str, Any]
Kernel = dict[str, list[str]]

FIRST_OPSET = 7
OPEN_ENDED = 2**31 - 1
KINDS = {
    "INT": "int",
    "INTS": "list(int)",
    "FLOAT": "float",
    "FLOATS": "list(float)",
    "STRING": "string",
    "STRINGS": "list(string)",
    "TENSOR": "tensor",
    "SPARSE_TENSOR": "tensor",
    "GRAPH": "func",
    "TYPE_PROTO": "type",
}


def dtypes(types: list[str]) -> list[str]:
    """Our names for types such as "tensor(float)", less those that we have no name for."""
    numbers = [onnx.TensorProto.DataType.Value(t[7:-1].upper()) for t in types if t.startswith("tensor(")]
    names = [dtype_name(number) for number in sorted(numbers)]
    return [name for name in names if name != "unknown"] + ["variant"] * (len(numbers) < len(types))


def describe_argument(argument: Any, allowed: dict[str, list[str]]) -> Json:
    described: Json = {"name": argument.name}
    choices = allowed.get(argument.type_str) or dtypes([argument.type_str])
    if len(choices) == 1:
        described["dtype"] = choices[0]
    elif argument.is_homogeneous:
        described["type"] = argument.type_str
    if argument.option.name != "Single":
        described["arity"] = argument.option.name.lower()
    return described


def describe_attribute(attribute: Any) -> Json:
    described: Json = {"name": attribute.name, "kind": KINDS[attribute.type.name]}
    if attribute.default_value.type:
        value = onnx.helper.get_attribute_value(attribute.default_value)
        described["default"] = json.loads(json.dumps(value, default=bytes.decode))
    elif not attribute.required:
        described["optional"] = True
    return described


def cpu_kernels(schema: Any, definitions: list[Any], names: set[str]) -> list[Kernel]:
    """None for an op that is also a function: where no kernel fits, ONNX Runtime runs its body."""
    if schema.has_function or schema.has_context_dependent_function:
        return []
    since = schema.since_version
    kernels = [
        {name: dtypes(types) for name, types in sorted(definition.type_constraints.items()) if name in names}
        for definition in definitions
        for first, last in [definition.version_range]
        if first == since or first < since <= last < OPEN_ENDED
    ]
    if len(names) == 1 and kernels and all(kernels):
        return [{name: sorted({dtype for kernel in kernels for dtype in kernel[name]}) for name in names}]
    return sorted(kernels, key=str)


def conformance_uses() -> dict[str, list[dict[str, str]]]:
    """For each op, the dtypes that ONNX's own tests give to its type constraints."""
    uses: dict[str, list[dict[str, str]]] = defaultdict(list)
    for path in sorted(BACKEND_DATA.glob("*/*/model.onnx")):
        model = onnx.shape_inference.infer_shapes(onnx.load(path))
        graph = model.graph
        types = {
            value.name: value.type.tensor_type.elem_type for value in [*graph.input, *graph.value_info, *graph.output]
        }
        for node in graph.node:
            if node.domain:
                continue
            schema = onnx.defs.get_schema(node.op_type)
            pairs = [*zip(schema.inputs, node.input, strict=False), *zip(schema.outputs, node.output, strict=False)]
            use = {argument.type_str: dtype_name(types[name]) for argument, name in pairs if types.get(name)}
            if use not in uses[node.op_type] and "unknown" not in use.values():
                uses[node.op_type].append(use)
    return uses


def conformance_kernels(kernels: list[Kernel], uses: list[dict[str, str]], allowed: Kernel) -> list[Kernel]:
    """What a conforming runtime must have, and the CPU's kernels lack. It is no fault of a model."""

    def admits(kernel: Kernel, use: dict[str, str]) -> bool:
        return all(use[name] in kernel[name] for name in use.keys() & kernel.keys())

    return [
        {name: [dtype] for name, dtype in sorted(use.items()) if name in allowed}
        for use in uses
        if admits(allowed, use) and not any(admits(kernel, use) for kernel in kernels)
    ]


def describe_op(schema: Any, definitions: list[Any], uses: list[dict[str, str]]) -> Json:
    allowed = {c.type_param_str: dtypes(c.allowed_type_strs) for c in schema.type_constraints}
    inputs = [describe_argument(argument, allowed) for argument in schema.inputs]
    outputs = [describe_argument(argument, allowed) for argument in schema.outputs]
    names = {argument["type"] for argument in inputs + outputs if "type" in argument}
    allowed = {name: allowed[name] for name in sorted(names)}
    attributes = [describe_attribute(attribute) for _, attribute in sorted(schema.attributes.items())]
    attributes += [{"name": name, "kind": "type", "allowed": allowed[name], "optional": True} for name in allowed]
    described: Json = {"inputs": inputs, "outputs": outputs, "attributes": attributes}
    if kernels := cpu_kernels(schema, definitions, names):
        described["kernels"] = {"cpu": kernels}
        if others := conformance_kernels(kernels, uses, allowed):
            described["kernels"]["default"] = others
    if schema.deprecated:
        described["removed"] = schema.since_version
    return described


def versions(schemas: list[Any]) -> Iterator[Any]:
    """Oldest first, from the one that is current in the first opset that we read."""
    schemas = sorted(schemas, key=lambda schema: schema.since_version)
    for schema, newer in zip(schemas, [*schemas[1:], None], strict=True):
        if newer is None or newer.since_version > FIRST_OPSET:
            yield schema


def make_catalog() -> str:
    schemas = defaultdict(list)
    for schema in onnx.defs.get_all_schemas_with_history():
        if not schema.domain:
            schemas[schema.name].append(schema)
    definitions = defaultdict(list)
    for definition in runtime.get_all_opkernel_def():
        if not definition.domain and definition.provider == "CPUExecutionProvider":
            definitions[definition.op_name].append(definition)
    runtime_since: dict[str, int] = {}
    for schema in runtime.get_all_operator_schema():
        if not schema.domain:
            runtime_since[schema.name] = min(schema.since_version, runtime_since.get(schema.name, OPEN_ENDED))
    uses = conformance_uses()

    lines = [
        f"# Made by scripts/generate-onnx-catalog from onnx {onnx.__version__} and ONNX Runtime "
        f"{onnxruntime.__version__}. Do not edit.",
        "# Each op has a list of its versions, oldest first. A foreign one is ONNX Runtime's own.",
        f"opsets {FIRST_OPSET} {onnx.defs.onnx_opset_version()}",
    ]
    for name in sorted(schemas):
        first = min(schema.since_version for schema in schemas[name])
        listed = [{"since": runtime_since[name], "foreign": True}] if runtime_since.get(name, first) < first else []
        if name == "Constant":
            # ONNX Runtime makes it an initializer before it looks at any opset.
            schemas[name] = [onnx.defs.get_schema(name)]
        previous = None
        for schema in versions(schemas[name]):
            described = describe_op(schema, definitions[name], uses[name])
            if described != previous:
                listed.append({"since": first if previous is None else schema.since_version} | described)
            previous = described
        lines.append(f"versions {name} {json.dumps(listed, separators=(',', ':'))}")
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the catalog is stale")
    check = parser.parse_args().check
    text = make_catalog()
    if not check:
        CATALOG.write_text(text)
    elif text != CATALOG.read_text():
        sys.exit(f"{CATALOG.relative_to(ROOT)} is stale: run scripts/generate")


if __name__ == "__main__":
    main()
