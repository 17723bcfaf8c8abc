"""Protobuf's wire format, as far as GraphDef and OpList need it."""

import struct
from collections import defaultdict


def _varint(value: int) -> bytes:
    value &= 2**64 - 1
    out = bytearray()
    while value > 0x7F:
        out.append(value & 0x7F | 0x80)
        value >>= 7
    out.append(value)
    return bytes(out)


def field(number: int, *values: float | str | bytes) -> bytes:
    """One field, repeated for each value."""
    out = b""
    for value in values:
        if isinstance(value, int):
            out += _varint(number << 3) + _varint(value)
        elif isinstance(value, float):
            out += _varint(number << 3 | 5) + struct.pack("<f", value)
        else:
            data = value.encode() if isinstance(value, str) else value
            out += _varint(number << 3 | 2) + _varint(len(data)) + data
    return out


def _read_varint(data: bytes, at: int) -> tuple[int, int]:
    value = shift = 0
    while True:
        byte = data[at]
        at += 1
        value |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            return value - (value >> 63 << 64), at


class Message:
    """A parsed message. The reader says what type each field has."""

    def __init__(self, data: bytes) -> None:
        self._fields: defaultdict[int, list[bytes]] = defaultdict(list)
        at = 0
        while at < len(data):
            key, start = _read_varint(data, at)
            if key & 7 == 0:
                _, at = _read_varint(data, start)
            elif key & 7 == 2:
                size, start = _read_varint(data, start)
                at = start + size
            else:
                at = start + (4 if key & 7 == 5 else 8)
            self._fields[key >> 3].append(data[start:at])

    def integers(self, number: int) -> list[int]:
        data, at, values = b"".join(self._fields[number]), 0, []
        while at < len(data):
            value, at = _read_varint(data, at)
            values.append(value)
        return values

    def reals(self, number: int) -> list[float]:
        return [value for (value,) in struct.iter_unpack("<f", b"".join(self._fields[number]))]

    def texts(self, number: int) -> list[str]:
        return [data.decode() for data in self._fields[number]]

    def text(self, number: int) -> str:
        return "".join(self.texts(number))

    def messages(self, number: int) -> list["Message"]:
        return [Message(data) for data in self._fields[number]]

    def message(self, number: int) -> "Message":
        return Message(b"".join(self._fields[number]))
