"""The Debugger interface on gdb's Python API."""

from __future__ import annotations

import os
import shlex
from functools import lru_cache
from typing import Any, Callable, Iterator

import gdb

from debugger import (CannotStart, Code, Debugger, Field, Frame, Kind, Row, Stopped, Type, Variable,
                      field_at)

KINDS = {
    gdb.TYPE_CODE_BOOL: Kind.BOOL,
    gdb.TYPE_CODE_FLT: Kind.FLOAT,
    gdb.TYPE_CODE_ENUM: Kind.ENUM,
    gdb.TYPE_CODE_PTR: Kind.POINTER,
    gdb.TYPE_CODE_REF: Kind.POINTER,
    gdb.TYPE_CODE_ARRAY: Kind.ARRAY,
    gdb.TYPE_CODE_STRUCT: Kind.STRUCT,
    gdb.TYPE_CODE_UNION: Kind.STRUCT,
}
SETTINGS = ("breakpoint always-inserted on", "confirm off", "language c++", "print demangle off")
REFERENCES = (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)


class GdbType(Type):
    known: dict[tuple[str, int], GdbType] = {}

    def __init__(self, native: Any) -> None:
        self.native = native
        self.name = str(native)
        self.size = native.sizeof
        self.is_union = native.code == gdb.TYPE_CODE_UNION
        self.kind = KINDS.get(native.code, Kind.OTHER)
        if self.name == "char":
            self.kind = Kind.CHAR
        elif native.code == gdb.TYPE_CODE_INT:
            self.kind = Kind.UNSIGNED if "unsigned" in self.name else Kind.SIGNED

    @classmethod
    def of(cls, native: Any) -> GdbType:
        native = native.strip_typedefs().unqualified()
        key = (str(native), native.sizeof)
        if key[0].endswith("{...}"):  # it has no name
            fields = [(field.name, str(field.type)) for field in native.fields()]
            key = (key[0] + str(fields), key[1])
        if key not in cls.known:
            cls.known[key] = GdbType(native)
        return cls.known[key]

    def inner(self, index: int = 0) -> Type | None:
        try:
            is_struct = self.kind is Kind.STRUCT
            inner = self.native.template_argument(index) if is_struct else self.native.target()
        except RuntimeError:
            return None
        return GdbType.of(inner) if isinstance(inner, gdb.Type) else None

    def fields(self) -> list[Field]:
        return [
            field_at("" if field.is_base_class else field.name or "", field.bitpos, field.bitsize,
                     GdbType.of(field.type))
            for field in self.native.fields()
            if getattr(field, "bitpos", None) is not None and not field.artificial
            and (field.name or not field.bitsize)
        ]

    def enumerators(self) -> dict[int, str]:
        return {field.enumval: field.name.split("::")[-1] for field in self.native.fields()}


def variables_of(symbols: list[Any], *frame: Any) -> list[Variable]:
    found = []
    for symbol in symbols:
        try:
            value = symbol.value(*frame)
            if is_reference := value.type.strip_typedefs().code in REFERENCES:
                value = value.referenced_value()
            if value.address is not None:
                found.append(Variable(symbol.name, GdbType.of(value.type), int(value.address),
                                      symbol.line, symbol.is_argument, is_reference,
                                      symbol.addr_class == gdb.SYMBOL_LOC_STATIC))
        except gdb.error:
            continue  # a reference that is not bound yet
    return found


def variables_in(frame: Any) -> list[Variable]:
    symbols: list[Any] = []
    block = frame.block()
    while block is not None:
        symbols[:0] = [symbol for symbol in block if symbol.is_variable or symbol.is_argument]
        block = None if block.function else block.superblock
    return variables_of(symbols, frame)


@lru_cache(maxsize=None)
def symtabs_of(path: str) -> list[Any]:
    """One for each compiled file that has code from `path`.

    gdb finds them only by a line, and from version 16 on only by a line that has code.
    """
    found = {}
    with open(path, "rb") as file:
        numbers = [number for number, text in enumerate(file, 1) if b"{" in text or b"}" in text]
    for number in numbers:
        try:
            places = gdb.decode_line(f'"{os.path.basename(path)}":{number}')[1] or ()
        except gdb.error:
            continue
        found.update({place.symtab.static_block().start: place.symtab for place in places
                      if os.path.realpath(place.symtab.fullname()) == path})
    return list(found.values())


@lru_cache(maxsize=None)
def symbols_of(paths: tuple[str, ...]) -> list[Any]:
    """What these files declare outside their functions."""
    is_own = lru_cache(maxsize=None)(lambda name: os.path.realpath(name) in paths)
    units = {symtab.static_block().start: symtab for path in paths for symtab in symtabs_of(path)}
    return [symbol for symtab in units.values()
            for block in (symtab.global_block(), symtab.static_block())
            for symbol in block if symbol.line and is_own(symbol.symtab.fullname())]


class Breakpoint(gdb.Breakpoint):  # type: ignore[misc]
    def __init__(self, place: str, owner: Gdb) -> None:
        super().__init__(f"*{place}", internal=True)
        self.silent = True
        self.owner = owner

    def stop(self) -> bool:
        try:
            return not self.owner.passes()
        except Exception as error:  # gdb would print it and go on
            self.owner.error = error
            return True


class Gdb(Debugger):
    def __init__(self) -> None:
        self.passes: Callable[[], bool] = lambda: False
        self.error: Exception | None = None
        self.base_register = ""
        self.breakpoints: dict[int, Any] = {}
        self.stopped = Stopped.EXITED
        gdb.events.stop.connect(self.on_stop)
        for setting in SETTINGS:
            gdb.execute(f"set {setting}")

    def on_stop(self, event: Any) -> None:
        self.stopped = Stopped.SIGNAL if hasattr(event, "stop_signal") else Stopped.BREAKPOINT

    def start(self, arguments: list[str], function: str) -> None:
        os.environ["SHELL"] = "/bin/sh"  # gdb starts the program through a shell
        Breakpoint(function, self)
        try:
            gdb.execute(f"run {shlex.join(arguments)}", to_string=True)
        except gdb.error as error:
            raise CannotStart(str(error)) from error
        if self.stopped is not Stopped.BREAKPOINT:
            raise CannotStart("the program ended before it could be traced")
        # On x86-64, gdb's "fp" is no register, and its value depends on the function.
        self.base_register = "rbp" if "x86-64" in gdb.newest_frame().architecture().name() else "fp"

    def resume(self, passes: Callable[[], bool]) -> Stopped:
        self.stopped, self.passes = Stopped.EXITED, passes
        try:
            gdb.execute("continue", to_string=True)
        except gdb.error as error:
            if "No such process" not in str(error):  # a program with threads has just ended
                raise
        if self.error:
            raise self.error
        return self.stopped

    def set_breakpoint(self, address: int, enabled: bool) -> None:
        if address not in self.breakpoints:
            self.breakpoints[address] = Breakpoint(str(address), self)
        self.breakpoints[address].enabled = enabled

    def frames(self) -> Iterator[Frame]:
        def wrap(frame: Any) -> Frame:
            base = frame.read_register(self.base_register)
            return Frame(frame.pc(), int(base), lambda: variables_in(frame))

        try:
            frame: Any = gdb.newest_frame()
            while frame is not None:
                yield wrap(frame)
                frame = frame.older()
        except gdb.error:
            return  # the program has overwritten its stack

    def read(self, address: int, size: int) -> bytes | None:
        try:
            return bytes(gdb.selected_inferior().read_memory(address, size))
        except (gdb.error, OverflowError):
            return None

    def rows(self, paths: list[str]) -> list[Row]:
        return [
            Row(entry.pc, file, entry.line)
            for file, path in enumerate(paths)
            for symtab in symtabs_of(path)
            for entry in symtab.linetable()
        ]

    def code_at(self, address: int) -> Code | None:
        block: Any = gdb.block_for_pc(address)
        while block is not None and block.function is None:
            block = block.superblock
        if block is None:
            return None
        symbol = (gdb.execute(f"info symbol {block.start}", to_string=True) or "").split()[0]
        return Code(block.function.name, symbol, block.start, block.end)

    def instructions(self, code: Code) -> list[tuple[int, str]]:
        listing: Any = gdb.newest_frame().architecture().disassemble(code.start, code.end - 1)
        return [(entry["addr"], entry["asm"].split("<")[0]) for entry in listing]

    def globals(self, paths: list[str]) -> list[Variable]:
        return variables_of([symbol for symbol in symbols_of(tuple(paths))
                             if symbol.is_variable and not str(symbol.type).startswith("const ")])

    def classes(self, paths: list[str], names: set[str]) -> list[Type]:
        return [GdbType.of(symbol.type) for symbol in symbols_of(tuple(paths))
                if symbol.addr_class == gdb.SYMBOL_LOC_TYPEDEF
                and symbol.name.split("<")[0].split("::")[-1] in names]
