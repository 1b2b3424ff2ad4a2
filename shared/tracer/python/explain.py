"""The sentence at the end of a trace. It adds what the steps show to what the checker says."""

from __future__ import annotations

import re
from typing import Any, Iterator

from lines import Lines
from output import Json

PATH = re.compile(r"\w+(?:\s*(?:->|\.)\s*\w+)*")  # node->next->prev
LOOP_TEST = re.compile(r"\b(for|while)\b")
DEEP_RECURSION = 4


def listed(labels: list[str]) -> str:
    if len(labels) > 6:
        return ", ".join(labels[:5]) + " and more"
    return " and ".join(filter(None, [", ".join(labels[:-1]), labels[-1]]))


def values_on_line(lines: Lines, step: Json) -> Iterator[tuple[str, Any, bool]]:
    """Each variable or path of links on the step's line, its value, and whether it is followed."""
    text = lines.text(step["file"], step["line"]).replace("this->", "")
    for match in PATH.finditer(text):
        scope = {**step["members"], **step["locals"]}
        this = scope.get("this")
        if isinstance(this, dict) and this.get("to") in step["objects"]:
            scope = {**step["objects"][this["to"]].get("fields", {}), **scope}
        names = re.sub(r"\s", "", match[0]).split("->")
        is_assigned = re.match(r"\s*=[^=]", text[match.end():])
        for count, name in enumerate(names, 1):
            if name not in scope or (is_assigned and count == len(names)):
                break
            value = scope[name]
            is_followed = count < len(names) or bool(
                re.search(r"(delete\s*(\[\])?|free\s*\(|\*)\s*$", text[:match.start()])
                or text[match.end():].startswith("["))
            yield "->".join(names[:count]), value, is_followed
            target = value.get("to") if isinstance(value, dict) else None
            scope = step["objects"].get(target, {}).get("fields", {})


def line_that_changed(steps: list[Json], label: str, state: str) -> int | None:
    """The line after which the object first had this state."""
    for before, after in zip(steps, steps[1:]):
        states = [step["objects"].get(label, {}).get("state") for step in (before, after)]
        if states == ["live", state] and "skipped" not in after:
            return int(before["line"])
    return None


def bad_pointer(lines: Lines, steps: list[Json], cause: str) -> str:
    if "wrong way" in cause:
        return "`new` needs `delete`, `new[]` needs `delete[]`, and `malloc()` needs `free()`."
    for path, value, is_followed in values_on_line(lines, steps[-1]):
        value = value if isinstance(value, dict) else {"null": value is None}
        if value.get("unset") and (is_followed or "never" in cause):
            return f"`{path}` was never set.{unset_field(steps[-1])}"
        if is_followed and value.get("null") and "null" in cause:
            return f"`{path}` is null."
        if is_followed and value.get("dangling") and "freed" in cause:
            line = line_that_changed(steps, value["to"], "freed")
            when = f"line {line} freed" if line else "was freed earlier"
            return f"`{path}` points at {value['to']}, which {when}."
        if is_followed and "wild" in value:
            return f"`{path}` points at no object."
    return ""


def unset_field(step: Json) -> str:
    for label, found in step["objects"].items():
        for name, value in found.get("fields", {}).items():
            if value == {"unset": True}:
                return f" Nothing has given `{name}` of node {label} a value."
    return ""


def numbers_on_line(lines: Lines, step: Json) -> str:
    """For an index that is out of range."""
    facts = {}
    for path, value, _ in values_on_line(lines, step):
        array = step["objects"].get(value.get("is") or value.get("to"), {}) if isinstance(
            value, dict) else {}
        if "length" in array:
            facts[path] = f"`{path}` has {array['length']} slots"
        elif type(value) is int or re.fullmatch(r"-?\d+,-?\d+", str(value)):
            facts[path] = f"`{path}` is {value}"
    return f"Here {listed(list(facts.values()))}." if facts else ""


def cycle_note(step: Json) -> str:
    if not step["cycles"]:
        return ""
    nodes, link = step["cycles"][0]["nodes"], step["cycles"][0]["field"]
    if len(nodes) == 1:
        return f"There is a cycle: `{link}` of node {nodes[0]} points at {nodes[0]} itself."
    return f"There is a cycle: following `{link}` goes round {listed(nodes)} for ever."


def lost_note(steps: list[Json]) -> str:
    lost = [label for label, found in steps[-1]["objects"].items() if found["state"] == "lost"]
    if not lost:
        return ""
    line = line_that_changed(steps, lost[0], "lost")
    is_one = len(lost) == 1
    names, when = listed(lost), f"after line {line}, " if line else ""
    return (f"{names[0].upper()}{names[1:]} {'is' if is_one else 'are'} lost: "
            f"{when}no variable leads to {'it' if is_one else 'them'}.")


def recursion_note(steps: list[Json]) -> str:
    def depth(step: Json) -> int:
        return 1 + sum(int(caller.get("omitted", caller.get("function") == step["function"]))
                       for caller in step["stack"])

    deepest = max(steps, key=depth)
    if depth(deepest) < DEEP_RECURSION:
        return ""
    return (f"`{deepest['function']}` calls itself, {depth(deepest):,} calls deep. Each call "
            "takes room on the stack, and a very long snake needs more than there is.")


def is_do(lines: Lines, step: Json) -> bool:
    """GCC gives the test of `do ... while (flag);` no step, so the `do` must stand for it."""
    return not LOOP_TEST.search(lines.text(step["file"], step["line"]))


def endless_loop(lines: Lines, steps: list[Json]) -> int | None:
    """The last step on the line of the outermost loop that is still going round."""
    in_call = [i for i, step in enumerate(steps)
               if (step["move"], step["call"]) == (steps[-1]["move"], steps[-1]["call"])]
    loops = [i for i in in_call[len(in_call) // 2:]
             if lines.is_loop(steps[i]["file"], steps[i]["line"])]
    loops.sort(key=lambda i: (len(steps[i]["stack"]), is_do(lines, steps[i]), -i))
    return loops[0] if loops else None


def hang_sentence(lines: Lines, steps: list[Json]) -> str:
    last = steps[-1]
    if not lines.is_loop(last["file"], last["line"]):
        return f"{last['call']} did not return."
    rounds = [step for step in steps
              if all(step[part] == last[part] for part in ("move", "call", "function", "line"))]
    rounds = rounds[len(rounds) // 2:]
    test = lines.closing_line(last["file"], last["line"]) if is_do(lines, last) else last["line"]
    fixed = {path: value for path, value, _ in values_on_line(lines, {**last, "line": test})
             if not isinstance(value, dict) and len(rounds) > 1 and all(
                 {**step["members"], **step["locals"]}.get(path) == value for step in rounds)}
    facts = [f"`{path}` stays {str(value).lower()}" for path, value in fixed.items()
             if value is not None]
    why = cycle_note(last) or (f"In every round, {listed(facts)}." if facts else "")
    return f"The loop at line {last['line']} does not end. {why}"


def sentence(lines: Lines, steps: list[Json], fault: str | None, cause: str, limit: str) -> str:
    if not steps:
        return cause or "These moves run no line of this variant."
    last = steps[-1]
    if fault == "crash":
        notes = [f"Line {last['line']} crashes. {cause}",
                 recursion_note(steps) if "stack overflowed" in cause
                 else numbers_on_line(lines, last) if "outside" in cause
                 else bad_pointer(lines, steps, cause)]
    elif fault == "hang":
        notes = [hang_sentence(lines, steps), cause, lost_note(steps)]
    elif fault:
        # A circular list has a cycle from the start.
        is_circular = steps[0]["cycles"] and all(len(c["nodes"]) > 1 for c in last["cycles"])
        notes = [cause, "" if is_circular else cycle_note(last), lost_note(steps)]
    elif limit:
        notes = [f"The trace stops in move {last['move']}, at its limit of {limit}. "
                 f"To go on, add --from {last['move']}."]
    elif (last["move"], last["call"]) == (0, "destructor"):
        notes = ["This small example gives right answers.", recursion_note(steps)
                 or "Ask what these lines do for a very long snake, or over many foods."]
    else:
        notes = ["Every answer in these moves was right.", lost_note(steps), recursion_note(steps)]
    return "\n".join(note.strip() for note in notes if note)
