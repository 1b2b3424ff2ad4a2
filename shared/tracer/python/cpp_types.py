"""What a C++ type means for the picture."""

from __future__ import annotations

import re
import struct
from functools import lru_cache
from typing import Any, NamedTuple

from debugger import BitField, Field, Kind, Type
from lines import without_templates
from memory import WORD

UNSET = {"unset": True}
# The sanitizer fills new blocks with the first byte. GCC and Clang fill locals with the others.
HEAP_FILL, GCC_FILL, CLANG_FILL = 0xBE, 0xFE, 0xAA
MOST_CHILDREN = 8  # in a node's array of links
BACK_LINK = re.compile(r"prev|back|before|parent|^up_?$", re.IGNORECASE)
SMART_POINTERS = ("unique_ptr", "shared_ptr", "weak_ptr")
# An iterator begins with an address. Its element lies this many bytes further on.
ITERATORS = {
    "__normal_iterator": 0, "__wrap_iter": 0, "_Deque_iterator": 0,
    "_List_iterator": 16, "_List_const_iterator": 16,
    "__list_iterator": 16, "__list_const_iterator": 16,
    "_Fwd_list_iterator": 8, "_Fwd_list_const_iterator": 8,
    "_Rb_tree_iterator": 32, "_Rb_tree_const_iterator": 32,
    "_Node_iterator": 8, "_Node_const_iterator": 8,
}


class Pointer(NamedTuple):
    target: Type
    smart: str = ""
    skip: int = 0  # what to add to the stored address
    offset: int = 0  # where in the value that address is stored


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
    if name == "std::bitset":  # its argument is a number
        return name
    if inner is None or not type.name.endswith(">"):
        return name
    value = type.inner(1) if name.endswith(("map", "pair")) else None
    return f"{name}<{shown_name(inner)}{', ' + shown_name(plain(value)) if value else ''}>"


@lru_cache(maxsize=None)
def bases_of(type: Type) -> dict[Type, int]:
    """The type itself and all of its base classes, with their offsets."""
    bases = {type: 0}
    for name, offset, base in type.fields() if type.kind is Kind.STRUCT else []:
        if not name:
            bases.update((each, offset + more) for each, more in bases_of(base).items())
    return bases


def are_related(first: Type, second: Type) -> bool:
    return first in bases_of(second) or second in bases_of(first)


@lru_cache(maxsize=None)
def members_of(type: Type) -> list[Field]:
    """The members of a struct, with those of its bases and of its unions that have no name."""
    members: list[Field] = []
    fields = type.fields()
    for name, offset, member in fields:
        element = inner_of(member) if member.kind is Kind.ARRAY else None
        link = element and pointer_in(element)
        if (element and link and are_related(link.target, type)
                and member.size <= MOST_CHILDREN * element.size):
            members += [Field(f"{name}[{i}]", offset + i * element.size, element)
                        for i in range(member.size // element.size)]
        elif name:
            members.append(Field(name, offset, plain(member)))
        elif member.kind is Kind.STRUCT and not is_library(member):
            taken = {field.name for field in fields + members}
            prefix = f"{base_name(member)}::"
            members += [Field(prefix + own if own in taken else own, offset + at, of)
                        for own, at, of in members_of(member)]
        elif member.name.startswith("std::") and member.size > 1 and not is_library(type) and (
                base_name(member) != "enable_shared_from_this"):
            members.append(Field(base_name(member), offset, member))
    return members


@lru_cache(maxsize=None)
def unions_in(type: Type) -> list[list[str]]:
    """The groups of members that share their bytes."""
    if type.is_union:
        return [[member.name for member in members_of(type)]]
    return [group for name, _, part in type.fields()
            if not name and part.kind is Kind.STRUCT and not is_library(part)
            for group in unions_in(part)]


@lru_cache(maxsize=None)
def alignment_of(type: Type) -> int:
    inner = type.inner() if type.kind is Kind.ARRAY else None
    if inner or isinstance(type, BitField):
        return alignment_of(type.whole if isinstance(type, BitField) else inner or type)
    if type.kind is not Kind.STRUCT:
        return max(type.size, 1)
    return max((alignment_of(field.type) for field in type.fields()), default=1)


@lru_cache(maxsize=None)
def is_snake(type: Type) -> bool:
    return any(base.name == "snake::Snake" for base in bases_of(type))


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
    """The members by which a node points at its own kind. Those that lead back come last."""
    names = [name for name, _, member in (members_of(type) if is_record(type) else [])
             if (pointer := pointer_in(member)) and are_related(pointer.target, type)
             and not is_snake(type)]
    return sorted(names, key=lambda name: bool(BACK_LINK.search(name)))


@lru_cache(maxsize=None)
def forward_links_of(type: Type) -> list[str]:
    links = links_of(type)
    return [name for name in links if not BACK_LINK.search(name)] or links[:1]


@lru_cache(maxsize=None)
def only_pointer_of(type: Type) -> Field | None:
    """Of a struct such as a bucket or a map's entry. A node's links are drawn from the node."""
    is_holder = is_record(type) and not links_of(type) and not unions_in(type)
    pointers = [field for field in members_of(type) if pointer_in(field.type)] if is_holder else []
    return pointers[0] if len(pointers) == 1 else None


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
    if isinstance(type, BitField):
        number = (number >> type.shift) % 2**type.width
        if type.kind is Kind.SIGNED and number >= 2**(type.width - 1):
            number -= 2**type.width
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
