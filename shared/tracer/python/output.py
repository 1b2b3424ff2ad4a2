"""The steps, whole for --json and packed for the page. docs/tracing.md describes both."""

from __future__ import annotations

import json
from typing import Any, Dict

Json = Dict[str, Any]

# Every other part of a step stays in force until a later packed step replaces it.
FOR_ONE_STEP = ("printed", "returned", "skipped")
NAMED_BY_USER = ("members", "locals", "fields")


def to_text(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def in_label_order(objects: Json) -> Json:
    return dict(sorted(objects.items(), key=lambda entry: (len(entry[0]), entry[0])))


def pack(step: Json, before: Json) -> Json:
    packed = {part: value for part, value in step.items()
              if part != "objects" and (part in FOR_ONE_STEP or before.get(part) != value)}
    old, new = before.get("objects", {}), step["objects"]
    if objects := {label: found for label, found in new.items() if old.get(label) != found}:
        packed["objects"] = objects
    if gone := [label for label in old if label not in new]:
        packed["gone"] = gone
    return packed


class Steps:
    def __init__(self, most_steps: int, most_bytes: int) -> None:
        self.all: list[Json] = []
        self.packed: list[Json] = []
        self.bytes = 0
        self.most_steps, self.most_bytes = most_steps, most_bytes

    def add(self, step: Json) -> None:
        self.packed.append(pack(step, self.all[-1] if self.all else {}))
        self.all.append(step)
        self.bytes += len(to_text(self.packed[-1]))

    def add_printed(self, text: str, most: int) -> None:
        text = self.all[-1].get("printed", "") + text
        text = text if len(text) <= most else text[:most] + "...\n"
        self.bytes += len(to_text(text)) - len(self.all[-1].get("printed", ""))
        self.all[-1]["printed"] = self.packed[-1]["printed"] = text

    def pack_again(self) -> None:
        """After earlier steps have been changed."""
        earlier: list[Json] = [{}, *self.all]
        self.packed = [pack(step, before) for step, before in zip(self.all, earlier)]

    def rename(self, labels: dict[str, str]) -> None:
        def renamed(value: Any, part: str = "") -> Any:
            if isinstance(value, list):
                return [renamed(each, part) for each in value]
            if isinstance(value, dict):
                return {name: renamed(each, name if part not in NAMED_BY_USER else "")
                        for name, each in value.items()}
            return labels.get(value, value) if part in ("to", "is", "last", "nodes") else value

        for step in self.all:
            objects = {labels.get(label, label): renamed(found)
                       for label, found in step["objects"].items()}
            changed = [[labels.get(owner, owner), *rest] for owner, *rest in step["changed"]]
            step.update(renamed(step), objects=in_label_order(objects), changed=changed)
        self.pack_again()

    def limit_reached(self) -> str:
        """A tenth of the bytes is kept for the call that fails."""
        if len(self.all) >= self.most_steps:
            return f"{self.most_steps:,} steps"
        return "the size of one page" if self.bytes > self.most_bytes * 0.9 else ""

    def is_full(self) -> bool:
        return self.bytes > self.most_bytes

    def cut_after(self, index: int) -> None:
        del self.all[index + 1:], self.packed[index + 1:]
