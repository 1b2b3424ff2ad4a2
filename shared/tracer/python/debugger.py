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
    STRUCT = auto()  # or a class, or a union
    OTHER = auto()


class Field(NamedTuple):
    name: str  # empty for a base class, and for a struct or a union without a name
    offset: int
    type: Type


class Type(ABC):
    """A C++ type without const and typedefs. A debugger makes one object per type."""

    kind: Kind
    name: str
    size: int
    is_union = False

    @abstractmethod
    def inner(self, index: int = 0) -> Type | None:
        """What a pointer points at, an array's element, or one of a template's arguments."""

    @abstractmethod
    def fields(self) -> list[Field]:
        """Bases and members, without static members."""

    @abstractmethod
    def enumerators(self) -> dict[int, str]:
        ...


class BitField(Type):
    """`width` bits of a value of type `whole`, which begin `shift` bits into their first byte."""

    def __init__(self, whole: Type, shift: int, width: int) -> None:
        self.whole, self.shift, self.width = whole, shift, width
        self.kind, self.name, self.size = whole.kind, whole.name, (shift + width + 7) // 8

    def inner(self, index: int = 0) -> Type | None:
        return None

    def fields(self) -> list[Field]:
        return []

    def enumerators(self) -> dict[int, str]:
        return self.whole.enumerators()


def field_at(name: str, bit: int, width: int, type: Type) -> Field:
    """`width` is 0 unless it is a bit field."""
    return Field(name, bit // 8, BitField(type, bit % 8, width) if width else type)


class Variable(NamedTuple):
    """A reference is given as the thing that it refers to."""

    name: str
    type: Type
    address: int
    line: int  # of its declaration
    is_parameter: bool = False
    is_reference: bool = False
    is_static: bool = False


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


class NoSteps(Exception):
    """The program ran, but there is nothing to show. The argument says why."""


class Debugger(ABC):
    @abstractmethod
    def start(self, arguments: list[str], function: str) -> None:
        """Runs the program up to `function`, where a breakpoint stays. Raises CannotStart."""

    @abstractmethod
    def resume(self, passes: Callable[[], bool]) -> Stopped:
        """At each breakpoint, `passes` may look at the program, and says whether to run on.

        That is much quicker than a stop, but it must not set breakpoints.
        """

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

    @abstractmethod
    def classes(self, paths: list[str], names: set[str]) -> list[Type]:
        """The classes of these files that have one of these names, in any namespace."""
