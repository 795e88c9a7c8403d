"""A frozen dataclass that is quick to define, for the hundred kinds of notice, command and effect.

`dataclass(frozen=True)` compiles six methods for each class, which slows every start of the program. A `Value`
compiles only `__init__`, and shares the rest. It is mypy that keeps it frozen.
"""

from dataclasses import Field, dataclass, field, fields
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value:
    """Equal to another of its own class with the same fields."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def __init_subclass__(cls) -> None:
        dataclass(cls, eq=False, repr=False)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash((type(self), *self.__dict__.values()))

    def __repr__(self) -> str:
        shown = [f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr]
        return f"{type(self).__name__}({', '.join(shown)})"
