"""Judges lost nodes and cycles once the rest of the run is known.

While a line runs, the only pointer to a node may be in a register, or be on its way back from a
call. Right code also makes a cycle for a line or two. One step cannot tell these from a fault.
"""

from __future__ import annotations

from typing import NamedTuple

from history import History
from objects import Key
from output import Json, Steps


class Suspect(NamedTuple):
    step: int
    nodes: list[Key]  # more than one if they are folded


class Hindsight:
    def __init__(self) -> None:
        self.suspects: list[Suspect] = []
        self.found_again: dict[Key, int] = {}  # the last step in which it came back
        self.cycles: list[list[tuple[int, int]]] = []  # for each step: an address and a length

    def revise(self, steps: Steps, history: History, fault: str | None) -> None:
        cleared = {(step, history.labels[nodes[0]]) for step, nodes in self.suspects
                   if step < len(steps.all) and any(self.comes_back(key, step) for key in nodes)}
        for step, label in cleared:
            objects = steps.all[step]["objects"]
            objects[label] = {**objects[label], "state": "live"}
        for step, label in cleared:
            for index in range(max(step, 1), min(step + 2, len(steps.all))):
                forget_change(steps.all[index - 1], steps.all[index], label)
        has_cycles = self.judge_cycles(steps.all, fault, history.starts_as_a_circle)
        if cleared or has_cycles:
            steps.pack_again()

    def comes_back(self, key: Key, step: int) -> bool:
        return bool(key.block and key.block.freed) or self.found_again.get(key, -1) > step

    def judge_cycles(self, steps: list[Json], fault: str | None, is_circular: bool) -> bool:
        """A cycle is wrong from where it forms, if it is still there when the code fails. The
        circle of a circular list, as the failing move finds it or with all the nodes, is wrong
        only for a loop that goes round it for ever."""
        wrong = set()
        if fault:
            walked = [value.get("to") for value in steps[-1]["locals"].values()
                      if fault == "hang" and isinstance(value, dict)]
            nodes = sum(found.get("run", 1) for found in steps[-1]["objects"].values()
                        if "fields" in found and found["state"] != "freed")
            start = next(i for i, step in enumerate(steps) if step["move"] == steps[-1]["move"])
            wrong = {name for cycle, name in zip(steps[-1]["cycles"], self.cycles[len(steps) - 1])
                     if not is_circular or set(walked) & set(cycle["nodes"])
                     or (name[1] < nodes and name not in self.cycles[start])}
        for step, cycles in reversed(list(zip(steps, self.cycles))):
            wrong &= set(cycles)
            for cycle, identity in zip(step["cycles"], cycles):
                cycle.update({} if identity in wrong else {"harmless": True})
        return any(self.cycles)


def forget_change(before: Json, step: Json, label: str) -> None:
    states = [each["objects"].get(label, {}).get("state", "live") for each in (before, step)]
    if states == ["live", "live"] and [label] in step["changed"]:
        step["changed"].remove([label])
