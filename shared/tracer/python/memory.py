"""The bytes of the stopped program, and the blocks that the variant has allocated."""

from __future__ import annotations

import struct
from bisect import bisect_right
from dataclasses import dataclass
from typing import Iterable

from debugger import Debugger

WORD = 8
PAGE = 4096
# In place of a size, in the driver's list of heap events.
FREED, END_OF_MOVE = 2**64 - 1, 2**64 - 2
MOST_BYTES_SCANNED = 1 << 16  # per block, in the search for pointers


class Memory:
    """Valid until the program runs again. Asking the debugger is slow, so it reads whole pages."""

    def __init__(self, debugger: Debugger) -> None:
        self.debugger = debugger
        self.pages: dict[int, bytes | None] = {}

    def page(self, number: int) -> bytes | None:
        if number not in self.pages:
            is_possible = 0 < number < 2**36
            self.pages[number] = self.debugger.read(number * PAGE, PAGE) if is_possible else None
        return self.pages[number]

    def read(self, address: int, size: int) -> bytes | None:
        page, offset = divmod(address, PAGE)
        data = self.page(page)
        if data is None or offset + size <= PAGE:
            return data and data[offset:offset + size]
        rest = self.read(address - offset + PAGE, offset + size - PAGE)
        return rest and data[offset:] + rest

    def words(self, address: int, count: int) -> tuple[int, ...]:
        """Zeros where nothing can be read."""
        return struct.unpack(f"<{count}Q", self.read(address, count * WORD) or bytes(count * WORD))


@dataclass(eq=False)
class Block:
    start: int
    size: int
    freed: bool = False


class Heap:
    def __init__(self) -> None:
        self.blocks: dict[int, Block] = {}
        self.starts: list[int] = []  # sorted, and rebuilt when it is needed
        self.events_read = 0
        self.kept: list[Block] = []  # those that outlived the move that made them, oldest first
        self.young: list[Block] = []

    def catch_up(self, debugger: Debugger, events: int, count: int) -> None:
        if count == self.events_read:
            return
        size = 2 * WORD
        data = debugger.read(events + self.events_read * size, (count - self.events_read) * size)
        self.events_read = count
        for start, length in struct.iter_unpack("<2Q", data or b""):
            if length == FREED:
                self.blocks[start].freed = True
            elif length == END_OF_MOVE:
                self.kept += [block for block in self.young if not block.freed]
                self.young = []
            else:
                self.blocks[start] = Block(start, length)
                self.young.append(self.blocks[start])

    def block_at(self, address: int) -> Block | None:
        """The block that holds the address, or that ends at it."""
        if address in self.blocks:
            return self.blocks[address]
        if len(self.starts) != len(self.blocks):
            self.starts = sorted(self.blocks)
        index = bisect_right(self.starts, address) - 1
        block = self.blocks[self.starts[index]] if index >= 0 else None
        return block if block and address <= block.start + block.size else None

    def reachable_from(self, memory: Memory, ranges: Iterable[tuple[int, int]]) -> set[Block]:
        """Takes every word for a pointer, so it also sees through types that cannot be opened."""
        reached: set[Block] = set()
        waiting = list(ranges)
        while waiting:
            start, size = waiting.pop()
            for word in set(memory.words(start, min(size, MOST_BYTES_SCANNED) // WORD)):
                block = self.block_at(word)
                if block and not block.freed and block not in reached:
                    reached.add(block)
                    waiting.append((block.start, block.size))
        return reached
