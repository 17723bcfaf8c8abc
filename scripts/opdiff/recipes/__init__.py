"""One plausible use of each op, a family a file. opdiff.language says how to read them."""

import importlib
import pkgutil
from collections.abc import Callable

from opdiff.graphs import Call


def _load(family: str) -> dict[str, list[Callable[..., Call]]]:
    by_op: dict[str, list[Callable[..., Call]]] = {}
    for ops, recipe in importlib.import_module(f"{__name__}.{family}").RECIPES.items():
        for op in ops.split():
            by_op.setdefault(op, []).append(recipe)
    return by_op


FAMILIES = {module.name: _load(module.name) for module in pkgutil.iter_modules(__path__)}
_OPS = [op for ops in FAMILIES.values() for op in ops]
assert len(_OPS) == len(set(_OPS)), "a graph is named by its op, so an op belongs to one family"
