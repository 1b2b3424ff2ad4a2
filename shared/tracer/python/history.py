"""What the steps so far have shown: each object's label, and whether it is live, lost or freed."""

from __future__ import annotations

from collections import Counter
from typing import Any

import node_graph
from debugger import Type
from memory import Block, Heap, Memory
from objects import Array, Identities, Key, Node, Object
from output import Json
from snapshot import Snapshot

MOST_FREED = 8  # that nothing points at
MOST_BLOCKS_SEARCHED = 20000
MOST_EXTRA_NODES = 3  # sentinels and the like


def letters(number: int) -> str:
    """A for 0, Z for 25, AA for 26."""
    rest, last = divmod(number, 26)
    return (letters(rest - 1) if rest else "") + chr(ord("A") + last)


def holds_one_of(node: Object, cells: set[str]) -> bool:
    fields = node.fields if isinstance(node, Node) else {}
    texts = [*fields.values(), f"{fields.get('x')},{fields.get('y')}"]
    return any(isinstance(text, str) and text in cells for text in texts)


def has_its_own_block(key: Key, found: Object) -> bool:
    """A node in a pool is not lost when nothing points at it: the pool still has it."""
    return key.block is not None and (
        not isinstance(found, Node) or key.block.size < 2 * key.type.size + 16)


class History:
    def __init__(self, heap: Heap, derived: list[Type]) -> None:
        self.heap = heap
        self.identities = Identities(derived)
        self.last: Snapshot | None = None
        self.objects: dict[Key, Object] = {}
        self.states: dict[Key, str] = {}
        self.shape: node_graph.Shape | None = None
        self.labels: dict[Key, str] = {}
        self.label_counts: Counter[type] = Counter()
        self.reserved: dict[Block | None, str] = {}
        self.blocks_labelled = 0  # of the heap's kept blocks
        self.drawn: dict[Key, Json] = {}
        self.slot_bytes: dict[Key, Any] = {}
        self.order = node_graph.Order()
        self.node_types: dict[int, Type] = {}  # by size
        self.just_freed: list[Key] = []
        self.starts_as_a_circle = False

    def snapshot(self, memory: Memory) -> Snapshot:
        return Snapshot(memory, self.heap, self.identities, self.last)

    def next_label(self, kind: type) -> str:
        count = self.label_counts[kind]
        self.label_counts[kind] += 1
        return letters(count) if kind is Node else f"{kind.__name__.lower()} {count + 1}"

    def label_start(self, now: Snapshot, body: set[str]) -> dict[str, str]:
        """Labels the constructor's nodes as a race does: along the links, from A. A sentinel,
        which a race does not draw, takes no letter. Returns the labels that this replaces."""
        now.follow_links()
        self.node_types.update((type.size, type) for type in now.node_types)
        self.blocks_labelled = len(self.heap.kept) + sum(not b.freed for b in self.heap.young)
        shape = node_graph.Shape(now, dict.fromkeys(now.objects, "live"))
        self.starts_as_a_circle = bool(shape.cycles)
        if any(key not in now.links for key, label in self.labels.items() if " " not in label):
            return {}
        nodes = node_graph.in_chain_order(shape.following)
        extra = [key for key in nodes if not holds_one_of(now.objects[key], body)]
        if len(extra) > MOST_EXTRA_NODES or len(nodes) - len(extra) != len(body):
            extra = []
        self.label_counts[Node] = 0
        labels = {key: f"N{extra.index(key) + 1}" if key in extra else self.next_label(Node)
                  for key in nodes}
        replaced = {self.labels[key]: labels[key] for key in nodes if key in self.labels}
        self.labels.update(labels)
        return replaced

    def label_new(self, now: Snapshot, shape: node_graph.Shape) -> None:
        """The nodes of moves that were not traced get their letters in the order of their birth."""
        if len(self.heap.kept) > self.blocks_labelled:
            labelled = {key.block for key in self.labels}
            nodes = {key.block for key in now.links}
            for block in self.heap.kept[self.blocks_labelled:]:
                if block not in labelled and (block in nodes or (
                        block.size in self.node_types and (block.freed or not now.complete))):
                    self.reserved[block] = self.next_label(Node)
            self.blocks_labelled = len(self.heap.kept)
        for key in [*node_graph.in_chain_order(shape.following), *now.objects]:
            if key not in self.labels:
                reserved = self.reserved.pop(key.block, "") if key in now.links else ""
                self.labels[key] = reserved or self.next_label(type(now.objects[key]))

    def shape_of(self, now: Snapshot, states: dict[Key, str]) -> node_graph.Shape:
        if self.shape is None or self.shape.made_from != (now.links, now.targets, states):
            self.shape = node_graph.Shape(now, states)
            self.label_new(now, self.shape)
            self.order.update(self.shape.following)
        return self.shape

    def node_order(self) -> list[str]:
        drawn = [*self.order.placed, *self.order.unplaced]
        return list(dict.fromkeys(self.labels[key] for key in drawn))

    def lost_unseen(self, now: Snapshot, roots: list[tuple[int, int]]) -> list[Key]:
        """Nodes that were lost in lines that were not traced. Only their size tells their type."""
        if len(self.heap.blocks) > MOST_BLOCKS_SEARCHED:
            return []
        known = {key.block for key in [*self.objects, *now.objects]}
        unknown = [block for block in self.heap.kept + self.heap.young
                   if not block.freed and block.size in self.node_types and block not in known
                   and not any(0 <= start - block.start < block.size for start, _ in roots)]
        reached = self.heap.reachable_from(now.memory, roots) if unknown else set()
        return [Key(block.start, self.node_types[block.size], block)
                for block in unknown if block not in reached]

    def settle_states(self, now: Snapshot, roots: list[tuple[int, int]] | None) -> dict[Key, str]:
        """Adds the objects that no pointer leads to. `roots` is given at the ends of a call.

        "lost" is only a suspicion here, which hindsight.py may clear.
        """
        now.follow_links()
        self.node_types.update((type.size, type) for type in now.node_types)
        states = dict.fromkeys(now.objects, "live")
        missing = [] if states == self.states else [
            key for key, found in self.objects.items()
            if key not in states and has_its_own_block(key, found)]
        if roots is not None:
            self.just_freed = []
            missing += self.lost_unseen(now, roots + now.closed) if now.complete else []
        for key in missing + now.freed:
            if key.block and key.block.freed and self.states.get(key) in ("live", "lost"):
                self.just_freed = self.just_freed[1 - MOST_FREED:] + [key]
        if missing:
            self.add_missing(now, missing, states)
        states.update(dict.fromkeys(now.freed, "freed"))
        return states

    def add_missing(self, now: Snapshot, missing: list[Key], states: dict[Key, str]) -> None:
        hidden = self.heap.reachable_from(now.memory, now.closed)
        is_complete = now.complete
        for key in missing:
            assert key.block
            earlier = self.objects.get(key)
            if key in self.just_freed if key.block.freed else is_complete:
                if earlier is None or isinstance(earlier, Node):
                    now.add_node(key)
                elif isinstance(earlier, Array) and key.block not in hidden:
                    now.add_array(key, earlier.name, earlier.elements)
        now.follow_links()
        for key in now.objects:
            states.setdefault(key, "live" if key.block is None or key.block in hidden else "lost")
