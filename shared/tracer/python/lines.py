"""Where to stop, so that one stop is one line.

gdb and lldb merge the entries of a line table in different ways. Both agree on where a run of
entries for one line begins, so the stops are there, and at the top of each loop.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from itertools import groupby
from typing import NamedTuple

from debugger import Code, Debugger, NoSteps, Row

LOOP = re.compile(r"\b(for|while|do)\b")
CLASS = re.compile(r"\s*(struct|class)\s+\w+\s*(final\s*)?([:{]|$)")
DERIVED_CLASS = re.compile(r"\b(?:struct|class)\s+(\w+)\s*(?:final\s*)?:")
# A jump or a call to a fixed address, on x86-64 or Arm.
BRANCH = re.compile(r"(j\w+|callq?|bl?|b\.\w+|[ct]bn?z)\s+(?:.*,\s*)?0x([0-9a-f]+)\s*$")
COMMENT_OR_STRING = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""",
                               re.DOTALL)


class Function(NamedTuple):
    name: str
    file: int
    first: int
    last: int


class Stop(NamedTuple):
    function: Function
    file: int
    line: int
    enters: bool = False  # the function's first stop, where its parameters can be read
    loops: bool = False  # the top of a loop


def without_comments(text: str) -> list[str]:
    """The lines of a source file. Comments and strings are left out."""
    return COMMENT_OR_STRING.sub(lambda match: "\n" * match[0].count("\n"), text).split("\n")


def without_templates(name: str) -> str:
    count = 1
    while count:
        name, count = re.subn(r"<[^<>]*>", "", name)
    return name


def short_name(name: str) -> str:
    """grow_to, from snake::(anonymous namespace)::Ring::grow_to(snake::Cell)."""
    if "operator()" in name:
        return "lambda"
    if operator := re.search(r"\boperator\W[^(]*", name):
        return operator[0]
    name = without_templates(re.sub(r"\(anonymous namespace\)|\[abi:\w+\]", "", name))
    return re.split(r"[: *&]", name.split("(")[0])[-1]


class Lines:
    def __init__(self, debugger: Debugger, paths: list[str], texts: list[str],
                 entry_hook: int) -> None:
        self.sources = [without_comments(text) for text in texts]
        self.stops: dict[int, Stop] = {}
        self.rows = sorted({row.address: row for row in debugger.rows(paths) if row.line}.values())
        self.addresses = [row.address for row in self.rows]
        self.functions: dict[Code, Function] = {}
        self.entry_hook = entry_hook
        end = 0
        for index, row in enumerate(self.rows):
            code = debugger.code_at(row.address) if row.address >= end else None
            if code is None:
                continue
            end = code.end
            # A virtual destructor has a twin, D0, which calls it and then frees the object.
            # A name that starts with _ belongs to the compiler, such as the set-up of globals.
            is_helper = code.symbol.endswith("D0Ev") or re.match("__|_[A-Z]", short_name(code.name))
            if code.start == row.address and not is_helper:
                rows = self.rows[index:bisect_right(self.addresses, end - 1)]
                self.add_function(code, rows, debugger.instructions(code))
        if not self.stops:
            raise NoSteps("the debugger found no line of the code. Try another one with --debugger")
        self.stop_lines = {(stop.function, stop.line) for stop in self.stops.values()}

    def derived_classes(self) -> set[str]:
        return {name for source in self.sources
                for name in DERIVED_CLASS.findall("\n".join(source))}

    def has_destructor(self, class_name: str) -> bool:
        """Whether the source has one that the compiler did not write."""
        written = re.compile(rf"~\s*{re.escape(class_name)}\s*\([^)]*\)(?![^;{{]*=\s*default)")
        return any(written.search("\n".join(source)) for source in self.sources)

    def text(self, file: int, line: int) -> str:
        return "".join(self.sources[file][line - 1:line])

    def is_loop(self, file: int, line: int) -> bool:
        return LOOP.search(self.text(file, line)) is not None

    def is_loop_variable(self, address: int, stop: Stop, name: str) -> bool:
        """Whether the line has `for (T name = ...`, and the address is past its start."""
        if not re.search(rf"\bfor\s*\([^;:]*\b{name}\s*=",
                         self.text(stop.file, stop.line).replace("::", "")):
            return False
        return any(other[:3] == stop[:3] and start < address for start, other in self.stops.items())

    def has_stop(self, function: Function, line: int) -> bool:
        return (function, line) in self.stop_lines

    def is_in_function(self, line: int) -> bool:
        return any(file == 0 and first < line < last
                   for _, file, first, last in self.functions.values())

    def row_at(self, address: int) -> Row:
        return self.rows[bisect_right(self.addresses, address) - 1]

    def stop_at(self, address: int) -> Stop | None:
        """The line of any address, or None outside the variant's own functions."""
        for code, function in self.functions.items():
            if code.start <= address < code.end:
                row = self.row_at(address)
                return Stop(function, row.file, row.line)
        return None

    def closing_line(self, file: int, first: int) -> int:
        depth = 0
        for number, text in enumerate(self.sources[file][first - 1:], first):
            depth += text.count("{") - text.count("}")
            if depth <= 0 and text.rstrip().endswith(("}", ";")):
                return number
        return first

    def add_function(self, code: Code, rows: list[Row], listing: list[tuple[int, str]]) -> None:
        _, file, first = rows[0]
        function = Function(short_name(code.name), file, first, self.closing_line(file, first))
        self.functions[code] = function
        if CLASS.match(self.text(file, first)) and not function.name.startswith("~"):
            return  # a constructor or an assignment that the compiler wrote
        branches = [(address, int(match[2], 16), following)
                    for (address, text), (following, _) in zip(listing, listing[1:])
                    if (match := BRANCH.match(text))]

        # GCC calls the hook when the parameters are in place. Clang starts a new entry there.
        later = [row.address for row in rows if row.address > code.start]
        hooked = [following for _, target, following in branches if target == self.entry_hook]
        body = (hooked or later or [code.start])[0]
        tops = {target for address, target, _ in branches
                if body <= target <= address and self.is_loop(*self.row_at(target)[1:])}
        # The opening line comes back at the end, for the sanitizer's tidying up.
        # So does the closing line in the middle of a statement that has temporaries.
        runs = [next(run) for _, run in groupby(rows, lambda row: row[1:])]
        starts = {run.address for before, run, after in zip(runs, runs[1:], runs[2:] + [None])
                  if run[1:] != (file, first) and not (
                      run.line == function.last and after and before.line == after.line != first)}
        for address in {body} | tops | starts:
            if address >= body:
                _, in_file, line = self.row_at(address)
                self.stops[address] = Stop(function, in_file, line, address == body,
                                           address in tops)
