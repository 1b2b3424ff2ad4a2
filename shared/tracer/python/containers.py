"""Where the standard containers keep their elements.

The debuggers' own printers are not used: gdb has none for libc++, and the two give different text.
The layouts below are fixed by the ABIs of libstdc++ and libc++.
"""

from __future__ import annotations

import platform
import re
from functools import lru_cache
from typing import Callable, NamedTuple

import cpp_types as cpp
from debugger import Field, Kind, Type
from memory import WORD, Memory

MOST_NODES = 2000  # of a list, a tree or a table
MOST_CHARACTERS = 60


class Made(Type):
    """A type that a container's name implies, and that the debugger may not know."""

    def __init__(self, kind: Kind, name: str, size: int, members: list[Field]) -> None:
        self.kind, self.name, self.size, self.members = kind, name, size, members

    def inner(self, index: int = 0) -> Type | None:
        return self.members[index].type if self.members else None

    def fields(self) -> list[Field]:
        return self.members

    def enumerators(self) -> dict[int, str]:
        return {}


BIT = Made(Kind.BOOL, "bool", 1, [])  # its address counts bits, not bytes


class Elements(NamedTuple):
    type: Type
    length: int
    address: Callable[[int], int]
    is_in_a_row: bool = False

    def data(self, memory: Memory, address: int) -> bytes | None:
        if self.type is not BIT:
            return memory.read(address, min(self.type.size, 256))
        byte = memory.read(address // 8, 1)
        return byte and bytes([byte[0] >> address % 8 & 1])


def rounded_up(offset: int, type: Type) -> int:
    return offset + -offset % cpp.alignment_of(type)


def is_libcxx(type: Type) -> bool:
    return type.name.startswith("std::__1::")


@lru_cache(maxsize=None)
def library_name(type: Type) -> str:
    return cpp.base_name(type) if type.name.startswith("std::") else ""


@lru_cache(maxsize=None)
def offset_of(type: Type, wanted: str) -> int | None:
    """Of a member at any depth. What comes before it depends on the hash or the comparison."""
    for name, offset, member in type.fields() if type.kind is Kind.STRUCT else []:
        inside = 0 if name == wanted else offset_of(member, wanted)
        if inside is not None:
            return offset + inside
    return None


@lru_cache(maxsize=None)
def element_of(type: Type) -> Type | None:
    first = cpp.inner_of(type)
    if library_name(type) == "bitset" or (
            library_name(type) == "vector" and first and first.kind is Kind.BOOL
            and first is type.inner()):
        return BIT
    if first is None or not library_name(type).endswith("map"):
        return first
    second = type.inner(1)
    if second is None:
        return None
    offset = rounded_up(first.size, second)
    return Made(Kind.STRUCT, "std::pair<>", offset + second.size,
                [Field("first", 0, first), Field("second", offset, second)])


def in_a_row(element: Type, start: int, length: int) -> Elements:
    return Elements(element, length, lambda index: start + index * element.size, True)


def bit_elements(memory: Memory, type: Type, address: int) -> Elements:
    if size := re.search(r"bitset<(\d+)", type.name):
        start, length = address, int(size[1])
    elif is_libcxx(type):
        start, length = memory.words(address, 2)
    else:
        start, _, end, last_bits = memory.words(address, 4)
        length = 8 * (end - start) + last_bits % 2**32
    return Elements(BIT, length, lambda index: 8 * start + index)


def deque_elements(memory: Memory, type: Type, element: Type, address: int) -> Elements:
    size = element.size
    if type.size == 6 * WORD:  # libc++
        _, table, _, _, first, length = memory.words(address, 6)
        per_block = 4096 // size if size < 256 else 16
    else:
        _, _, begin, begin_block, _, table, end, end_block, _, end_table = memory.words(address, 10)
        per_block = max(1, 512 // size)
        first = (begin - begin_block) // size
        length = (end_table - table) // WORD * per_block + (end - end_block) // size - first

    def address_of(index: int) -> int:
        block, place = divmod(first + index, per_block)
        return memory.words(table + block * WORD, 1)[0] + place * size

    return Elements(element, length, address_of)


def chain_from(memory: Memory, start: int, link: int = 0) -> list[int]:
    """The nodes after `start`, each of which has the next one's address at the offset `link`."""
    found: list[int] = []
    node = memory.words(start + link, 1)[0]
    while node not in (0, start) and len(found) < MOST_NODES:
        found.append(node)
        node = memory.words(node + link, 1)[0]
    return found


def tree_from(memory: Memory, root: int, left: int) -> list[int]:
    """In order. A node has its left child's address at the offset `left`, and then its right's."""
    found: list[int] = []
    above: list[int] = []
    node = root
    while (node or above) and len(found) + len(above) < MOST_NODES:
        if node:
            above.append(node)
            node = memory.words(node + left, 1)[0]
        else:
            found.append(above.pop())
            node = memory.words(found[-1] + left + WORD, 1)[0]
    return found


def nodes_of(memory: Memory, type: Type, address: int) -> tuple[list[int], int, int] | None:
    """A linked container's first nodes, how many it has, and the bytes before a node's element."""
    name, is_llvm = library_name(type).replace("multi", ""), is_libcxx(type)
    if name == "forward_list":
        nodes = chain_from(memory, address)
        return nodes, len(nodes), WORD
    if name == "list":
        nodes = chain_from(memory, address, WORD if is_llvm else 0)  # libc++ puts prev first
        count, header = address + 2 * WORD, 2 * WORD
    elif name in ("unordered_set", "unordered_map"):
        start = address + (offset_of(type, "_M_before_begin") or 2 * WORD)
        nodes = chain_from(memory, start)
        count, header = start + WORD, 2 * WORD if is_llvm else WORD
    elif name in ("set", "map"):
        start = address + (offset_of(type, "_M_header") or 0)
        nodes = tree_from(memory, memory.words(start + WORD, 1)[0], 0 if is_llvm else 2 * WORD)
        count = start + (2 if is_llvm else 4) * WORD
        header = 3 * WORD + 1 if is_llvm else 4 * WORD
    else:
        return None
    return nodes, len(nodes) if len(nodes) < MOST_NODES - 64 else memory.words(count, 1)[0], header


def elements_of(memory: Memory, type: Type, address: int) -> Elements | None:
    """The elements of an array or a standard container, or None for any other type."""
    element, name = element_of(type), library_name(type)
    if element is None or element.size == 0:
        return None
    if element is BIT:
        return bit_elements(memory, type, address)
    if type.kind is Kind.ARRAY or name == "array":
        return in_a_row(element, address, type.size // element.size)
    if name == "vector":
        begin, end = memory.words(address, 2)
        return in_a_row(element, begin, (end - begin) // element.size)
    if name == "span" and type.size == 2 * WORD:
        return in_a_row(element, *memory.words(address, 2))
    if name == "deque":
        return deque_elements(memory, type, element, address)
    if name in ("queue", "stack", "priority_queue"):
        return elements_of(memory, cpp.members_of(type)[0].type, address)
    if linked := nodes_of(memory, type, address):
        nodes, count, header = linked
        offset = rounded_up(header, element)
        return Elements(element, count, lambda i: nodes[i] + offset if i < len(nodes) else 0)
    return None


def string_at(memory: Memory, type: Type, address: int) -> str | None:
    """A std::string or a std::string_view, in quotes. None if it is not yet, or no longer, one."""
    first, second, third = memory.words(address, 3)
    start, length = first, second
    if library_name(type) == "basic_string_view":
        start, length = (first, second) if is_libcxx(type) else (second, first)
    elif is_libcxx(type) and platform.machine() == "arm64":  # Apple's own layout
        start, length = (first, second) if third >> 63 else (address, third >> 56)
    elif is_libcxx(type):
        start, length = (third, second) if first & 1 else (address + 1, first % 256 // 2)
    data = memory.read(start, min(length, MOST_CHARACTERS)) if length else b""
    if data is None:
        return None
    text = data.decode(errors="replace").replace("\n", "\\n")
    return f'"{text}{"..." * (length > MOST_CHARACTERS)}"'
