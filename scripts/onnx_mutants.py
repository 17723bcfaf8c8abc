"""Seeded one-edit mutants of ONNX's backend tests, and what ONNX Runtime and onnx.checker say of them."""

import json
import os
import random
import resource
import signal
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

from onnxlib import dtype_name, stored_tensors

# Shapes, axes, indices and scales are constants in real exports, but inputs in the backend tests.
MAX_FROZEN_INTEGERS = 32
MAX_FROZEN_REALS = 5
# A mutant may ask for any amount of either.
MAX_SECONDS = 5
MAX_BYTES = 4 << 30
DTYPES = ["float32", "float64", "float16", "int64", "int32", "int16", "int8", "uint8", "uint32", "bool"]


@dataclass
class Case:
    """A model, and a value for each of its inputs. Those that are frozen become initializers."""

    model: Any
    values: dict[str, Any]
    frozen: set[str]

    def build(self) -> Any:
        model = onnx.ModelProto()
        model.CopyFrom(self.model)
        del model.graph.input[:]
        for name, value in self.values.items():
            if name in self.frozen:
                model.graph.initializer.append(numpy_helper.from_array(value, name))
            else:
                dtype = helper.np_dtype_to_tensor_dtype(value.dtype)
                model.graph.input.append(helper.make_tensor_value_info(name, dtype, value.shape))
        return model

    def feeds(self) -> dict[str, Any]:
        return {name: value for name, value in self.values.items() if name not in self.frozen}


def load_case(folder: Path) -> Case | None:
    """None unless all inputs are tensors. Declared output sizes are dropped, so that they give nothing away."""
    model = onnx.load(folder / "model.onnx")
    graph = model.graph
    if not graph.node or graph.initializer or not all(value.type.HasField("tensor_type") for value in graph.input):
        return None
    tensors = stored_tensors(folder, "input", graph.input)
    values = {name: numpy_helper.to_array(tensor).copy() for name, tensor in tensors.items()}
    frozen = {
        name
        for name, value in values.items()
        if value.size <= {"i": MAX_FROZEN_INTEGERS, "f": MAX_FROZEN_REALS}.get(value.dtype.kind, -1)
    }
    del graph.value_info[:]
    for output in graph.output:
        if output.type.HasField("tensor_type"):
            for dim in output.type.tensor_type.shape.dim:
                dim.Clear()
    model.ir_version = max(model.ir_version, 4)
    return Case(model, values, frozen)


def nearby(rng: random.Random, number: int) -> int:
    return rng.choice([number + 1, number - 1, number + 3, number * 2, -number, 0, -1, 7, -7])


def change_size(rng: random.Random, case: Case) -> None:
    name = rng.choice(list(case.values))
    shape = list(case.values[name].shape)
    axis = rng.choice(range(len(shape)))
    shape[axis] = max(1, rng.choice([shape[axis] + 1, shape[axis] - 1, shape[axis] * 2, 1]))
    case.values[name] = np.resize(case.values[name], shape)


def change_rank(rng: random.Random, case: Case) -> None:
    name = rng.choice(list(case.values))
    shape = list(case.values[name].shape)
    if shape and rng.random() < 0.5:
        del shape[rng.randrange(len(shape))]
    else:
        shape.insert(rng.randint(0, len(shape)), rng.choice([1, 2]))
    case.values[name] = np.resize(case.values[name], shape)


def change_one_dtype(rng: random.Random, case: Case) -> None:
    name = rng.choice(list(case.values))
    case.values[name] = case.values[name].astype(rng.choice(DTYPES))


def change_every_dtype(rng: random.Random, case: Case) -> None:
    old = rng.choice(list(case.values.values())).dtype
    new = np.dtype(rng.choice(DTYPES))
    case.values = {name: value.astype(new) if value.dtype == old else value for name, value in case.values.items()}
    for output in case.model.graph.output:
        if output.type.tensor_type.elem_type == helper.np_dtype_to_tensor_dtype(old):
            output.type.tensor_type.elem_type = helper.np_dtype_to_tensor_dtype(new)


def change_constant(rng: random.Random, case: Case) -> None:
    value = case.values[rng.choice(sorted(case.frozen))]
    index = rng.choice(range(value.size))
    value.flat[index] = nearby(rng, int(value.flat[index]))


def change_attribute(rng: random.Random, case: Case) -> None:
    node = rng.choice(case.model.graph.node)
    schema = onnx.defs.get_schema(node.op_type, case.model.opset_import[0].version)
    defaults = [
        spec.default_value
        for name, spec in sorted(schema.attributes.items())
        if spec.default_value.type and all(given.name != name for given in node.attribute)
    ]
    attribute = rng.choice([*node.attribute, *defaults])
    if attribute in defaults:
        node.attribute.append(attribute)
        attribute = node.attribute[-1]
    if attribute.type == attribute.INT:
        attribute.i = nearby(rng, attribute.i)
    elif attribute.type == attribute.STRING:
        attribute.s = rng.choice([attribute.s.swapcase(), attribute.s[:-1]])
    elif attribute.type == attribute.INTS and rng.random() < 0.3:
        attribute.ints[:] = rng.choice([attribute.ints[:-1], [*attribute.ints, 1]])
    else:
        index = rng.choice(range(len(attribute.ints)))
        attribute.ints[index] = nearby(rng, attribute.ints[index])


def drop_attribute(rng: random.Random, case: Case) -> None:
    attributes = rng.choice(case.model.graph.node).attribute
    del attributes[rng.choice(range(len(attributes)))]


def change_inputs(rng: random.Random, case: Case) -> None:
    inputs = rng.choice(case.model.graph.node).input
    inputs[:] = rng.choice([inputs[:-1], [*inputs, inputs[0]], rng.sample(list(inputs), len(inputs))])


def change_opset(rng: random.Random, case: Case) -> None:
    rng.choice([opset for opset in case.model.opset_import if not opset.domain]).version = rng.randint(7, 21)


MUTATIONS = [
    *[change_size, change_rank, change_constant, change_attribute] * 2,
    *[change_one_dtype, change_every_dtype, drop_attribute, change_inputs, change_opset],
]


def mutate(rng: random.Random, base: Case) -> tuple[str, Case] | None:
    """None where the edit that was drawn does not apply, or changes nothing."""
    model = onnx.ModelProto()
    model.CopyFrom(base.model)
    case = Case(model, {name: value.copy() for name, value in base.values.items()}, base.frozen)
    mutation = rng.choice(MUTATIONS)
    try:
        with np.errstate(all="ignore"):
            mutation(rng, case)
    except (IndexError, ValueError, OverflowError, onnx.defs.SchemaError):
        return None
    return None if case.build() == base.build() else (mutation.__name__, case)


def in_child(job: Callable[[], object]) -> dict[str, Any]:
    """{"result": ...} or {"error": message}; neither where the job crashed or ran out of time."""
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        signal.alarm(MAX_SECONDS)
        resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        try:
            answer = {"result": job()}
        except Exception as error:  # ONNX Runtime's errors have no common base.
            answer = {"error": str(error)}
        os.write(writer, json.dumps(answer).encode())
        os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        text = pipe.read()
    os.waitpid(child, 0)
    verdict: dict[str, Any] = json.loads(text or "{}")
    return verdict


def run(case: Case) -> dict[str, Any]:
    """The result is the dtype and shape of each output that is a tensor."""

    def job() -> object:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(case.build().SerializeToString(), options, ["CPUExecutionProvider"])
        outputs = zip(case.model.graph.output, session.run(None, case.feeds()), strict=True)
        return {
            output.name: [dtype_name(output.type.tensor_type.elem_type), value.shape]
            for output, value in outputs
            if output.type.HasField("tensor_type") and value is not None
        }

    return in_child(job)


def check(case: Case) -> dict[str, Any]:
    return in_child(lambda: onnx.checker.check_model(case.build(), full_check=True))
