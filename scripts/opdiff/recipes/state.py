"""Variables, optimisers, queues, tables, lists and control flow."""

from random import Random
from typing import Any

from opdiff.graphs import Call, Shape
from opdiff.language import Recipes, call, coordinates, handle, indices, many, node, typed, unfetched, variable


def _optimiser(slots: int, rest: str) -> Any:
    """In `rest`, g is the gradient and s a scalar."""
    return lambda shape: call(*(variable(shape) for _ in range(slots)), *(shape if c == "g" else () for c in rest))


def _resource_optimiser(slots: int, rest: str) -> Any:
    return lambda shape: call(
        *(handle(shape, f"v{i}") for i in range(slots)), *(shape if c == "g" else () for c in rest)
    )


def _dequeue(shape: Shape, *count: int) -> Call:
    types = ["float32"]
    queue = node("FIFOQueueV2", component_types=types, shapes=[shape])
    fill = node("QueueEnqueueManyV2", queue, many(typed("float32", (16, *shape))))
    return call(queue, *count, component_types=types, after=node("QueueCloseV2", queue, after=fill))


def _find(shape: Shape, n: int) -> Call:
    table = node("HashTableV2", key_dtype="string", value_dtype="int64")
    fill = node("LookupTableImportV2", table, typed("string", (n,)), typed("int64", (n,)))
    return call(table, typed("string", shape), typed("int64", ()), after=fill)


def _switch(shape: Shape) -> Call:
    switch = unfetched(call(shape, ()))
    return node("Merge", many(switch[0], switch[1]))


def _list(n: int, shape: Shape) -> Call:
    return node("TensorListFromTensor", (n, *shape), list(shape))


def _stack(items: Call, shape: Shape) -> Call:
    return node("TensorListStack", items, list(shape))


def _array(n: int, shape: Shape) -> tuple[Call, Call]:
    """A full TensorArray's handle and flow."""
    array = node("TensorArrayV3", n, element_shape=shape)
    return array, node("TensorArrayScatterV3", array, list(range(n)), (n, *shape), array[1])


def _read(rng: Random, n: int, shape: Shape, index_shape: Shape) -> Call:
    array, flow = _array(n, shape)
    return call(array, indices(rng, index_shape, n), flow)


def _write(n: int, shape: Shape) -> Call:
    array = node("TensorArrayV3", n, element_shape=shape)
    return call(array, n - 1, shape, array[1])


_OPTIMISERS = {
    "GradientDescent": (1, "sg"),
    "Momentum": (2, "sgs"),
    "Adagrad": (2, "sg"),
    "Adadelta": (3, "sssg"),
    "Adam": (3, "ssssssg"),
    "RMSProp": (3, "ssssg"),
    "CenteredRMSProp": (4, "ssssg"),
    "AdaMax": (3, "sssssg"),
    "Ftrl": (3, "gssss"),
    "ProximalAdagrad": (2, "sssg"),
}

RECIPES: Recipes = {
    "Assign": lambda shape: call(unfetched(node("VariableV2", shape=shape)), shape),
    "AssignAdd AssignSub": lambda shape: call(variable(shape), shape),
    "ScatterUpdate ScatterAdd ScatterSub ScatterMul ScatterMax": lambda rng, batch, shape, n: call(
        variable((n, *shape)), indices(rng, batch, n), batch + shape
    ),
    "ReadVariableOp VariableShape VarIsInitializedOp": lambda shape: call(handle(shape)),
    "AssignVariableOp AssignAddVariableOp AssignSubVariableOp": lambda shape: call(handle(shape), shape),
    "ResourceGather": lambda rng, solid, batch: call(handle(solid), indices(rng, batch, solid[0])),
    "ResourceScatterAdd ResourceScatterUpdate ResourceScatterSub ResourceScatterMin": lambda rng, batch, shape, n: call(
        handle((n, *shape)), indices(rng, batch, n), batch + shape
    ),
    **{f"Apply{name}": _optimiser(*form) for name, form in _OPTIMISERS.items()},
    **{f"ResourceApply{name}": _resource_optimiser(*form) for name, form in _OPTIMISERS.items()},
    "QueueDequeueV2": lambda shape: _dequeue(shape),
    "QueueDequeueManyV2 QueueDequeueUpToV2": lambda shape, n: _dequeue(shape, n),
    "LookupTableFindV2": _find,
    "Switch": _switch,
    "TensorListFromTensor": lambda n, shape: _stack(call((n, *shape), list(shape)), shape),
    "TensorListReserve": lambda n, shape: _stack(call(list(shape), n), shape),
    "TensorListStack TensorListPopBack": lambda n, shape: call(_list(n, shape), list(shape)),
    "TensorListLength TensorListElementShape": lambda n, shape: call(_list(n, shape)),
    "TensorListGetItem": lambda n, shape: call(_list(n, shape), n - 1, list(shape)),
    "TensorListSetItem": lambda n, shape: _stack(call(_list(n, shape), n - 1, shape), shape),
    "TensorListPushBack": lambda n, shape: _stack(call(_list(n, shape), shape), shape),
    "TensorListGather": lambda rng, n, k, shape: call(_list(n, shape), indices(rng, (k,), n), list(shape)),
    "TensorArrayReadV3": lambda rng, n, shape: _read(rng, n, shape, ()),
    "TensorArrayGatherV3": lambda rng, n, shape: _read(rng, n, shape, (1,)),
    "TensorArrayWriteV3": _write,
    "TensorArraySizeV3": lambda n, shape: call(*_array(n, shape)),
    "ScatterNdAdd": lambda rng, batch, a, n: call(variable((a, *batch)), coordinates(rng, (n,), (a,)), (n, *batch)),
    "ResourceScatterNdUpdate": lambda rng, batch, a, n: call(
        handle((a, *batch)), coordinates(rng, (n,), (a,)), (n, *batch)
    ),
    "TensorListScatterV2": lambda n, shape: _stack(call((n, *shape), list(range(n)), list(shape), n), shape),
    "EmptyTensorList": lambda shape: _stack(node("TensorListPushBack", call(list(shape), -1), shape), shape),
}
