"""The ops' signatures, as TensorFlow itself declares them: never from graphlint's catalog."""

from dataclasses import dataclass
from typing import Any

from opdiff.wire import Message

# In the order of TensorFlow's DataType.
DTYPES = (
    "invalid float32 float64 int32 uint8 int16 int8 string complex64 int64 bool qint8 quint8 "
    "qint32 bfloat16 qint16 quint16 uint16 complex128 float16 resource variant uint32 uint64"
).split()


@dataclass(frozen=True)
class Argument:
    name: str
    dtype: str | None
    type_attr: str
    number_attr: str
    type_list_attr: str


@dataclass(frozen=True)
class Attribute:
    kind: str
    default: Any
    allowed: list[str]


@dataclass(frozen=True)
class Signature:
    inputs: list[Argument]
    outputs: list[Argument]
    attributes: dict[str, Attribute]


def _dtypes(numbers: list[int]) -> list[str]:
    return [DTYPES[number] for number in numbers if number < len(DTYPES)]


def _argument(message: Message) -> Argument:
    dtype = next(iter(_dtypes(message.integers(3))), None)
    return Argument(message.text(1), dtype, message.text(4), message.text(5), message.text(6))


def _values(message: Message) -> list[Any]:
    """AttrValue and its ListValue number their fields alike."""
    flags = [bool(flag) for flag in message.integers(5)]
    numbers = [*message.integers(3), *message.reals(4)]
    return [*message.texts(2), *numbers, *flags, *_dtypes(message.integers(6))]


def _attribute(message: Message) -> Attribute:
    kind, value = message.text(2), message.message(3)
    default: Any = next(iter(_values(value)), None)
    if value.messages(1):
        default = _values(value.message(1))
    return Attribute(kind, default, _values(message.message(7).message(1)))


def parse_op_list(data: bytes) -> dict[str, Signature]:
    return {
        op.text(1): Signature(
            [_argument(argument) for argument in op.messages(2)],
            [_argument(argument) for argument in op.messages(3)],
            {attribute.text(1): _attribute(attribute) for attribute in op.messages(4)},
        )
        for op in Message(data).messages(1)
    }
