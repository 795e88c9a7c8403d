"""One canonical msgpack encoding, and readers that check a decoded value's shape.

Only arrays, unsigned integers, byte strings and text exist. A value is canonical if encoding it again
gives the same bytes, which rules out the eight longer ways to write a 1.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

import msgpack

from skull_p2p.errors import SkullError

MAX_INT = 2**63 - 1
MAX_ITEMS = 64
MAX_DEPTH = 8

T = TypeVar("T")
Reader = Callable[[object], T]


class Malformed(SkullError):
    """Bytes that are not what the format allows. They say nothing about who made them."""

    code = "malformed"


def pack(value: object) -> bytes:
    return msgpack.packb(value)


def unpack(data: bytes) -> object:
    """Decode a value of any shape."""
    value = _unpack_canonical(data)
    if not _is_plain(value):
        raise Malformed("it is not msgpack of the allowed kinds")
    return value


def _unpack_canonical(data: bytes) -> object:
    """The result may hold any msgpack kind, until a reader or `_is_plain` has been over it."""
    try:
        value = msgpack.unpackb(data, use_list=False, max_array_len=MAX_ITEMS, max_map_len=0, max_ext_len=0)
        canonical = pack(value) == data
    except (ValueError, TypeError, RecursionError) as error:
        raise Malformed("it is not msgpack of the allowed kinds") from error
    if not canonical:
        raise Malformed("it is not in the canonical encoding")
    return value


def _is_plain(value: object, depth: int = 0) -> bool:
    if type(value) is tuple:
        return depth < MAX_DEPTH and all(_is_plain(item, depth + 1) for item in value)
    # `True == 1`, so isinstance would not do.
    return type(value) in (bytes, str) or (type(value) is int and 0 <= value <= MAX_INT)


def integer(low: int = 0, high: int = MAX_INT) -> Reader[int]:
    def read(value: object) -> int:
        if type(value) is not int or not low <= value <= high:
            raise Malformed(f"expected an integer from {low} to {high}")
        return value

    return read


def binary(low: int, high: int | None = None) -> Reader[bytes]:
    def read(value: object) -> bytes:
        if type(value) is not bytes or not low <= len(value) <= (high or low):
            raise Malformed("expected a byte string of another length")
        return value

    return read


def text(most_bytes: int, least_bytes: int = 0) -> Reader[str]:
    def read(value: object) -> str:
        if type(value) is not str or not least_bytes <= len(value.encode()) <= most_bytes:
            raise Malformed(f"expected text of {least_bytes} to {most_bytes} bytes")
        return value

    return read


def array(item: Reader[T], most: int = MAX_ITEMS) -> Reader[tuple[T, ...]]:
    def read(value: object) -> tuple[T, ...]:
        if type(value) is not tuple or len(value) > most:
            raise Malformed(f"expected an array of at most {most} items")
        return tuple(map(item, value))

    return read


def fields(build: Callable[..., T], *readers: Reader[Any]) -> Reader[T]:
    """Read an array with one item for each reader, and pass the items to `build`."""

    def read(value: object) -> T:
        if type(value) is not tuple or len(value) != len(readers):
            raise Malformed(f"expected an array of {len(readers)} items")
        return build(*[reader(item) for reader, item in zip(readers, value, strict=True)])

    return read


class Flat(Protocol):
    def __iter__(self) -> Any: ...


class Shape(NamedTuple):
    """One kind of tagged array: the named tuple that holds it, and a reader for each field."""

    kind: type[Any]
    readers: tuple[Reader[Any], ...]


def shape(kind: type[Any], *readers: Reader[Any]) -> Shape:
    return Shape(kind, readers)


class Codec:
    """A family of named tuples, each encoded as `[tag, field, ...]`."""

    def __init__(self, shapes: Mapping[str, Shape]) -> None:
        self.shapes = shapes
        self._tags = {each.kind: tag for tag, each in shapes.items()}
        self._readers = {tag: fields(each.kind, *each.readers) for tag, each in shapes.items()}

    def encode(self, item: Flat) -> bytes:
        return pack([self._tags[type(item)], *item])

    def decode(self, data: bytes) -> Any:
        value = _unpack_canonical(data)
        if type(value) is not tuple or not value or type(value[0]) is not str:
            raise Malformed("expected an array that starts with a tag")
        if value[0] not in self._readers:
            raise Malformed("its tag is unknown")
        return self._readers[value[0]](value[1:])


FLAG = integer(0, 1)
BYTES16 = binary(16)
BYTES32 = binary(32)
SIGNATURE = binary(64)
