"""The shape of the links between nodes: chains, cycles, and the runs that can be folded."""

from __future__ import annotations

from collections import Counter
from typing import Dict, Iterable, Optional

import cpp_types as cpp
from objects import Key
from snapshot import Snapshot

MOST_UNFOLDED = 12
SHORTEST_RUN = 3

# Every node, and the node that comes after it.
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


class Shape:
    """It serves for as many steps as no link and no state changes."""

    def __init__(self, now: Snapshot, states: dict[Key, str]) -> None:
        self.made_from = now.links, now.targets, states
        self.following: Successors = {}
        self.unfinished: set[Key] = set()  # their successors were not read
        self.kept: set[Key | None] = set()  # never folded
        for key in now.links:
            self.add(now, key)
        self.before = {after: key for key, after in self.following.items()}
        self.cycles = cycles_in(self.following)
        self.cycle_places = [{key: i for i, key in enumerate(cycle)} for cycle in self.cycles]
        self.cycle_names = [(min(key.address for key in cycle), len(cycle))
                            for cycle in self.cycles]
        self.stretches = self.find_stretches(now, states)
        self.places = {key: (number, index) for number, stretch in enumerate(self.stretches)
                       for index, key in enumerate(stretch)}
        self.unfolded = [key for key in now.objects if key not in self.places]

    def add(self, now: Snapshot, key: Key) -> None:
        def target(node: Key, name: str) -> Key | None:
            link = now.links[node].get(name)
            return link and now.targets.get(link)

        first, *others = cpp.forward_links_of(key.type) or [""]
        after = target(key, first)
        # A tree's other children. A link that only mirrors the first one leads back.
        more = [child for name in others
                if (child := target(key, name)) and target(child, first) != key]
        if more and (after or len(more) > 1):
            self.kept.update([key, after, *more])
        self.following[key] = after or (more[0] if more else None)
        if first in now.links[key] and after is None and not now.complete:
            self.unfinished.add(key)

    def find_stretches(self, now: Snapshot, states: dict[Key, str]) -> list[list[Key]]:
        """The nodes between the ends and joins of the chains, where every link is as expected."""
        following, kept = self.following, self.kept
        if len(following) <= MOST_UNFOLDED:
            return []
        ways_in = Counter(following.values())
        kept.update(cycle[0] for cycle in self.cycles)
        for key, after in following.items():
            is_end = key not in self.unfinished if after is None else states[after] != states[key]
            if is_end or ways_in[key] != 1 or (len(now.links[key]) > 1 and any(
                    now.targets.get(link) not in (after, self.before[key])
                    for link in now.links[key].values()) and key not in self.unfinished):
                kept.add(key)
        stretches = []
        for start in following:
            stretch, after = [], following[start] if start in kept else None
            while after is not None and after not in kept:
                stretch.append(after)
                after = following[after]
            stretches += [stretch] if stretch else []
        return stretches

    def fold(self, important: Iterable[Key]) -> list[list[Key]]:
        """All objects, in runs. An important node, and each of its neighbours, is a run of one."""
        cuts: list[set[int]] = [set() for _ in self.stretches]
        for key in important:
            for near in (key, self.following.get(key), self.before.get(key)):
                if near is not None and near in self.places:
                    number, index = self.places[near]
                    cuts[number].update((index, index + 1))
        runs = [[key] for key in self.unfolded]
        for stretch, inside in zip(self.stretches, cuts):
            ends = sorted({0, len(stretch), *inside})
            for run in (stretch[first:end] for first, end in zip(ends, ends[1:])):
                runs += [run] if len(run) >= SHORTEST_RUN else [[key] for key in run]
        return runs


class Order:
    """One place for each node for the whole trace, beside the node that it is first linked to."""

    def __init__(self) -> None:
        self.placed: list[Key] = []
        self.is_placed: set[Key] = set()
        self.unplaced: dict[Key, None] = {}  # they had no link when they were seen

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
                self.unplaced[key] = None
                continue
            self.placed.insert(index, key)
            self.is_placed.add(key)
