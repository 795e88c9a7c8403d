"""A frozen dataclass that is quick to define, for the hundred kinds of notice, command and effect.

`dataclass(frozen=True)` compiles six methods for each class, which came to a quarter of the program's start. A `Value`
compiles only `__init__`, and shares the rest. It is mypy that keeps it frozen.
"""

from dataclasses import Field, dataclass, field, fields
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value:
    """Equal to another of its own class with the same fields."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    _compared: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls) -> None:
        dataclass(cls, eq=False, repr=False)
        cls._compared = tuple(each.name for each in fields(cls) if each.compare)

    def _key(self) -> tuple[object, ...]:
        return type(self), *[getattr(self, name) for name in self._compared]

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Value) and type(other) is type(self) and self._key() == other._key()
        )

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        shown = [f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr]
        return f"{type(self).__name__}({', '.join(shown)})"
