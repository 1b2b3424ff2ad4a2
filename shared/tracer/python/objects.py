"""The things that a snapshot finds in memory."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Dict, NamedTuple, Union

import cpp_types as cpp
from containers import BIT, Elements
from debugger import Type
from memory import Block

MOST_SLOTS = 512  # of an array, unless an index or a pointer names a later one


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
    beside: str = ""  # the rest of the slot that holds it, such as a map's key


# Each value is a Link, the Key of an object that is held by value, or ready for JSON.
Values = Dict[str, Any]


@dataclass(eq=False)
class Node:
    fields: Values
    links: dict[str, Link] = field(default_factory=dict)  # the fields that are links
    data: bytes = b""  # its bytes, if they say everything about it


@dataclass(eq=False)
class Array:
    name: str
    elements: Elements
    slots: dict[int, Any] = field(default_factory=dict)  # those that have been read

    def slot_at(self, address: int, may_be_end: bool = True) -> int | None:
        """The slot that holds the address. The place after the last one counts as a slot."""
        element, length, address_of, is_in_a_row = self.elements
        if length == 0 or element is BIT:
            return None
        if is_in_a_row:
            index = (address - address_of(0)) // element.size
            candidates = range(max(index, 0), min(index + 1, length))
        else:
            candidates = range(min(length, MOST_SLOTS))
        for index in (*candidates, length - 1):
            if 0 <= address - address_of(index) < element.size:
                return index
        return length if may_be_end and address == address_of(length - 1) + element.size else None


@dataclass(eq=False)
class Grid:
    name: str
    element: Type
    width: int
    rows: Elements  # the address of each row's first cell


Object = Union[Node, Array, Grid]


class Identities:
    """Gives a node one key, whichever of its base classes a pointer has as its type."""

    def __init__(self, derived: list[Type]) -> None:
        self.derived = set(derived)
        self.known: dict[tuple[int, Block | None], Key] = {}

    def key_of(self, link: Link, block: Block | None) -> Key:
        key = self.known.get((link.address, block))
        if key is None or not cpp.are_related(key.type, link.target):
            key = self.whole_object(link, block)
            self.known[link.address, block] = self.known[key.address, block] = key
        return key

    def whole_object(self, link: Link, block: Block | None) -> Key:
        """The derived class that fills the block exactly, if only one line of classes does."""
        self.derived.add(link.target)
        header = 16 if link.smart in ("shared_ptr", "weak_ptr") else 0  # of make_shared
        fitting = [
            Key(start, type, block) for type in self.derived
            if block and link.target in (bases := cpp.bases_of(type))
            and (start := link.address - bases[link.target]) in (block.start, block.start + header)
            and start + type.size == block.start + block.size]
        deepest = [key for key in fitting
                   if all(other.type in cpp.bases_of(key.type) for other in fitting)]
        # Two classes with the same bytes cannot be told apart, so the pointer's own type stands.
        is_larger = deepest and deepest[0].type.size > link.target.size
        return deepest[0] if is_larger else Key(link.address, link.target, block)
