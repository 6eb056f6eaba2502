"""The name and the type of a stored value."""

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Slot(Generic[T]):
    """The name under which one value is stored, with its type and what it is until it has been set."""

    name: str
    kind: Any = field(compare=False)
    default: T = field(compare=False)
    is_secret: bool = field(default=False, compare=False)  # Such a value is never written to the log.
