"""Turns a snapshot into the memory part of a step: what is shown, folded and changed."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, Iterable

import cpp_types as cpp
from debugger import Type
from history import MOST_FREED, History
from objects import MOST_SLOTS, Array, Grid, Key, Link, Node, Values
from output import Json, in_label_order
from snapshot import Snapshot, is_simple

MOST_OBJECTS = 40
MOST_SLOTS_SHOWN = 24
WINDOW_WIDTH, WINDOW_HEIGHT = 24, 16
SIGNS = {"empty": ".", "wall": "#", "food": "*", "body": "o"}


def sign_of(value: Any) -> str:
    if isinstance(value, str):
        return SIGNS.get(value.lower(), value.strip("'")[:1] or "'")
    return str(int(value)) if isinstance(value, int) and 0 <= value <= 9 else "?"


@lru_cache(maxsize=4096)
def signs_of(element: Type, data: bytes) -> str:
    return "".join(sign_of(cpp.scalar(element, data[at:at + element.size]))
                   for at in range(0, len(data), element.size))


class Picture:
    """One step. Make it, convert the variables with values(), and then call finish()."""

    def __init__(self, history: History, now: Snapshot, states: dict[Key, str],
                 variables: Iterable[Values]) -> None:
        self.history, self.now, self.states = history, now, states
        self.changed: list[list[Any]] = []
        self.found_again: list[Key] = []
        self.pointed_slots: dict[Key, set[int]] = {}
        self.shape = history.shape_of(now, states)

        important = self.note_changed_nodes()
        for values in variables:
            important += [key for key in map(self.object_of, values.values()) if key]
        self.runs = {run[0]: run for run in self.shape.fold(important)}
        shown = list(self.runs)
        if len(shown) > MOST_OBJECTS:
            shown = list(dict.fromkeys(important + shown))[:MOST_OBJECTS]
        self.shown = dict.fromkeys(shown)
        # Only its ends can be pointed at from outside a run.
        self.run_of = {run[-1]: first for first, run in self.runs.items()}

    def note_changed_nodes(self) -> list[Key]:
        history, changed = self.history, []
        if self.states != history.states:
            for key, state in self.states.items():
                if history.states and history.states.get(key) != state:
                    self.changed.append([history.labels[key]])
                    # A whole chain can be lost at once. Its ends are shown in any case.
                    changed += [key] if state == "freed" else []
                    self.found_again += [key] if state == "live" else []
        objects, old = self.now.objects, history.objects
        for key in [key for key, found in objects.items() if old.get(key) is not found]:
            found, earlier = objects[key], old.get(key)
            if isinstance(found, Node) and isinstance(earlier, Node) and key not in self.now.freed:
                names = [name for name, value in found.fields.items()
                         if earlier.fields.get(name) != value]
                self.changed += [[history.labels[key], name] for name in names]
                changed += [key] if names else []
        return changed[:MOST_FREED]

    def object_of(self, value: Any) -> Key | None:
        if isinstance(value, Link):
            place = self.now.place_of(value)
            return place[0] if place else None
        return value if isinstance(value, Key) else None

    def label(self, key: Key) -> str | None:
        key = self.run_of.get(key, key)
        return self.history.labels[key] if key in self.shown else None

    def values(self, values: Values) -> Json:
        return {name: self.value(value) for name, value in values.items()}

    def value(self, value: Any) -> Any:
        if isinstance(value, Key):
            return {"is": label} if (label := self.label(value)) else "..."
        if not isinstance(value, Link):
            return value
        place = self.now.place_of(value)
        if place is None:
            return self.outside_value(value)
        key, part = place
        if key is None:
            return {"variable": part}
        pointer: Json = {"to": self.label(key)}
        if isinstance(part, int):
            self.pointed_slots.setdefault(key, set()).add(part)
        if part is not None:
            pointer["slot" if isinstance(part, int) else "field"] = part
        if self.states[key] == "freed":
            pointer["dangling"] = True
        if value.smart:
            pointer["smart"] = value.smart
        if value.beside:
            pointer["beside"] = value.beside
        return pointer if pointer["to"] else "..."

    def outside_value(self, link: Link) -> Any:
        """A pointer to something that is not drawn."""
        data = self.now.memory.read(link.address, max(1, min(link.target.size, 256)))
        if data and cpp.links_of(link.target) and link.address % 8 == 0:
            return "..."
        if not data or cpp.links_of(link.target):
            return {"wild": hex(link.address)}
        return f"{cpp.shown_name(link.target)}*"

    def node(self, key: Key, node: Node) -> Json:
        run = self.runs[key]
        if len(run) == 1:
            unions = cpp.unions_in(key.type)
            return {"fields": self.values(node.fields), **({"unions": unions} if unions else {})}
        last, forward = self.now.objects[run[-1]], cpp.forward_links_of(key.type)
        assert isinstance(last, Node)
        # A link that stays inside the run is not one that leaves it.
        inside = (run[1], run[-2])
        leaving = {name: value for name in cpp.links_of(key.type)
                   for end in ((node, last) if name in forward else (last, node))
                   if not isinstance(value := end.fields[name], Link)
                   or self.now.targets.get(value) not in inside}
        about: Json = {"run": len(run), "last": self.history.labels[run[-1]]}
        if run[-1] in self.shape.unfinished:
            leaving.pop(forward[0], None)
            about["more"] = True
        return {"fields": self.values(leaving), **about}

    def array(self, key: Key, array: Array) -> Json:
        elements, memory = array.elements, self.now.memory
        element, length, address_of, is_in_a_row = elements
        earlier = self.history.drawn.get(key, {})
        if self.states[key] == "freed":
            return {"length": length, "slots": [slot for slot in earlier.get("slots", [])
                                                if not isinstance(slot[1], dict)]}
        pointed = sorted(self.pointed_slots.get(key, ()))
        watched = [index for index in pointed if MOST_SLOTS <= index < length]
        summary = is_in_a_row and is_simple(element) and not watched and (
            length, pointed, memory.read(address_of(0), min(length, MOST_SLOTS) * element.size),
            address_of(0))
        if summary and earlier and summary == self.history.slot_bytes[key][2]:
            return {"length": length, "slots": earlier["slots"]}
        addresses = {i: address_of(i) for i in [*range(min(length, MOST_SLOTS)), *watched]}
        data = {address: elements.data(memory, address) for address in addresses.values()}
        by_index = {index: data[address] for index, address in addresses.items()}
        old_data, old_by_index, _ = self.history.slot_bytes[key] if earlier else (data, by_index, 0)
        self.history.slot_bytes[key] = data, by_index, summary
        # A vector moves its elements to new addresses, and a deque gives them new indexes.
        changed = [index for index, address in addresses.items()
                   if data[address] not in (old_data.get(address), old_by_index.get(index))
                   and (index < MOST_SLOTS or index in old_by_index)][:MOST_SLOTS_SHOWN]
        wanted = list(range(length)) if length <= MOST_SLOTS_SHOWN else [0, length - 1]
        if length > MOST_SLOTS_SHOWN:
            blank = [bytes([byte]) * min(element.size, 256) for byte in (0, cpp.HEAP_FILL)]
            used = [index for index, address in addresses.items() if data[address] not in blank]
            wanted += pointed + changed[:4]
            wanted += [index + step for step in (-1, 1) for index in pointed]
            wanted += used if len(used) <= 16 else used[:5] + used[-5:]
        slots = sorted(list(dict.fromkeys(i for i in wanted if 0 <= i < length))[:MOST_SLOTS_SHOWN])
        self.changed += [[self.history.labels[key], index] for index in changed if index in slots]
        return {"length": length,
                "slots": [[index, self.value(self.now.slot(array, index))] for index in slots]}

    def grid(self, key: Key, grid: Grid, centre: list[int]) -> Json:
        height, size = grid.rows.length, grid.element.size
        left = max(0, min(centre[0] - WINDOW_WIDTH // 2, grid.width - WINDOW_WIDTH))
        top = max(0, min(centre[1] - WINDOW_HEIGHT // 2, height - WINDOW_HEIGHT))
        count, rows = min(grid.width, WINDOW_WIDTH), []
        for y in range(top, min(height, top + WINDOW_HEIGHT)):
            data = self.now.memory.read(grid.rows.address(y) + left * size, count * size) or b""
            rows.append(signs_of(grid.element, data))
        earlier = self.history.drawn.get(key, {})
        if (earlier.get("left"), earlier.get("top")) == (left, top) and earlier["rows"] != rows:
            self.changed += [[self.history.labels[key], left + x, top + y]
                             for y, pair in enumerate(zip(rows, earlier["rows"]))
                             for x, (sign, old) in enumerate(zip(*pair)) if sign != old]
        return {"width": grid.width, "height": height, "left": left, "top": top, "rows": rows}

    def marks(self, indexes: Iterable[tuple[str, Any, Any]]) -> list[Json]:
        """Takes the name and the value of each index, and the value of its array's variable."""
        marks = []
        for name, index, holder in indexes:
            key = self.object_of(holder)
            array = self.now.objects.get(key) if key else None
            if key and isinstance(array, Array) and type(index) is int and key in self.shown:
                slot = index + (isinstance(holder, Link) and array.slot_at(holder.address) or 0)
                mark = {"name": name, "to": self.history.labels[key], "slot": slot}
                if 0 <= slot <= array.elements.length and mark not in marks:
                    self.pointed_slots.setdefault(key, set()).add(slot)
                    marks.append(mark)
        return marks

    def lost(self) -> list[list[Key]]:
        return [self.runs[key] for key in self.shown if self.states[key] == "lost"]

    def cycles(self) -> list[tuple[Json, tuple[int, int]]]:
        """Each cycle that is in the picture, and what tells it from others in later steps."""
        cycles = []
        for number, (cycle, places) in enumerate(zip(self.shape.cycles, self.shape.cycle_places)):
            shown = sorted((key for key in self.shown if key in places), key=places.__getitem__)
            if shown:
                links = self.now.links[cycle[0]]
                field = next(name for name in cpp.forward_links_of(cycle[0].type) if name in links
                             and self.now.targets.get(links[name]) == cycle[1 % len(cycle)])
                cycles.append(({"field": field, "nodes": [self.label(key) for key in shown]},
                               self.shape.cycle_names[number]))
        return cycles

    def finish(self, centre: list[int]) -> Json:
        """`centre` is the cell that a large grid is shown around."""
        drawn: dict[Key, Json] = {}
        for key in sorted(self.shown, key=lambda key: key not in self.now.links):
            found = self.now.objects[key]
            name = cpp.shown_name(key.type) if isinstance(found, Node) else found.name
            drawn[key] = {"type": name, "state": self.states[key], **(
                self.node(key, found) if isinstance(found, Node)
                else self.array(key, found) if isinstance(found, Array)
                else self.grid(key, found, centre))}
        history = self.history
        history.last, history.objects = self.now, self.now.objects
        history.states, history.drawn = self.states, drawn
        objects = in_label_order({history.labels[key]: picture for key, picture in drawn.items()})
        return {"objects": objects,
                "changed": [change for change in self.changed if change[0] in objects]}
