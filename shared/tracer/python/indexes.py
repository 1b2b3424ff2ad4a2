"""Which integers are indexes into which arrays, as far as the subscripts in the source tell."""

from __future__ import annotations

import re
from functools import lru_cache

SUBSCRIPT = re.compile(r"(\w+)\s*(?:\[([^\[\]]*)\]|\.at\(([^()]*)\))")
ONE_INDEX = re.compile(r"(?:\+\+|--)?(\w+)(?:\+\+|--|[+-]\d+)?")  # i, i++, length_ - 1
WRAPPED = re.compile(r"\(?([\w+-]+)\)?[%&].+")  # (start + i) % capacity


@lru_cache(maxsize=None)
def subscripts(code: str, members: tuple[str, ...]) -> list[tuple[str, str]]:
    """Pairs of an array's name and an index's name."""
    pairs = []
    for match in SUBSCRIPT.finditer(code):
        index = re.sub(r"\s|this->", "", match[2] or match[3] or "")
        wrapped = WRAPPED.fullmatch(index)
        if single := ONE_INDEX.fullmatch(wrapped[1] if wrapped else index):
            pairs.append((match[1], single[1]))
        elif wrapped:  # the first member is the slot that the sum starts from
            starts = [name for name in re.findall(r"\w+", wrapped[1]) if name in members]
            pairs += [(match[1], name) for name in starts[:1]]
    return list(dict.fromkeys(pairs))
