"""Reads the variables of one step, and every object that their pointers lead to."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, field
from typing import Any, Dict, NamedTuple, Union

import cpp_types as cpp
from cpp_types import UNSET, Elements
from debugger import Kind, Type, Variable
from memory import WORD, Block, Heap, Memory

MOST_NODES = 1000  # per step
MOST_SLOTS = 512  # of an array, unless an index or a pointer names a later one
MOST_ELEMENTS = 1 << 28  # a container that claims more has not been constructed


class Key(NamedTuple):
    """Which object is meant. A block is part of it, because an address can be used twice."""

    address: int
    type: Type
    block: Block | None = None


class Link(NamedTuple):
    """A pointer that is neither null nor unset."""

    address: int
    target: Type
    smart: str = ""


# Each value is a Link, the Key of an object that is held by value, or ready for JSON.
Values = Dict[str, Any]


@dataclass
class Node:
    fields: Values
    data: bytes = b""


@dataclass
class Array:
    name: str
    elements: Elements
    slots: dict[int, Any] = field(default_factory=dict)  # those that have been read

    def slot_at(self, address: int) -> int | None:
        element, length, address_of = self.elements
        if length == 0:
            return None
        index, rest = divmod(address - address_of(0), element.size)
        if rest == 0 and 0 <= index <= length and (
                address_of(min(index, length - 1)) + (index == length) * element.size == address):
            return index
        return next((i for i in range(min(length, MOST_SLOTS)) if address_of(i) == address), None)


@dataclass
class Grid:
    name: str
    element: Type
    width: int
    rows: Elements  # the address of each row's first cell


Object = Union[Node, Array, Grid]


def is_small_value(type: Type) -> bool:
    return type.kind in (Kind.ENUM, Kind.BOOL, Kind.CHAR, Kind.SIGNED, Kind.UNSIGNED)


class Snapshot:
    def __init__(self, memory: Memory, heap: Heap, earlier: dict[Key, Object]) -> None:
        self.memory = memory
        self.heap = heap
        self.earlier = earlier
        self.objects: dict[Key, Object] = {}
        self.targets: dict[Link, Key] = {}  # for the links that lead to the start of a node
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
        if cpp.is_record(type) and not cpp.links_of(type) and not cpp.is_snake(type):
            for member in cpp.members_of(type):
                self.read_into(values, f"{name}.{member.name}", member.type,
                               address + member.offset, named)
            return
        values[name] = self.read_value(type, address)
        if named:
            self.variables.setdefault((address, type), name)

    def read_value(self, type: Type, address: int) -> Any:
        data = self.memory.read(address, min(type.size, 256))
        if not data:
            return UNSET
        if pointer := cpp.pointer_in(type):
            return self.read_pointer(pointer, data[pointer.offset:][:WORD])
        if cpp.links_of(type):
            return self.add_node(Key(address, type))
        if type.kind is not Kind.ARRAY and not cpp.is_library(type):
            return cpp.scalar(type, self.memory.read(address, type.size) or data)
        is_array = type.kind is Kind.ARRAY or cpp.base_name(type) == "array"
        if not is_array and cpp.is_unset(data, type.kind):
            return UNSET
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
        elements = cpp.elements_of(self.memory, type, address)
        if elements is None:
            self.closed.append((address, type.size))
            return name
        return self.add_array(key, name, elements) if 0 <= elements[1] < MOST_ELEMENTS else UNSET

    def read_grid(self, key: Key) -> Any:
        members = {name: (type, key.address + offset)
                   for name, offset, type in cpp.members_of(key.type)}
        width, height = (int(self.memory.words(members[name][1], 1)[0] % 2**32)
                         for name in ("width_", "height_"))
        cells, name = cpp.elements_of(self.memory, *members["values_"]), cpp.shown_name(key.type)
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
                row = cpp.elements_of(self.memory, outer.type, address)
            else:
                block = self.heap.blocks.get(self.memory.words(address, 1)[0])
                row = None if block is None or block.freed else cpp.in_a_row(
                    cell, block.start, block.size // cell.size)
                self.closed.append((address, WORD))
            if row is None or row.length < 1 or cpp.base_name(outer.type) in ("deque", "list"):
                return None
            rows.append(row)
        if any(row.length != rows[0].length for row in rows):
            return None
        return Grid(name, cell, rows[0].length,
                    Elements(cell, len(rows), lambda y: rows[y].address(0)))

    def add_array(self, key: Key, name: str, elements: Elements) -> Key:
        if key in self.objects:
            return key
        if grid := self.as_grid(name, elements):
            self.objects[key] = grid
            return key
        array = self.objects[key] = Array(name, elements)
        if not is_small_value(elements.type) and not cpp.is_cell(elements.type):
            read = min(elements.length, MOST_SLOTS)
            self.complete &= read == elements.length
            if cpp.pointer_in(elements.type):
                for index in range(read):
                    self.slot(array, index)
            else:
                self.closed += [(elements.address(i), elements.type.size) for i in range(read)]
        return key

    def slot(self, array: Array, index: int) -> Any:
        if index not in array.slots:
            type, address = array.elements.type, array.elements.address(index)
            data = self.memory.read(address, min(type.size, 256))
            array.slots[index] = (self.read_value(type, address) if cpp.pointer_in(type)
                                  else cpp.scalar(type, data) if data else UNSET)
        return array.slots[index]

    def add_node(self, key: Key) -> Key:
        if key in self.objects:
            return key
        earlier = self.earlier.get(key)
        if key.block and key.block.freed:  # the sanitizer has written over it
            fields = earlier.fields if isinstance(earlier, Node) else {}
            self.objects[key] = Node({name: value for name, value in fields.items()
                                      if name not in cpp.links_of(key.type)
                                      and not isinstance(value, (Link, Key))})
            return key
        data = self.memory.read(key.address, min(key.type.size, 4096)) or b""
        if isinstance(earlier, Node) and earlier.data == data:
            self.objects[key] = earlier
            self.waiting.extend(value for value in earlier.fields.values()
                                if isinstance(value, Link))
            return key
        node = self.objects[key] = Node({})
        closed = len(self.closed)
        for name, offset, type in cpp.members_of(key.type):
            self.read_into(node.fields, name, type, key.address + offset, False)
        # The same bytes mean the same node, unless it holds a container.
        holds_object = any(isinstance(value, Key) for value in node.fields.values())
        if closed == len(self.closed) and not holds_object:
            node.data = data
        return key

    def follow_links(self) -> None:
        """Nodes go first, because another pointer may lead to a field of one."""
        others: deque[Link] = deque()
        while self.waiting or others:
            is_deferred = not self.waiting
            link = (others if is_deferred else self.waiting).popleft()
            if link in self.targets:
                continue
            if len(self.objects) >= MOST_NODES:
                self.complete = False
            elif is_deferred or cpp.links_of(link.target):
                self.follow(link)
            else:
                others.append(link)

    def follow(self, link: Link) -> None:
        address, type, _ = link
        block = self.heap.block_at(address)
        if cpp.links_of(type):
            key = Key(address, type)
            if key not in self.objects:
                key = Key(address, type, block)
            fits = block is None or address + type.size <= block.start + block.size
            if fits and address % WORD == 0 and self.memory.read(address, 1):
                self.targets[link] = self.add_node(key)
        elif block is None or self.place_of(link) or cpp.is_snake(type):
            return
        elif node := next((key for key in self.earlier if key.block is block
                           and key.type is not type and cpp.links_of(key.type)), None):
            self.add_node(node)
        elif type.kind is Kind.OTHER or type.size == 0:
            self.closed.append((block.start, block.size))
        elif cpp.is_record(type) and block.size < 2 * type.size:
            self.targets[link] = self.add_node(Key(address, type, block))
        else:
            start = block.start + (address - block.start) % type.size  # after new[]'s own count
            length = (block.start + block.size - start) // type.size
            self.add_array(Key(start, type, block), f"{cpp.shown_name(type)}[]",
                           cpp.in_a_row(type, start, length))

    def place_of(self, link: Link) -> tuple[Key | None, int | str | None] | None:
        """The object and its slot or field that a link points at. A variable has no object."""
        if link in self.targets:
            return self.targets[link], None
        address, type, _ = link
        if (address, type) in self.variables:
            return None, self.variables[address, type]
        for key, found in self.objects.items():
            if isinstance(found, Node):
                if 0 <= address - key.address < key.type.size:
                    return key, next((name for name, offset, _ in cpp.members_of(key.type)
                                      if key.address + offset == address), None)
            elif isinstance(found, Array) and found.elements.type is type:
                if (slot := found.slot_at(address)) is not None:
                    return key, slot
            elif key.address == address:
                return key, None
        return None
