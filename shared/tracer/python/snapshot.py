"""Reads the variables of one step, and every object that their pointers lead to."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import containers
import cpp_types as cpp
from containers import BIT, Elements
from cpp_types import UNSET
from debugger import Kind, Type, Variable
from memory import PAGE, WORD, Block, Heap, Memory
from objects import MOST_SLOTS, Array, Grid, Identities, Key, Link, Node, Object, Values

MOST_NODES = 1000  # per step
FEWEST_NODES = 8  # from each variable, even when the others have used that up
MOST_ELEMENTS = 1 << 28  # a container that claims more has not been constructed
MOST_IN_A_SLOT = 8  # the elements of a container that is itself an element


@dataclass
class Region:
    """The nodes that one link led to. Most lines change none of their links, and then the next
    snapshot takes them over without walking through them again."""

    nodes: dict[Key, Node]
    links: dict[Key, dict[str, Link]]
    targets: dict[Link, Key]
    leaving: list[Link]
    is_complete: bool
    pages: dict[int, bytes | None] = field(default_factory=dict)
    keys_by_page: dict[int, list[Key]] = field(default_factory=dict)


def is_small_value(type: Type) -> bool:
    return type.kind in (Kind.ENUM, Kind.BOOL, Kind.CHAR, Kind.SIGNED, Kind.UNSIGNED)


def is_simple(type: Type) -> bool:
    """Whether it holds no pointer."""
    return is_small_value(type) or type.kind is Kind.FLOAT or cpp.is_cell(type)


class Snapshot:
    def __init__(self, memory: Memory, heap: Heap, identities: Identities,
                 before: Snapshot | None = None) -> None:
        self.memory, self.heap, self.identities = memory, heap, identities
        self.heap_events = heap.events_read
        self.earlier: dict[Key, Object] = before.objects if before else {}
        self.earlier_held: dict[int, Key] = before.held if before else {}
        self.earlier_regions: dict[Link, Region] = (
            before.regions if before and before.heap_events == self.heap_events else {})
        self.objects: dict[Key, Object] = {}
        self.links: dict[Key, dict[str, Link]] = {}  # of every node
        self.targets: dict[Link, Key] = {}  # for the links that lead to a node
        self.regions: dict[Link, Region] = {}
        self.held: dict[int, Key] = {}  # the nodes that are held by value, such as a sentinel
        self.freed: list[Key] = []
        self.variables: dict[tuple[int, Type], str] = {}
        self.closed: list[tuple[int, int]] = []  # memory that may hold pointers which are not seen
        self.node_types: set[Type] = set()
        self.waiting: deque[Link] = deque()
        self.complete = True

    def read_variables(self, variables: list[Variable]) -> Values:
        values: Values = {}
        for variable in variables:
            self.read_into(values, variable.name, cpp.plain(variable.type), variable.address, True)
        return values

    def read_into(self, values: Values, name: str, type: Type, address: int, named: bool) -> None:
        if named:
            self.variables.setdefault((address, type), name)
        if cpp.is_record(type) and not cpp.links_of(type) and not cpp.is_snake(type):
            self.read_members(values, f"{name}.", type, address, named)
        else:
            values[name] = self.read_value(type, address)

    def read_members(self, values: Values, prefix: str, type: Type, address: int,
                     named: bool) -> None:
        for name, offset, member in cpp.members_of(type):
            if any(name in group for group in cpp.unions_in(type)):
                values[prefix + name] = self.read_shared(member, address + offset)
            else:
                self.read_into(values, prefix + name, member, address + offset, named)

    def read_shared(self, type: Type, address: int) -> Any:
        """A member of a union may not be the one in use, so only a likely pointer is followed."""
        self.closed.append((address, type.size))
        if type.kind is not Kind.POINTER:
            data = self.memory.read(address, type.size)
            return cpp.scalar(type, data) if data else UNSET
        target = self.memory.words(address, 1)[0]
        block = self.heap.block_at(target)
        return self.read_value(type, address) if target == 0 or (block and not block.freed) else "-"

    def read_value(self, type: Type, address: int) -> Any:
        data = self.memory.read(address, min(type.size, 256))
        if not data:
            return UNSET
        if pointer := cpp.pointer_in(type):
            return self.read_pointer(pointer, data[pointer.offset:][:WORD])
        if cpp.links_of(type):
            key = Key(address, type)
            self.held.update((address + offset, key) for offset in cpp.bases_of(type).values())
            return self.add_node(key)
        if type.kind is not Kind.ARRAY and not cpp.is_library(type) or cpp.is_record(type):
            return cpp.scalar(type, self.memory.read(address, type.size) or data)
        is_array = type.kind is Kind.ARRAY or cpp.base_name(type) == "array"
        if not is_array and cpp.is_unset(data, type.kind):
            return UNSET
        if containers.library_name(type) == "optional" and (inner := cpp.inner_of(type)):
            is_set = self.memory.read(address + inner.size, 1) == b"\1"
            return self.read_part(inner, address) if is_set else "nullopt"
        if containers.library_name(type) in ("basic_string", "basic_string_view"):
            self.closed.append((address, WORD))
            return containers.string_at(self.memory, type, address) or UNSET
        return self.read_container(type, address)

    def read_pointer(self, pointer: cpp.Pointer, data: bytes) -> Any:
        if cpp.links_of(pointer.target):
            self.node_types.add(pointer.target)
        if cpp.is_unset(data, Kind.POINTER):
            return UNSET
        address = int.from_bytes(data, "little")
        if address == 0:
            return None
        link = Link(address + pointer.skip, pointer.target, pointer.smart)
        self.waiting.append(link)
        return link

    def read_container(self, type: Type, address: int) -> Any:
        key, name = Key(address, type), cpp.shown_name(type)
        if cpp.base_name(type) == "Rng":
            return f"Rng, {self.memory.words(address, 2)[1]} draws"
        if cpp.base_name(type) == "Grid":
            return self.read_grid(key)
        elements = containers.elements_of(self.memory, type, address)
        if elements is None:
            self.closed.append((address, type.size))
            return name
        return self.add_array(key, name, elements) if 0 <= elements[1] < MOST_ELEMENTS else UNSET

    def read_grid(self, key: Key) -> Any:
        members = {name: (type, key.address + offset)
                   for name, offset, type in cpp.members_of(key.type)}
        width, height = (int(self.memory.words(members[name][1], 1)[0] % 2**32)
                         for name in ("width_", "height_"))
        cells = containers.elements_of(self.memory, *members["values_"])
        name = cpp.shown_name(key.type)
        if cells is None:
            return name
        if cells.length != width * height:
            return UNSET
        cell = cells.type
        if name == "Grid<bool>":  # it keeps each bool in a struct
            cell = next(type for _, _, type in cpp.members_of(cell))
        if not is_small_value(cell):
            return self.add_array(key, name, cells)
        start, row_size = cells.address(0), width * cell.size
        self.objects[key] = Grid(name, cell, width,
                                 Elements(cell, height, lambda y: start + y * row_size))
        return key

    def as_grid(self, name: str, outer: Elements) -> Grid | None:
        """Rows of one length, in a T[][], a vector of vectors or a T**."""
        pointer = cpp.pointer_in(outer.type)
        cell = pointer.target if pointer else cpp.inner_of(outer.type)
        if cell is None or not is_small_value(cell) or not 1 < outer.length <= MOST_SLOTS:
            return None
        rows = []
        for address in map(outer.address, range(outer.length)):
            if pointer is None:
                row = containers.elements_of(self.memory, outer.type, address)
            else:
                block = self.heap.blocks.get(self.memory.words(address, 1)[0])
                row = None if block is None or block.freed else containers.in_a_row(
                    cell, block.start, block.size // cell.size)
                self.closed.append((address, WORD))
            if row is None or row.length < 2 or not row.is_in_a_row:
                return None
            rows.append(row)
        if any(row.length != rows[0].length for row in rows):
            return None
        return Grid(name, cell, rows[0].length,
                    Elements(cell, len(rows), lambda y: rows[y].address(0)))

    def add_array(self, key: Key, name: str, elements: Elements) -> Key:
        if key in self.objects:
            return key
        if key.block and key.block.freed:
            self.freed.append(key)
            self.objects[key] = Array(name, elements)
        elif grid := self.as_grid(name, elements):
            self.objects[key] = grid
        else:
            array = self.objects[key] = Array(name, elements)
            if not is_simple(elements.type):
                self.complete &= elements.length <= MOST_SLOTS
                for index in range(min(elements.length, MOST_SLOTS)):
                    self.closed.append((elements.address(index), elements.type.size))
                    if cpp.pointer_in(elements.type) or cpp.only_pointer_of(elements.type):
                        self.slot(array, index)
        return key

    def slot(self, array: Array, index: int) -> Any:
        if index not in array.slots:
            array.slots[index] = self.read_element(array.elements, index)
        return array.slots[index]

    def read_element(self, elements: Elements, index: int) -> Any:
        if elements.type is not BIT:
            return self.read_part(elements.type, elements.address(index))
        return elements.data(self.memory, elements.address(index)) == b"\1"

    def read_part(self, type: Type, address: int) -> Any:
        """What must fit into one box: a pointer, or else text."""
        if cpp.is_record(type) and not type.is_union:
            pointer = cpp.only_pointer_of(type)
            is_pair = containers.library_name(type) == "pair"
            text = (": " if is_pair else ", ").join(
                ("" if is_pair else f"{name}: ") + self.text_at(member, address + offset)
                for name, offset, member in cpp.members_of(type)
                if not pointer or name != pointer.name)
            if pointer is None:
                return text
            value = self.read_value(pointer.type, address + pointer.offset)
            if not isinstance(value, Link):
                return f"{text}: {'null' if value is None else '?'}" if text else value
            self.waiting[-1] = value = value._replace(beside=text)
            return value
        inner = None if cpp.pointer_in(type) else containers.elements_of(self.memory, type, address)
        if inner is None or not 0 <= inner.length < MOST_ELEMENTS:
            return self.read_value(type, address) if cpp.base_name(type) != "Grid" else "Grid"
        if inner.type is BIT:
            bits = range(min(inner.length, 4 * MOST_IN_A_SLOT))
            return "".join("01"[self.read_element(inner, i)] for i in bits) + "..." * (
                inner.length > len(bits))
        texts = [self.text_at(inner.type, inner.address(i))
                 for i in range(min(inner.length, MOST_IN_A_SLOT))]
        return f"[{' '.join(texts)}{' ...' * (inner.length > MOST_IN_A_SLOT)}]"

    def text_at(self, type: Type, address: int) -> str:
        if cpp.pointer_in(type):
            return cpp.shown_name(type) if self.memory.words(address, 1)[0] else "null"
        value = self.read_part(type, address)
        if isinstance(value, Link):
            return f"{value.beside}: {cpp.shown_name(value.target)}*"
        return "?" if value is UNSET else "null" if value is None else (
            str(value).lower() if isinstance(value, bool) else str(value))

    def add_node(self, key: Key) -> Key:
        if key in self.objects:
            return key
        earlier = self.earlier.get(key)
        if key.block and key.block.freed:  # the sanitizer has written over it
            fields = earlier.fields if isinstance(earlier, Node) else {}
            node = Node({name: value for name, value in fields.items()
                         if name not in cpp.links_of(key.type)
                         and not isinstance(value, (Link, Key))})
            self.freed.append(key)
        elif isinstance(earlier, Node) and earlier.data == self.bytes_of(key):
            node = earlier
            self.waiting.extend(node.links.values())
        else:
            node = self.read_node(key)
        self.objects[key], self.links[key] = node, node.links
        return key

    def bytes_of(self, key: Key) -> bytes | None:
        return self.memory.read(key.address, min(key.type.size, PAGE))

    def read_node(self, key: Key) -> Node:
        node, closed = Node({}), len(self.closed)
        self.read_members(node.fields, "", key.type, key.address, False)
        node.links = {name: value for name, value in node.fields.items() if isinstance(value, Link)}
        if key.block and cpp.links_of(key.type):
            self.node_types.add(key.type)
        # The same bytes mean the same node, unless it holds a container.
        holds_object = any(isinstance(value, Key) for value in node.fields.values())
        if closed == len(self.closed) and not holds_object:
            node.data = self.bytes_of(key) or b""
        return node

    def follow_links(self) -> None:
        """Nodes go first, because another pointer may lead to a field of one."""
        others: deque[Link] = deque()
        while self.waiting or others:
            if not self.waiting:
                self.follow(others.popleft())
            elif not cpp.links_of((link := self.waiting.popleft()).target):
                others.append(link)
            elif link not in self.targets:
                outer, self.waiting = self.waiting, deque()
                region = self.take_over(link) or self.walk_from(link)
                self.complete &= region.is_complete
                self.waiting = outer
                outer.extend(region.leaving)

    def walk_from(self, start: Link) -> Region:
        old_objects, old_targets, leaving = len(self.objects), len(self.targets), []
        most, is_complete = max(MOST_NODES, old_objects + FEWEST_NODES), True
        self.waiting = deque([start])
        while self.waiting:
            link = self.waiting.popleft()
            if link in self.targets or not cpp.links_of(link.target):
                leaving.append(link)
            elif len(self.objects) < most:
                self.follow_to_node(link)
            else:
                is_complete = False
        found = dict(islice(self.objects.items(), old_objects, None))
        nodes = {key: node for key, node in found.items() if isinstance(node, Node) and node.data}
        targets = dict(islice(self.targets.items(), old_targets, None))
        region = Region(nodes, {key: node.links for key, node in nodes.items()}, targets,
                        [link for link in leaving if link not in targets], is_complete)
        if len(nodes) == len(found) > FEWEST_NODES and all(
                key in nodes or key.block is None for key in targets.values()):
            for key in nodes:
                for page in {key.address // PAGE, (key.address + key.type.size - 1) // PAGE}:
                    region.keys_by_page.setdefault(page, []).append(key)
            region.pages = {page: self.memory.page(page) for page in region.keys_by_page}
            self.regions[start] = region
        return region

    def take_over(self, start: Link) -> Region | None:
        region = self.earlier_regions.get(start)
        if region is None or self.held != self.earlier_held:
            return None
        for page, keys in region.keys_by_page.items():
            if region.pages[page] != (data := self.memory.page(page)):
                region.pages[page] = data
                for key in keys:
                    if region.nodes[key].data != self.bytes_of(key):
                        region.nodes[key] = node = self.read_node(key)
                        if node.links != region.links[key] or not node.data:
                            return None
        self.objects.update(region.nodes)
        self.links.update(region.links)
        self.targets.update(region.targets)
        self.regions[start] = region
        return region

    def follow_to_node(self, link: Link) -> None:
        key = self.held.get(link.address)
        if key is None or not cpp.are_related(key.type, link.target):
            key = self.identities.key_of(link, self.heap.block_at(link.address))
        address, type, block = key
        fits = block is None or address + type.size <= block.start + block.size
        if fits and address % WORD == 0 and self.memory.read(address, 1):
            self.targets[link] = self.add_node(key)

    def follow(self, link: Link) -> None:
        """A pointer that is no link between nodes."""
        address, type, *_ = link
        block = self.heap.block_at(address)
        if block is None or self.place_of(link) or cpp.is_snake(type):
            return
        known = next((key for key in self.earlier if key.block is block), None)
        if known and known.type is not type and cpp.links_of(known.type):
            self.add_node(known)
        elif type.kind is Kind.OTHER or type.size == 0 or not (
                known or self.begins(link, block)):
            self.closed.append((block.start, 0 if block.freed else block.size))
        elif cpp.is_record(type) and (
                block.size < 2 * (key := self.identities.key_of(link, block)).type.size
                or link.smart == "shared_ptr"):
            self.targets[link] = self.add_node(key)
        else:
            start = block.start + (address - block.start) % type.size  # after new[]'s own count
            length = (block.start + block.size - start) // type.size
            self.add_array(Key(start, type, block), f"{cpp.shown_name(type)}[]",
                           containers.in_a_row(type, start, length))

    def begins(self, link: Link, block: Block) -> bool:
        """Whether the block is made of what the link points at. If not, it points at a part of
        something else, and its type says nothing about the rest."""
        offset = link.address - block.start
        if offset == WORD:
            return self.memory.words(block.start, 1)[0] * link.target.size == block.size - WORD
        return offset == 0 or link.smart != ""

    def place_of(self, link: Link) -> tuple[Key | None, int | str | None] | None:
        """The object and its slot or field that a link points at. A variable has no object."""
        if link in self.targets:
            return self.targets[link], None
        address, type, *_ = link
        if (address, type) in self.variables:
            return None, self.variables[address, type]
        for key, found in self.objects.items():
            if isinstance(found, Node):
                if 0 <= address - key.address < key.type.size:
                    return key, next((name for name, offset, _ in cpp.members_of(key.type)
                                      if key.address + offset == address), None)
            elif isinstance(found, Array):
                if (slot := found.slot_at(address, found.elements.type is type)) is not None:
                    return key, slot
            elif key.address == address:
                return key, None
        return next(((None, name) for (at, whole), name in self.variables.items()
                     if cpp.bases_of(whole).get(type) == address - at), None)
