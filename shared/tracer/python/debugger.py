"""What the recorder needs from a debugger. use_gdb.py and use_lldb.py each provide it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import Callable, Iterator, NamedTuple


class Kind(Enum):
    SIGNED = auto()
    UNSIGNED = auto()
    BOOL = auto()
    CHAR = auto()
    FLOAT = auto()
    ENUM = auto()
    POINTER = auto()
    ARRAY = auto()
    STRUCT = auto()
    OTHER = auto()


class Field(NamedTuple):
    name: str  # empty for a base class
    offset: int
    type: Type


class Type(ABC):
    """A C++ type without const and typedefs. A debugger makes one object per type."""

    kind: Kind
    name: str
    size: int

    @abstractmethod
    def inner(self) -> Type | None:
        """What a pointer points at, an array's element, or a template's first argument."""

    @abstractmethod
    def fields(self) -> list[Field]:
        """Bases and members, without static members and bit-fields."""

    @abstractmethod
    def enumerators(self) -> dict[int, str]:
        ...


class Variable(NamedTuple):
    """A reference is given as the thing that it refers to."""

    name: str
    type: Type
    address: int
    line: int  # of its declaration
    is_parameter: bool = False
    is_reference: bool = False


class Frame(NamedTuple):
    pc: int
    base: int  # the frame pointer, which is lower in a deeper call
    variables: Callable[[], list[Variable]]  # those in scope, innermost scope last


class Row(NamedTuple):
    """An entry of the compiler's line table."""

    address: int
    file: int
    line: int


class Code(NamedTuple):
    """The machine code of one function."""

    name: str
    symbol: str  # the name that the linker sees
    start: int
    end: int


class Stopped(Enum):
    BREAKPOINT = auto()
    SIGNAL = auto()
    EXITED = auto()


class CannotStart(Exception):
    """The debugger could not run the program. The argument is its own message."""


class Debugger(ABC):
    @abstractmethod
    def start(self, arguments: list[str], function: str) -> None:
        """Runs the program up to `function`, where a breakpoint stays. Raises CannotStart."""

    @abstractmethod
    def resume(self) -> Stopped:
        ...

    @abstractmethod
    def set_breakpoint(self, address: int, enabled: bool) -> None:
        ...

    @abstractmethod
    def frames(self) -> Iterator[Frame]:
        """Innermost first."""

    @abstractmethod
    def read(self, address: int, size: int) -> bytes | None:
        ...

    @abstractmethod
    def rows(self, paths: list[str]) -> list[Row]:
        """The line table of these source files. Row.file is an index into `paths`."""

    @abstractmethod
    def code_at(self, address: int) -> Code | None:
        ...

    @abstractmethod
    def instructions(self, code: Code) -> list[tuple[int, str]]:
        ...

    @abstractmethod
    def globals(self, paths: list[str]) -> list[Variable]:
        """The global variables and static members of these files, without the constants."""
