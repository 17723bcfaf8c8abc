"""What the scripts that use the real onnx share."""

from pathlib import Path
from typing import Any

import onnx

BACKEND_DATA = Path(onnx.__file__).parent / "backend/test/data"

RENAMED = {
    "float": "float32",
    "double": "float64",
    "float8e4m3fn": "float8_e4m3fn",
    "float8e4m3fnuz": "float8_e4m3fnuz",
    "float8e5m2": "float8_e5m2",
    "float8e5m2fnuz": "float8_e5m2fnuz",
}


def dtype_name(number: int) -> str:
    """graphlint's name for a TensorProto.DataType."""
    if not 0 < number <= onnx.TensorProto.INT4:
        return "unknown"
    name: str = onnx.TensorProto.DataType.Name(number).lower()
    return RENAMED.get(name, name)


def stored_tensors(folder: Path, kind: str, declared: Any) -> dict[str, Any]:
    """A backend test's first "input" or "output" values, for those that are declared as tensors."""
    paths = [folder / f"test_data_set_0/{kind}_{index}.pb" for index in range(len(declared))]
    return {
        value.name: onnx.load_tensor(path)
        for value, path in zip(declared, paths, strict=True)
        if value.type.HasField("tensor_type") and path.exists()
    }
