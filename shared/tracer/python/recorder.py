"""Runs the driver from stop to stop, and makes a step of each line."""

from __future__ import annotations

import json
import mmap
import re
import struct
import time
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Iterator, NamedTuple

import cpp_types as cpp
from debugger import Debugger, Frame, Stopped, Type, Variable
from hindsight import Hindsight, Suspect
from history import History
from indexes import subscripts
from lines import Lines, Stop
from memory import Heap, Memory
from objects import Link, Values
from output import Json, Steps
from picture import Picture
from snapshot import Snapshot

EVENT_FUNCTION = "snake_trace_event"
MOST_SECONDS = 120  # of processor time
MOST_CALLERS = 8  # beside the outermost
MOST_PRINTED = 400  # characters per step
# The steps for the call that fails. A long snake gets more, so that a walk can reach the fault.
STEPS_FOR_FAULT, MORE_PER_SEGMENT, MOST_STEPS_FOR_FAULT = 200, 6, 3000
STEPS_FOR_OVERFLOW = 40
CHANGING_CALLS = ("constructor", "move_to", "grow_to")
SANITIZER_REPORT = re.compile(r"(\S+:\d+:\d+: runtime error: |={20,}\n==\d+==ERROR).*", re.DOTALL)


class Call(NamedTuple):
    """struct Progress of protocol.hpp."""

    has_enough: int
    is_watched: int
    is_traced: int
    is_at_fault: int
    move: int
    head_x: int
    head_y: int
    length: int
    heap_events: int
    heap_event_count: int
    entry_hook: int
    text: str


@dataclass
class Activation:
    """One running call of one of the variant's functions."""

    base: int
    stop: Stop
    variables: list[Variable] = field(default_factory=list)
    values: Values | None = None  # at its last step
    passed: set[int] = field(default_factory=set)  # the loop tops, since that step
    lines_run: set[int] = field(default_factory=set)
    # With the sanitizer, GCC finds some variables through a register that it later uses again.
    first_seen: dict[tuple[str, int], Variable] = field(default_factory=dict)
    # Asking the debugger is slow, and a loop comes to the same address again and again.
    in_scope: dict[int, list[Variable]] = field(default_factory=dict)


class Recorder:
    def __init__(self, debugger: Debugger, job: Json) -> None:
        self.debugger, self.job = debugger, job
        self.paths = [source["path"] for source in job["sources"]]
        self.steps = Steps(job["most_steps"], job["most_bytes"])
        self.heap = Heap()
        self.hindsight = Hindsight()
        self.stack: list[Activation] = []
        self.snake: tuple[int, Type] | None = None
        self.globals: list[Variable] | None = None
        self.statics: set[tuple[int, int]] = set()  # the memory of static locals
        self.members: Values = {}
        self.limit = ""  # which limit was reached
        self.skipped = False
        self.deadline = time.process_time() + MOST_SECONDS

        debugger.start(job["arguments"], EVENT_FUNCTION)
        with open("progress", "r+b") as file:
            self.progress = mmap.mmap(file.fileno(), 0)
        self.printed = open("printed", "rb", buffering=0)
        self.call = self.read_call()
        texts = [source["text"] for source in job["sources"]]
        self.lines = Lines(debugger, self.paths, texts, self.call.entry_hook)
        derived = self.lines.derived_classes()
        self.history = History(self.heap, debugger.classes(self.paths, derived))
        self.disabled = set(self.lines.stops)
        self.to_switch: dict[int, bool] = {}  # the breakpoints to enable or disable
        self.recording = self.is_done = False
        self.first_step = 0  # of this call
        self.seen: set[str] = set()  # the states of a call that hangs

    def read_call(self) -> Call:
        *numbers, text = struct.unpack_from("<11q32s", self.progress)
        return Call._make([*numbers, text.split(b"\0")[0].decode()])

    def run(self) -> None:
        while (stopped := self.debugger.resume(self.passes)) is Stopped.BREAKPOINT:
            if self.is_done:
                return
            while self.to_switch:
                address, enabled = self.to_switch.popitem()
                self.debugger.set_breakpoint(address, enabled)
                (self.disabled.discard if enabled else self.disabled.add)(address)
        if stopped is Stopped.SIGNAL and self.job["fault"]:
            self.note_prints()
            self.crash()

    def passes(self) -> bool:
        """Does the work of one breakpoint. Returns whether the program can run straight on."""
        frame = next(self.debugger.frames())
        self.note_prints()
        if frame.pc not in self.lines.stops:
            (self.begin_call if self.read_call().is_watched else self.end_call)()
        elif self.recording:
            self.is_done = not self.reach(frame)
        else:  # switched off only now, because most are never reached between traced calls
            self.to_switch[frame.pc] = False
            if self.snake is None:
                self.read_locals(Activation(frame.base, self.lines.stops[frame.pc]), frame)
                self.member_variables()  # lldb finds a file's globals only from its own code
        return not self.is_done and not self.to_switch

    def begin_call(self) -> None:
        self.call, self.stack, self.first_step = self.read_call(), [], len(self.steps.all)
        self.printed.seek(0)  # the driver empties the file before each call
        is_default = self.call.text == "choose_food()" and not any(
            function.name == "choose_food" for function in self.lines.functions.values())
        self.recording = bool(self.call.is_at_fault) or bool(
            self.call.is_traced and not is_default and not self.limit)
        if self.call.is_at_fault:
            self.skipped |= bool(self.limit)
        # Of a constructor that is not traced, one stop is enough to find the snake.
        self.to_switch = {address: True for address in self.disabled if self.recording
                          or (self.snake is None and self.lines.stops[address].enters)}

    def end_call(self) -> None:
        call = self.read_call()
        self.heap.catch_up(self.debugger, call.heap_events, call.heap_event_count)
        if self.stack:
            del self.stack[1:]
            self.stack[0].variables = []
            self.add_step(returned=True)
        if call.text == "constructor":
            self.look_at_start()
        self.recording, self.stack = False, []

    def look_at_start(self) -> None:
        with open("board.jsonl") as file:
            body = {f"{x},{y}" for x, y in json.loads(file.readline())["start"]}
        now = self.history.snapshot(Memory(self.debugger))
        now.read_variables(self.member_variables())
        self.steps.rename(self.history.label_start(now, body))

    def reach(self, frame: Frame) -> bool:
        """Returns whether to go on."""
        stop = self.lines.stops[frame.pc]
        while self.stack and self.stack[-1].base < frame.base:
            self.stack.pop()
        if self.stack and self.stack[-1].base == frame.base:
            top = self.stack[-1]
            is_next_round = stop.loops and frame.pc in top.passed
            if top.stop.function != stop.function or (stop.enters and not stop.loops):
                self.stack[-1] = Activation(frame.base, stop)
            elif top.stop[1:3] == stop[1:3] and not is_next_round:
                top.passed.add(frame.pc)
                return True
        else:
            self.stack.append(Activation(frame.base, stop))
        top = self.stack[-1]
        top.stop, top.passed = stop, {frame.pc}
        top.lines_run.add(stop.line)
        self.read_locals(top, frame)
        self.add_step()
        return self.has_room()

    def has_room(self) -> bool:
        """Stops recording at a limit. Returns whether the program has more to show."""
        fault, count = self.job["fault"], len(self.steps.all) - self.first_step
        allowed = min(STEPS_FOR_FAULT + MORE_PER_SEGMENT * self.call.length, MOST_STEPS_FOR_FAULT)
        if self.call.is_at_fault:
            if fault == "hang":
                return count < allowed and not self.steps.is_full() and not self.repeats()
            if "stack overflowed" in self.job["cause"] and len(self.stack) > MOST_CALLERS:
                allowed = STEPS_FOR_OVERFLOW
            if count >= allowed or self.steps.is_full():
                self.recording, self.skipped = False, True
            return True
        if time.process_time() > self.deadline:
            self.limit = f"{MOST_SECONDS} seconds"
        self.limit = self.limit or self.steps.limit_reached()
        if self.limit:
            self.recording, self.skipped, self.stack = False, True, []
            if fault is None:  # only the destructor can still tell what is lost
                struct.pack_into("<q", self.progress, 0, 1)
        return not self.limit or fault is not None or bool(self.hindsight.suspects)

    def repeats(self) -> bool:
        """Whether a loop is back at a line with the same pointers and numbers as before."""
        step = self.steps.all[-1]
        if not self.lines.is_loop(step["file"], step["line"]):
            return False
        # On a cycle, a count or a vector may grow for ever while the pointers repeat.
        on_cycle = {label for cycle in step["cycles"] for label in cycle["nodes"]}
        walkers = [value for value in (self.stack[-1].values or {}).values()
                   if isinstance(value, Link)]
        pointers = [value for value in step["locals"].values()
                    if isinstance(value, dict) and value.get("to") in on_cycle]
        state = repr([step["line"], step["stack"], walkers] if pointers else
                     [step[part] for part in ("line", "stack", "locals", "members", "objects")])
        is_repeat = state in self.seen
        self.seen.add(state)
        return is_repeat

    def crash(self) -> None:
        self.call = self.read_call()
        known = {(a.base, a.stop.function): a for a in self.stack}
        frames = []
        for depth, frame in enumerate(islice(self.debugger.frames(), 400)):
            if stop := self.lines.stop_at(frame.pc - (depth > 0)):
                activation = known.get((frame.base, stop.function), Activation(frame.base, stop))
                activation.stop = stop
                if self.skipped:
                    activation.lines_run.clear()
                self.read_locals(activation, frame)
                frames.append(activation)
                if len(frames) > MOST_CALLERS:
                    break
        if not frames:
            return
        outer = [activation for activation in self.stack if activation.base > frames[-1].base]
        omitted = 0
        if self.skipped and outer and len(frames) > MOST_CALLERS:
            # Too many frames to visit. Those of a recursion are all of one size.
            each = (frames[-1].base - frames[1].base) / (len(frames) - 2)
            omitted = round((outer[-1].base - frames[-1].base) / each) - 1
        self.stack = outer + frames[::-1]
        self.add_step(unless_same=True, omitted=omitted)

    def read_locals(self, activation: Activation, frame: Frame) -> None:
        """Keeps the variables whose declarations have run, parameters first."""
        variables: dict[str, Variable] = {}
        in_scope = activation.in_scope.get(frame.pc) or frame.variables()
        if not any(variable.is_reference and not variable.is_parameter for variable in in_scope):
            activation.in_scope[frame.pc] = in_scope
        for variable in in_scope:
            if variable.is_static:
                self.statics.add((variable.address, variable.type.size))
            if not variable.is_reference:
                key = variable.name, variable.line
                variable = activation.first_seen.setdefault(key, variable)
            if variable.name == "this":
                variable = self.note_this(variable)
            if variable.name and not variable.name.startswith("__") and (
                    variable.is_parameter or self.is_declared(variable, activation, frame.pc)):
                variables[variable.name] = variable
        activation.variables = sorted(
            variables.values(), key=lambda v: (0, 0, "") if v.is_parameter else (1, v.line, v.name))

    def is_declared(self, variable: Variable, activation: Activation, pc: int) -> bool:
        stop = activation.stop
        if variable.line == stop.line:
            return self.lines.is_loop_variable(pc, stop, variable.name)
        # An early return jumps over the later declarations to the closing brace.
        return variable.line < stop.line and (
            variable.line in activation.lines_run or not activation.lines_run
            or not self.lines.has_stop(stop.function, variable.line))

    def note_this(self, this: Variable) -> Variable:
        """The snake's own `this` loses its name: its members are shown in its place."""
        type = cpp.inner_of(this.type)
        if type is None or not cpp.is_snake(type):
            return this
        if self.snake is None or self.snake[1].size < type.size:
            self.snake = Memory(self.debugger).words(this.address, 1)[0], type
        return this._replace(name="")

    def member_variables(self) -> list[Variable]:
        if self.globals is None:
            self.globals = sorted(
                (variable._replace(name=variable.name.split("::")[-1])
                 for variable in self.debugger.globals(self.paths)
                 if not self.lines.is_in_function(variable.line)), key=lambda v: (v.line, v.name))
        block = self.snake and self.heap.block_at(self.snake[0])
        if self.snake is None or (block and block.freed):
            return self.globals
        address, type = self.snake
        return [Variable(name, member, address + offset, 0)
                for name, offset, member in cpp.members_of(type)] + self.globals

    def classes_holding(self, member: str) -> list[str]:
        """The snake's class, and those of the members on the way to one such as body_.first."""
        type, names = self.snake and self.snake[1], []
        for name in member.split("."):
            if type and cpp.is_record(type):
                names.append([cpp.base_name(base) for base in cpp.bases_of(type)
                              if not cpp.is_library(base)])
                type = next((of for own, _, of in cpp.members_of(type) if own == name), None)
        return [name for group in names[::-1] for name in group]

    def indexes(self, members: Values, frames: list[Activation]) -> Iterator[tuple[str, Any, Any]]:
        by_last_name = {name.split(".")[-1]: name for name in members}
        names = tuple(by_last_name)
        for source in self.lines.sources:
            for array, index in subscripts("\n".join(source), names):
                if array in by_last_name and index in by_last_name:
                    yield index, members[by_last_name[index]], members[by_last_name[array]]
        for activation in frames[-1:]:
            _, file, first, last = activation.stop.function
            local = activation.values or {}
            scope = {**{short: members[name] for short, name in by_last_name.items()}, **local}
            code = "\n".join(self.lines.sources[file][first - 1:last])
            for array, index in subscripts(code, names):
                if array in scope and index in scope:
                    yield index, scope[index], scope[array]

    def read_stack(self, now: Snapshot) -> list[list[str]]:
        """Returns the changes to the running function's locals."""
        before = self.stack[-1].values
        for activation in self.stack:
            activation.values = now.read_variables(activation.variables)
        return [["locals", name] for name, value in (self.stack[-1].values or {}).items()
                if before is not None and (name not in before or before[name] != value)]

    def add_step(self, returned: bool = False, unless_same: bool = False, omitted: int = 0) -> None:
        call = self.read_call()
        self.heap.catch_up(self.debugger, call.heap_events, call.heap_event_count)
        now = self.history.snapshot(Memory(self.debugger))
        now.closed += self.statics
        variables = self.member_variables()
        members = now.read_variables(variables)
        changed = [["members", name] for name, value in members.items()
                   if self.members.get(name, value) != value] + self.read_stack(now)
        self.members = members
        # What segments() and check() return belongs to their caller, and is not lost.
        if (len(self.steps.all) == self.first_step
                or (returned and self.call.text not in ("segments()", "check()"))):
            variables += [v for activation in self.stack for v in activation.variables]
            states = self.history.settle_states(now, [(v.address, v.type.size) for v in variables])
        else:
            states = self.history.settle_states(now, None)

        frames = self.stack[:1] + self.stack[1:][-MOST_CALLERS:]
        picture = Picture(self.history, now, states, [members, *(a.values or {} for a in frames)])
        stack: list[Json] = [
            {"function": a.stop.function.name, "file": a.stop.file, "line": a.stop.line,
             "locals": picture.values(a.values or {})} for a in frames]
        step: Json = {"move": self.call.move, "call": self.call.text, **stack.pop(), "stack": stack,
                      "members": picture.values(members),
                      "marks": picture.marks(self.indexes(members, frames)),
                      **picture.finish([call.head_x, call.head_y])}
        cycles = picture.cycles()
        step.update(cycles=[cycle for cycle, _ in cycles], changed=changed + step["changed"])
        index = len(self.steps.all)
        self.hindsight.found_again.update(dict.fromkeys(picture.found_again, index))
        if omitted := omitted + len(self.stack) - len(frames):
            stack.insert(1, {"omitted": omitted})
        if returned:
            step["returned"] = True
        if self.skipped:
            step["skipped"] = True
        elif not step["changed"] and self.steps.all and (
                (returned and not self.call.text.startswith(CHANGING_CALLS))
                or (unless_same and all(step[part] == self.steps.all[-1][part]
                                        for part in ("call", "function", "line")))):
            return
        self.skipped = False
        self.steps.add(step)
        self.hindsight.suspects += [Suspect(index, nodes) for nodes in picture.lost()]
        self.hindsight.cycles.append([name for _, name in cycles])

    def note_prints(self) -> None:
        if self.recording and len(self.steps.all) > self.first_step:
            text = self.printed.read(4 * MOST_PRINTED).decode(errors="replace")
            self.printed.seek(0, 2)
            if text := SANITIZER_REPORT.sub("", text):
                self.steps.add_printed(text, MOST_PRINTED)
