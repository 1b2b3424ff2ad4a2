"""Turns snapshots into the memory part of steps: labels, states, changes and folding."""

from __future__ import annotations

from collections import Counter
from typing import Any, Dict, Iterable, Optional

import cpp_types as cpp
import node_graph
from debugger import Type
from memory import Heap, Memory
from output import Json
from snapshot import MOST_SLOTS, Array, Grid, Key, Link, Node, Object, Snapshot, Values

SlotBytes = Dict[int, Optional[bytes]]

MOST_OBJECTS = 40
MOST_FREED = 8  # that nothing points at
MOST_SLOTS_SHOWN = 24
MOST_BLOCKS_SEARCHED = 20000
WINDOW_WIDTH, WINDOW_HEIGHT = 24, 16
SIGNS = {"empty": ".", "wall": "#", "food": "*", "body": "o"}


def letters(number: int) -> str:
    """A for 0, Z for 25, AA for 26."""
    rest, last = divmod(number, 26)
    return (letters(rest - 1) if rest else "") + chr(ord("A") + last)


def sign_of(value: Any) -> str:
    if isinstance(value, str):
        return SIGNS.get(value.lower(), value.strip("'")[:1] or "'")
    return str(int(value)) if isinstance(value, int) and 0 <= value <= 9 else "?"


class History:
    """What the steps so far have shown."""

    def __init__(self, heap: Heap) -> None:
        self.heap = heap
        self.objects: dict[Key, Object] = {}
        self.states: dict[Key, str] = {}
        self.labels: dict[Key, str] = {}
        self.label_counts: Counter[type] = Counter()
        self.drawn: dict[Key, Json] = {}
        self.slot_bytes: dict[Key, tuple[SlotBytes, SlotBytes]] = {}  # by address, and by index
        self.order = node_graph.Order()
        self.node_types: dict[int, Type] = {}  # by size
        self.just_freed: list[Key] = []

    def snapshot(self, memory: Memory) -> Snapshot:
        return Snapshot(memory, self.heap, self.objects)

    def label(self, key: Key, kind: type) -> str:
        if key not in self.labels:
            count = self.label_counts[kind]
            self.label_counts[kind] += 1
            is_node = kind is Node
            self.labels[key] = letters(count) if is_node else f"{kind.__name__.lower()} {count + 1}"
        return self.labels[key]

    def node_order(self) -> list[str]:
        placed = [self.labels[key] for key in self.order.placed]
        return list(dict.fromkeys(placed + [label for label in self.labels.values()
                                            if " " not in label]))

    def lost_unseen(self, now: Snapshot, roots: list[tuple[int, int]]) -> list[Key]:
        """Nodes that were lost in lines that were not traced. Only their size tells their type."""
        if len(self.heap.blocks) > MOST_BLOCKS_SEARCHED:
            return []
        reached = self.heap.reachable_from(now.memory, roots)
        known = {key.block for key in self.labels}
        return [Key(block.start, self.node_types[block.size], block)
                for block in self.heap.blocks.values()
                if not block.freed and block.size in self.node_types and block not in reached
                and block not in known and not any(start == block.start for start, _ in roots)]

    def settle_states(self, now: Snapshot, roots: list[tuple[int, int]] | None) -> dict[Key, str]:
        """Adds the objects that no pointer leads to. `roots` is given at the start of a call."""
        now.follow_links()
        self.node_types.update((type.size, type) for type in now.node_types)
        missing = [key for key in self.objects if key.block and key not in now.objects]
        if roots is not None:
            self.just_freed = []
            missing += self.lost_unseen(now, roots) if now.complete else []
        reached = set(now.objects)
        hidden = self.heap.reachable_from(now.memory, now.closed) if missing else set()
        is_complete = now.complete
        for key in missing:
            assert key.block
            if key.block.freed and self.states.get(key) != "freed":
                self.just_freed = self.just_freed[1 - MOST_FREED:] + [key]
        for key in missing:
            assert key.block
            earlier = self.objects.get(key)
            if key in self.just_freed if key.block.freed else is_complete:
                if earlier is None or isinstance(earlier, Node):
                    now.add_node(key)
                elif isinstance(earlier, Array) and key.block not in hidden:
                    now.add_array(key, earlier.name, earlier.elements)
        now.follow_links()
        for key in reached:
            if key.block and key.block.freed and self.states.get(key) == "live":
                self.just_freed = self.just_freed[1 - MOST_FREED:] + [key]
        return {key: "freed" if key.block and key.block.freed
                else "live" if key in reached or key.block is None or key.block in hidden
                else "lost" for key in now.objects}


class Picture:
    """One step. Make it, convert the variables with values(), and then call finish()."""

    def __init__(self, history: History, now: Snapshot, states: dict[Key, str],
                 variables: Iterable[Values]) -> None:
        self.history, self.now, self.states = history, now, states
        self.changed: list[list[Any]] = []
        self.pointed_slots: dict[Key, set[int]] = {}
        self.nodes = {key: found for key, found in now.objects.items() if isinstance(found, Node)}
        self.following: node_graph.Successors = {}
        self.unfinished: set[Key] = set()
        for key, node in self.nodes.items():
            links = cpp.links_of(key.type)
            link = node.fields.get(links[0]) if links and states[key] != "freed" else None
            self.following[key] = now.targets.get(link) if isinstance(link, Link) else None
            if isinstance(link, Link) and self.following[key] is None and not now.complete:
                self.unfinished.add(key)
        if not history.labels.keys() >= now.objects.keys():
            for key in [*node_graph.in_chain_order(self.following), *now.objects]:
                history.label(key, type(now.objects[key]))
        history.order.update(self.following)

        important = self.note_changed_nodes()
        for values in variables:
            important += [key for key in map(self.object_of, values.values()) if key]
        self.runs = {run[0]: run for run in
                     node_graph.runs_in(self.following, important, states, self.unfinished)}
        self.run_of = {key: first for first, run in self.runs.items() for key in run}
        shown = [key for key in now.objects if self.run_of.get(key, key) == key]
        if len(shown) > MOST_OBJECTS:
            shown = list(dict.fromkeys(important + shown))[:MOST_OBJECTS]
        self.shown = dict.fromkeys(shown)

    def note_changed_nodes(self) -> list[Key]:
        history, changed = self.history, []
        for key, found in self.now.objects.items():
            earlier = history.objects.get(key)
            if history.states.get(key) != self.states[key]:
                if history.states:
                    self.changed.append([history.labels[key]])
                    # A whole chain can be lost at once. Its ends are shown in any case.
                    changed += [key] if self.states[key] == "freed" else []
            elif isinstance(found, Node) and isinstance(earlier, Node) and found is not earlier:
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
        return pointer if pointer["to"] else "..."

    def outside_value(self, link: Link) -> Any:
        """A pointer to something that is not drawn."""
        data = self.now.memory.read(link.address, max(1, min(link.target.size, 256)))
        if data and cpp.links_of(link.target) and link.address % 8 == 0:
            return "..."
        if not data or cpp.links_of(link.target):
            return {"wild": hex(link.address)}
        return f"{cpp.shown_name(link.target)}*"

    def node(self, key: Key) -> Json:
        fields = self.nodes[key].fields
        if key not in self.runs:
            return {"fields": self.values(fields)}
        last, links = self.runs[key][-1], cpp.links_of(key.type)
        leaving = {name: (self.nodes[last].fields if name == links[0] else fields)[name]
                   for name in fields if name in links}
        run: Json = {"run": len(self.runs[key]), "last": self.history.labels[last]}
        if last in self.unfinished:
            del leaving[links[0]]
            run["more"] = True
        return {"fields": self.values(leaving), **run}

    def array(self, key: Key, array: Array) -> Json:
        element, length, address_of = array.elements
        earlier = self.history.drawn.get(key, {})
        if self.states[key] == "freed":
            return {"length": length, "slots": [slot for slot in earlier.get("slots", [])
                                                if not isinstance(slot[1], dict)]}
        pointed = sorted(self.pointed_slots.get(key, ()))
        watched = [*range(min(length, MOST_SLOTS)), *(i for i in pointed if i < length)]
        addresses = {index: address_of(index) for index in watched}
        read, size = self.now.memory.read, min(element.size, 256)
        data = {address: read(address, size) for address in addresses.values()}
        by_index = {index: data[address] for index, address in addresses.items()}
        old_data, old_by_index = self.history.slot_bytes[key] if earlier else (data, by_index)
        self.history.slot_bytes[key] = data, by_index
        # A vector moves its elements to new addresses, and a deque gives them new indexes.
        changed = [index for index, address in addresses.items()
                   if data[address] not in (old_data.get(address), old_by_index.get(index))
                   and (index < MOST_SLOTS or index in old_by_index)][:MOST_SLOTS_SHOWN]
        wanted = list(range(length)) if length <= MOST_SLOTS_SHOWN else [0, length - 1]
        if length > MOST_SLOTS_SHOWN:
            blank = (bytes(size), bytes([cpp.HEAP_FILL]) * size)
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
            rows.append("".join(sign_of(cpp.scalar(grid.element, data[at:at + size]))
                                for at in range(0, len(data), size)))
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

    def finish(self, centre: list[int]) -> Json:
        """`centre` is the cell that a large grid is shown around."""
        drawn: dict[Key, Json] = {}
        for key in sorted(self.shown, key=lambda key: key not in self.nodes):
            found = self.now.objects[key]
            name = cpp.shown_name(key.type) if isinstance(found, Node) else found.name
            drawn[key] = {"type": name, "state": self.states[key], **(
                self.node(key) if isinstance(found, Node)
                else self.array(key, found) if isinstance(found, Array)
                else self.grid(key, found, centre))}
        history = self.history
        history.objects, history.states, history.drawn = self.now.objects, self.states, drawn
        objects = dict(sorted(((history.labels[key], picture) for key, picture in drawn.items()),
                              key=lambda entry: (len(entry[0]), entry[0])))
        cycles = [{"field": cpp.links_of(cycle[0].type)[0],
                   "nodes": [label for label in dict.fromkeys(map(self.label, cycle)) if label]}
                  for cycle in node_graph.cycles_in(self.following)]
        return {"objects": objects, "cycles": [cycle for cycle in cycles if cycle["nodes"]],
                "changed": [change for change in self.changed if change[0] in objects]}
