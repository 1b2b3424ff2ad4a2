"""The shape of the links between nodes: chains, cycles, and the runs that can be folded."""

from __future__ import annotations

from collections import Counter
from typing import Dict, Iterable, Optional

from snapshot import Key

MOST_UNFOLDED = 12
SHORTEST_RUN = 3

# Every node, and the node that its first link leads to.
Successors = Dict[Key, Optional[Key]]


def in_chain_order(following: Successors) -> list[Key]:
    """Each chain from its start, and then each circle from the node that was found first."""
    targets = set(following.values())
    ordered: dict[Key, None] = {}
    for start in sorted(following, key=lambda key: key in targets):
        key: Key | None = start
        while key is not None and key not in ordered:
            ordered[key] = None
            key = following[key]
    return list(ordered)


def cycles_in(following: Successors) -> list[list[Key]]:
    cycles = []
    walk_of: dict[Key, Key] = {}
    for start in following:
        path = []
        key: Key | None = start
        while key is not None and key not in walk_of:
            walk_of[key] = start
            path.append(key)
            key = following[key]
        if path and key is not None and walk_of[key] == start:
            cycles.append(path[path.index(key):])
    return cycles


def runs_in(following: Successors, important: Iterable[Key], states: dict[Key, str],
            unfinished: set[Key]) -> list[list[Key]]:
    """The stretches far from any important node, and from the ends and joins of the chains."""
    if len(following) <= MOST_UNFOLDED:
        return []
    centres = set(important)
    ways_in = Counter(following.values())
    kept = centres | {following.get(key) for key in centres}
    for key, after in following.items():
        if after is None:
            if key not in unfinished:
                kept.add(key)
        elif after in centres or states[after] != states[key]:
            kept.add(key)
        if ways_in[key] != 1:
            kept.add(key)
    runs = []
    for start in following:
        if start in kept:
            run = []
            after = following[start]
            while after is not None and after not in kept:
                run.append(after)
                after = following[after]
            if len(run) >= SHORTEST_RUN:
                runs.append(run)
    return runs


class Order:
    """One place for each node for the whole trace, beside the node that it is first linked to."""

    def __init__(self) -> None:
        self.placed: list[Key] = []
        self.is_placed: set[Key] = set()

    def update(self, following: Successors) -> None:
        if self.is_placed.issuperset(following):
            return
        is_first_sight = not self.placed
        before = {after: key for key, after in following.items()}
        for key in in_chain_order(following):
            if key in self.is_placed:
                continue
            after, earlier = following[key], before.get(key)
            if is_first_sight:
                index = len(self.placed)
            elif after is not None and after in self.is_placed:
                index = self.placed.index(after)
            elif earlier is not None and earlier in self.is_placed:
                is_last = earlier == self.placed[-1]
                index = len(self.placed) if is_last else self.placed.index(earlier) + 1
            elif after not in (None, key):
                index = len(self.placed)
            else:
                continue
            self.placed.insert(index, key)
            self.is_placed.add(key)
