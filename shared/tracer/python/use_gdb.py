"""The Debugger interface on gdb's Python API."""

from __future__ import annotations

import os
import shlex
from typing import Any, Iterator

import gdb

from debugger import CannotStart, Code, Debugger, Field, Frame, Kind, Row, Stopped, Type, Variable

KINDS = {
    gdb.TYPE_CODE_BOOL: Kind.BOOL,
    gdb.TYPE_CODE_FLT: Kind.FLOAT,
    gdb.TYPE_CODE_ENUM: Kind.ENUM,
    gdb.TYPE_CODE_PTR: Kind.POINTER,
    gdb.TYPE_CODE_REF: Kind.POINTER,
    gdb.TYPE_CODE_ARRAY: Kind.ARRAY,
    gdb.TYPE_CODE_STRUCT: Kind.STRUCT,
}
SETTINGS = ("breakpoint always-inserted on", "confirm off", "language c++", "print demangle off")
REFERENCES = (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)


class GdbType(Type):
    known: dict[tuple[str, int], GdbType] = {}

    def __init__(self, native: Any) -> None:
        self.native = native
        self.name = str(native)
        self.size = native.sizeof
        self.kind = KINDS.get(native.code, Kind.OTHER)
        if self.name == "char":
            self.kind = Kind.CHAR
        elif native.code == gdb.TYPE_CODE_INT:
            self.kind = Kind.UNSIGNED if "unsigned" in self.name else Kind.SIGNED

    @classmethod
    def of(cls, native: Any) -> GdbType:
        native = native.strip_typedefs().unqualified()
        key = (str(native), native.sizeof)
        if key not in cls.known:
            cls.known[key] = GdbType(native)
        return cls.known[key]

    def inner(self) -> Type | None:
        try:
            is_struct = self.kind is Kind.STRUCT
            inner = self.native.template_argument(0) if is_struct else self.native.target()
        except RuntimeError:
            return None
        return GdbType.of(inner) if isinstance(inner, gdb.Type) else None

    def fields(self) -> list[Field]:
        return [
            Field("" if field.is_base_class else field.name or "", field.bitpos // 8,
                  GdbType.of(field.type))
            for field in self.native.fields()
            if getattr(field, "bitpos", None) is not None
            and not field.bitsize and not field.artificial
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
                                      symbol.line, symbol.is_argument, is_reference))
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


def symtabs_of(path: str) -> list[Any]:
    try:
        places = gdb.decode_line(f'"{os.path.basename(path)}":1')[1] or ()
    except gdb.error:
        return []  # a header without code
    return [place.symtab for place in places if os.path.realpath(place.symtab.fullname()) == path]


class Gdb(Debugger):
    def __init__(self) -> None:
        self.breakpoints: dict[int, Any] = {}
        self.stopped = Stopped.EXITED
        gdb.events.stop.connect(self.on_stop)
        for setting in SETTINGS:
            gdb.execute(f"set {setting}")

    def on_stop(self, event: Any) -> None:
        self.stopped = Stopped.SIGNAL if hasattr(event, "stop_signal") else Stopped.BREAKPOINT

    def start(self, arguments: list[str], function: str) -> None:
        os.environ["SHELL"] = "/bin/sh"  # gdb starts the program through a shell
        gdb.Breakpoint(f"*{function}", internal=True).silent = True
        try:
            gdb.execute(f"run {shlex.join(arguments)}", to_string=True)
        except gdb.error as error:
            raise CannotStart(str(error)) from error
        if self.stopped is not Stopped.BREAKPOINT:
            raise CannotStart("the program ended before it could be traced")

    def resume(self) -> Stopped:
        self.stopped = Stopped.EXITED
        try:
            gdb.execute("continue", to_string=True)
        except gdb.error as error:
            if "No such process" not in str(error):  # a program with threads has just ended
                raise
        return self.stopped

    def set_breakpoint(self, address: int, enabled: bool) -> None:
        if address not in self.breakpoints:
            self.breakpoints[address] = gdb.Breakpoint(f"*{address}", internal=True)
            self.breakpoints[address].silent = True
        self.breakpoints[address].enabled = enabled

    def frames(self) -> Iterator[Frame]:
        def wrap(frame: Any) -> Frame:
            # On x86-64, gdb's "fp" is no register, and its value depends on the function.
            base = frame.read_register("rbp" if "x86-64" in frame.architecture().name() else "fp")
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
        return variables_of([
            symbol
            for symtab in symtabs_of(paths[0])[:1]
            for block in (symtab.global_block(), symtab.static_block())
            for symbol in block
            if symbol.is_variable and not str(symbol.type).startswith("const ")
            and os.path.realpath(symbol.symtab.fullname()) in paths
        ])
