"""What a C++ type means for the picture, and where the standard containers keep their elements.

The debuggers' own printers are not used: gdb has none for libc++, and the two give different text.
The layouts below are fixed by the ABIs of libstdc++ and libc++.
"""

from __future__ import annotations

import re
import struct
from functools import lru_cache
from typing import Any, Callable, NamedTuple

from debugger import Field, Kind, Type
from lines import without_templates
from memory import WORD, Memory

UNSET = {"unset": True}
# The sanitizer fills new blocks with the first byte. GCC and Clang fill locals with the others.
HEAP_FILL, GCC_FILL, CLANG_FILL = 0xBE, 0xFE, 0xAA
MOST_LIST_NODES = 2000
SMART_POINTERS = ("unique_ptr", "shared_ptr", "weak_ptr")
# An iterator begins with an address. Its element lies this many bytes further on.
ITERATORS = {
    "__normal_iterator": 0, "__wrap_iter": 0, "_Deque_iterator": 0,
    "_List_iterator": 16, "_List_const_iterator": 16,
    "__list_iterator": 16, "__list_const_iterator": 16,
    "_Fwd_list_iterator": 8, "_Fwd_list_const_iterator": 8,
}


class Pointer(NamedTuple):
    target: Type
    smart: str = ""
    skip: int = 0  # what to add to the stored address
    offset: int = 0  # where in the value that address is stored


class Elements(NamedTuple):
    type: Type
    length: int
    address: Callable[[int], int]


@lru_cache(maxsize=None)
def base_name(type: Type) -> str:
    return without_templates(type.name).split("::")[-1].strip()


@lru_cache(maxsize=None)
def is_library(type: Type) -> bool:
    """Whether its members are none of the student's business."""
    return bool(re.match(r"std::|__gnu|fmt::|snake::(Arena|Snake|Rng|Grid|Batch|Diagram)\b",
                         type.name))


@lru_cache(maxsize=None)
def plain(type: Type) -> Type:
    """T, for a Tracked<T>."""
    is_tracked = type.kind is Kind.STRUCT and re.fullmatch(r"snake::Counted<.*>", type.name)
    return (type.inner() if is_tracked else None) or type


@lru_cache(maxsize=None)
def inner_of(type: Type) -> Type | None:
    inner = type.inner() if type.kind in (Kind.POINTER, Kind.ARRAY, Kind.STRUCT) else None
    return inner and plain(inner)


@lru_cache(maxsize=None)
def shown_name(type: Type) -> str:
    inner = inner_of(type)
    if type.kind in (Kind.POINTER, Kind.ARRAY) and inner:
        return shown_name(inner) + ("*" if type.kind is Kind.POINTER else "[]")
    name = ("std::" if type.name.startswith("std::") else "") + base_name(type)
    if name == "std::basic_string":
        return "std::string"
    return f"{name}<{shown_name(inner)}>" if inner and type.name.endswith(">") else name


@lru_cache(maxsize=None)
def members_of(type: Type) -> list[Field]:
    """The members of a struct and of the student's own base classes."""
    members = []
    for name, offset, member in type.fields():
        if name:
            members.append(Field(name, offset, plain(member)))
        elif member.kind is Kind.STRUCT and not is_library(member):
            members += [field._replace(offset=offset + field.offset)
                        for field in members_of(member)]
    return members


@lru_cache(maxsize=None)
def is_snake(type: Type) -> bool:
    return type.kind is Kind.STRUCT and (type.name == "snake::Snake" or any(
        not name and is_snake(base) for name, _, base in type.fields()))


@lru_cache(maxsize=None)
def is_cell(type: Type) -> bool:
    return type.kind is Kind.STRUCT and [field.name for field in members_of(type)] == ["x", "y"]


@lru_cache(maxsize=None)
def is_record(type: Type) -> bool:
    """Whether it is a struct that is shown member by member."""
    return (type.kind is Kind.STRUCT and not is_cell(type)
            and (not is_library(type) or base_name(type) == "pair"))


@lru_cache(maxsize=None)
def pointer_in(type: Type) -> Pointer | None:
    inner = inner_of(type)
    name = base_name(type) if is_library(type) else ""
    if inner is None or (type.kind is not Kind.POINTER and not name):
        return None
    if type.kind is Kind.POINTER:
        return Pointer(inner)
    if name in SMART_POINTERS and (name != "unique_ptr" or type.size == WORD):
        return Pointer((inner_of(inner) if inner.kind is Kind.ARRAY else None) or inner, name)
    if name in ("__normal_iterator", "__wrap_iter"):
        return pointer_in(inner)
    if name == "__deque_iterator":  # libc++ stores the address of the element's block first
        return Pointer(inner, offset=WORD)
    return Pointer(inner, skip=ITERATORS[name]) if name in ITERATORS else None


@lru_cache(maxsize=None)
def links_of(type: Type) -> list[str]:
    """The members by which a node points at its own kind. The one to follow comes first."""
    names = [name for name, _, member in (members_of(type) if is_record(type) else [])
             if (pointer := pointer_in(member)) and pointer.target is type]
    return sorted(names, key=lambda name: bool(re.search("prev|back|before", name.lower())))


def is_unset(data: bytes, kind: Kind) -> bool:
    if data.count(data[0]) != len(data):
        return False
    if kind is Kind.UNSIGNED:  # where the other two bytes are likely as packed bits
        return data[0] == HEAP_FILL or (data[0] == GCC_FILL and len(data) > 1)
    return data[0] in (HEAP_FILL, GCC_FILL, CLANG_FILL)


@lru_cache(maxsize=1 << 16)
def scalar(type: Type, data: bytes) -> Any:
    """A number, a bool or a short text. A struct's members are joined by commas."""
    if data and is_unset(data, type.kind):
        return UNSET
    number = int.from_bytes(data, "little", signed=type.kind is not Kind.UNSIGNED)
    if type.kind in (Kind.SIGNED, Kind.UNSIGNED):
        return number if abs(number) < 2**53 else str(number)  # JavaScript would round it
    if type.kind is Kind.BOOL:
        return bool(number)
    if type.kind is Kind.CHAR:
        return f"'{chr(number)}'" if 32 <= number < 127 else number
    if type.kind is Kind.ENUM:
        return type.enumerators().get(number, number)
    if type.kind is Kind.FLOAT and len(data) in (4, 8):
        return f"{struct.unpack('f' if len(data) == 4 else 'd', data)[0]:g}"
    if not is_cell(type) and not is_record(type):
        return shown_name(type)
    parts = [(name, scalar(member, data[offset:offset + member.size]))
             for name, offset, member in members_of(type)]
    texts = [("" if is_cell(type) else f"{name}: ") + ("?" if part is UNSET else str(part))
             for name, part in parts]
    return ("," if is_cell(type) else ", ").join(texts)


def in_a_row(element: Type, start: int, length: int) -> Elements:
    return Elements(element, length, lambda index: start + index * element.size)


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


def list_elements(memory: Memory, type: Type, element: Type, address: int) -> Elements:
    header = WORD if base_name(type) == "forward_list" else 2 * WORD
    link = WORD if header > WORD and "std::__1::" in type.name else 0  # libc++ puts prev first
    found: list[int] = []
    node = memory.words(address + link, 1)[0]
    while node not in (0, address) and len(found) < MOST_LIST_NODES:
        found.append(node + header)
        node = memory.words(node + link, 1)[0]
    return Elements(element, len(found), found.__getitem__)


def elements_of(memory: Memory, type: Type, address: int) -> Elements | None:
    """The elements of an array or a standard sequence, or None for any other type."""
    element = inner_of(type)
    if element is None or element.size == 0:
        return None
    name = base_name(type) if type.name.startswith("std::") else ""
    if type.kind is Kind.ARRAY or name == "array":
        return in_a_row(element, address, type.size // element.size)
    if name == "vector" and element.kind is not Kind.BOOL:
        begin, end = memory.words(address, 2)
        return in_a_row(element, begin, (end - begin) // element.size)
    if name == "span" and type.size == 2 * WORD:
        return in_a_row(element, *memory.words(address, 2))
    if name == "deque":
        return deque_elements(memory, type, element, address)
    if name in ("list", "forward_list"):
        return list_elements(memory, type, element, address)
    if name in ("queue", "stack", "priority_queue"):
        return elements_of(memory, members_of(type)[0].type, address)
    return None
