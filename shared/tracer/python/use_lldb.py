"""The Debugger interface on lldb's Python API."""

from __future__ import annotations

import os
from functools import lru_cache
from typing import Any, Callable, Iterator

import lldb

from debugger import (CannotStart, Code, Debugger, Field, Frame, Kind, Row, Stopped, Type, Variable,
                      field_at)

KINDS = {
    lldb.eTypeClassEnumeration: Kind.ENUM,
    lldb.eTypeClassPointer: Kind.POINTER,
    lldb.eTypeClassReference: Kind.POINTER,
    lldb.eTypeClassArray: Kind.ARRAY,
    lldb.eTypeClassStruct: Kind.STRUCT,
    lldb.eTypeClassClass: Kind.STRUCT,
    lldb.eTypeClassUnion: Kind.STRUCT,
}
BUILT_IN_KINDS = {"bool": Kind.BOOL, "char": Kind.CHAR, "float": Kind.FLOAT, "double": Kind.FLOAT}


class LldbType(Type):
    known: dict[str, LldbType] = {}

    def __init__(self, native: Any) -> None:
        self.native = native
        self.name = native.GetName()
        self.size = native.GetByteSize()
        self.is_union = native.GetTypeClass() == lldb.eTypeClassUnion
        self.kind = BUILT_IN_KINDS.get(self.name, KINDS.get(native.GetTypeClass(), Kind.OTHER))
        if self.kind is Kind.OTHER and native.GetTypeFlags() & lldb.eTypeIsInteger:
            self.kind = Kind.UNSIGNED if "unsigned" in self.name else Kind.SIGNED

    @classmethod
    def of(cls, native: Any) -> LldbType:
        native = native.GetCanonicalType().GetUnqualifiedType()
        name = native.GetName()
        if name.endswith(")"):  # it has no name of its own
            name += str([(field.name, field.type.name) for field in native.fields])
        if name not in cls.known:
            cls.known[name] = LldbType(native)
        return cls.known[name]

    def inner(self, index: int = 0) -> Type | None:
        if self.kind is Kind.STRUCT:
            inner = self.native.GetTemplateArgumentType(index)
        elif self.kind is Kind.ARRAY:
            inner = self.native.GetArrayElementType()
        else:
            inner = self.native.GetPointeeType()
        return LldbType.of(inner) if inner.IsValid() else None

    def fields(self) -> list[Field]:
        named = [("", base) for base in self.native.bases]
        named += [(field.name or "", field) for field in self.native.fields]
        return [field_at(name, member.bit_offset, member.is_bitfield and member.bitfield_bit_size,
                         LldbType.of(member.type))
                for name, member in named if name or not member.is_bitfield]

    def enumerators(self) -> dict[int, str]:
        members = self.native.GetEnumMembers()
        return {member.signed: member.name
                for member in map(members.GetTypeEnumMemberAtIndex, range(members.GetSize()))}


@lru_cache(maxsize=None)
def real_path(folder: str | None, name: str | None) -> str:
    return os.path.realpath(os.path.join(folder or "", name or ""))


def path_of(file: Any) -> str:
    return real_path(file.GetDirectory(), file.GetFilename())


def variable_of(value: Any) -> Variable:
    native, address = value.GetType(), value.GetLoadAddress()
    if is_reference := native.GetCanonicalType().IsReferenceType():
        native, address = native.GetCanonicalType().GetDereferencedType(), value.data.uint64[0]
    return Variable((value.name or "").lstrip(":"), LldbType.of(native), address,
                    value.GetDeclaration().GetLine(),
                    value.GetValueType() == lldb.eValueTypeVariableArgument, is_reference,
                    value.GetValueType() == lldb.eValueTypeVariableStatic)


def variables_in(frame: Any) -> list[Variable]:
    scopes = []
    block = frame.GetBlock()
    while block.IsValid():
        scopes.append(block.GetVariables(frame, True, True, True, lldb.eNoDynamicValues))
        block = block.GetParent()
    return [variable_of(value.GetNonSyntheticValue()) for scope in reversed(scopes)
            for value in scope]


class Lldb(Debugger):
    def __init__(self, debugger: Any) -> None:
        debugger.SetAsync(False)
        # Containers do not let a program switch address randomisation off.
        debugger.HandleCommand("settings set target.disable-aslr false")
        self.target = debugger.GetSelectedTarget()
        self.module = self.target.GetModuleAtIndex(0)
        self.process: Any = None
        self.breakpoints: dict[int, Any] = {}

    def start(self, arguments: list[str], function: str) -> None:
        self.target.BreakpointCreateByName(function)
        launch = lldb.SBLaunchInfo(arguments)
        launch.SetLaunchFlags(lldb.eLaunchFlagDisableSTDIO)
        launch.SetWorkingDirectory(os.getcwd())
        launch.SetEnvironmentEntries([f"{key}={text}" for key, text in os.environ.items()], True)
        error = lldb.SBError()
        self.process = self.target.Launch(launch, error)
        if error.Fail() or self.process.GetState() != lldb.eStateStopped:
            raise CannotStart(error.GetCString() or "the program ended before it could be traced")

    def resume(self, passes: Callable[[], bool]) -> Stopped:
        while True:
            self.process.Continue()
            if self.process.GetState() != lldb.eStateStopped:
                return Stopped.EXITED
            if self.process.selected_thread.GetStopReason() != lldb.eStopReasonBreakpoint:
                return Stopped.SIGNAL
            if not passes():
                return Stopped.BREAKPOINT

    def set_breakpoint(self, address: int, enabled: bool) -> None:
        if address not in self.breakpoints:
            self.breakpoints[address] = self.target.BreakpointCreateByAddress(address)
        self.breakpoints[address].SetEnabled(enabled)

    def frames(self) -> Iterator[Frame]:
        def wrap(frame: Any) -> Frame:
            return Frame(frame.GetPC(), frame.GetFP(), lambda: variables_in(frame))

        thread, depth = self.process.selected_thread, 0
        while (frame := thread.GetFrameAtIndex(depth)).IsValid():
            yield wrap(frame)
            depth += 1

    def read(self, address: int, size: int) -> bytes | None:
        data: bytes | None = self.process.ReadMemory(address, size, lldb.SBError())
        return data if data and len(data) == size else None

    def units(self, paths: list[str]) -> list[Any]:
        return [unit for unit in self.module.compile_unit_iter() if path_of(unit.file) in paths]

    def rows(self, paths: list[str]) -> list[Row]:
        return [
            Row(entry.addr.GetLoadAddress(self.target), paths.index(path), entry.line)
            for unit in self.units(paths)
            for entry in unit
            # Some entries, such as the one that ends a function, have no code.
            if (path := path_of(entry.file)) in paths
            and entry.GetEndAddress().GetFileAddress() > entry.addr.GetFileAddress()
        ]

    def code_at(self, address: int) -> Code | None:
        place = self.target.ResolveLoadAddress(address)
        function = place.function
        if not function.IsValid():
            return None
        return Code(place.symbol.name or function.name, place.symbol.mangled or "",
                    function.addr.GetLoadAddress(self.target),
                    function.end_addr.GetLoadAddress(self.target))

    def instructions(self, code: Code) -> list[tuple[int, str]]:
        target = self.target
        return [(entry.GetAddress().GetLoadAddress(target),
                 f"{entry.GetMnemonic(target)} {entry.GetOperands(target)}")
                for entry in target.ResolveLoadAddress(code.start).function.GetInstructions(target)]

    def globals(self, paths: list[str]) -> list[Variable]:
        frame = self.process.selected_thread.GetFrameAtIndex(0)
        return [variable_of(value.GetNonSyntheticValue())
                for value in frame.GetVariables(False, False, True, False)
                if path_of(value.GetDeclaration().GetFileSpec()) in paths
                and not value.GetTypeName().startswith("const ")]

    def classes(self, paths: list[str], names: set[str]) -> list[Type]:
        return [LldbType.of(found) for name in names for found in self.module.FindTypes(name)]
