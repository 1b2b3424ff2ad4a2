"""The sentence at the end of a trace. It adds what the steps show to what the checker says."""

from __future__ import annotations

import re
from itertools import takewhile
from typing import Any, Iterator

from lines import Lines
from output import Json
from recorder import Recorder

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
        elif isinstance(this, dict) and "variable" in this:
            prefix = this["variable"] + "."
            scope = {name[len(prefix):] if name.startswith(prefix) else name: value
                     for name, value in scope.items()}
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
    cycle = next((cycle for cycle in step["cycles"] if "harmless" not in cycle), None)
    if cycle is None:
        return ""
    nodes, link = cycle["nodes"], cycle["field"]
    if len(nodes) == 1:
        return f"There is a cycle: `{link}` of node {nodes[0]} points at {nodes[0]} itself."
    return f"There is a cycle: following `{link}` goes round {listed(nodes)} for ever."


def names_of(step: Json, labels: list[str]) -> str:
    """As the picture has them."""
    return listed([f"{label} to {step['objects'][label]['last']}"
                   if "run" in step["objects"][label] else label for label in labels])


def reached_from(step: Json, value: Any) -> set[str]:
    reached, waiting = set(), [value]
    while waiting:
        value = waiting.pop()
        label = value.get("to") or value.get("is") if isinstance(value, dict) else None
        if label and label in step["objects"] and label not in reached:
            reached.add(label)
            found = step["objects"][label]
            waiting += [*found.get("fields", {}).values(), *dict(found.get("slots", [])).values()]
    return reached


def left_by_destructor(recorder: Recorder, lost: list[str]) -> tuple[list[str], str]:
    """What a member led to until the snake was destroyed, and why it was not freed."""
    steps = recorder.steps.all
    last_alive = next((step for step in reversed(steps)
                       if step["members"].keys() - steps[-1]["members"].keys()), None)
    if last_alive is None or steps[-1]["call"] != "destructor":
        return [], ""
    held = {name: reached_from(last_alive, value) & set(lost)
            for name, value in last_alive["members"].items() if name not in steps[-1]["members"]}
    member = next((name for name, labels in held.items() if labels), None)
    if member is None:
        return [], ""
    classes = recorder.classes_holding(member)
    labels = [label for label in lost if any(label in each for each in held.values())]
    names = names_of(steps[-1], labels)
    if any(map(recorder.lines.has_destructor, classes)):
        return labels, f"The destructor ends without deleting {names}."
    return labels, (f"`{classes[0]}` has no destructor, so nothing frees {names}. "
                    f"Write `~{classes[0]}()`, and delete there what was made with `new`.")


def lost_note(recorder: Recorder) -> str:
    steps = recorder.steps.all
    lost = [label for label, found in steps[-1]["objects"].items() if found["state"] == "lost"]
    left, note = left_by_destructor(recorder, lost) if lost else ([], "")
    lost = [label for label in lost if label not in left]
    if not lost:
        return note
    line = line_that_changed(steps, lost[0], "lost")
    is_one = len(lost) == 1 and "run" not in steps[-1]["objects"][lost[0]]
    names, when = names_of(steps[-1], lost), f"after line {line}, " if line else ""
    return (f"{names[0].upper()}{names[1:]} {'is' if is_one else 'are'} lost: "
            f"{when}no variable leads to {'it' if is_one else 'them'}. {note}")


def recursion_note(steps: list[Json], length: int = 0) -> str:
    """A recursion that is less deep than the snake is long, as in a balanced tree, is harmless."""
    def depth(step: Json) -> int:
        return 1 + sum(int(caller.get("omitted", caller.get("function") == step["function"]))
                       for caller in step["stack"])

    deepest = max(steps, key=depth)
    if depth(deepest) < max(DEEP_RECURSION, length):
        return ""
    return (f"`{deepest['function']}` calls itself, {depth(deepest):,} calls deep. Each call "
            "takes room on the stack. With a call for each segment, a very long snake fills it.")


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
    last_round = takewhile(lambda step: step["line"] != last["line"], reversed(steps[:-1]))
    prints = " It prints without end." * any("printed" in step for step in [last, *last_round])
    return f"The loop at line {last['line']} does not end.{prints} {why}"


def later_note(later: Json) -> str:
    what = ("This game leaks memory. To see its end" if later["fault"] == "leak" else
            f"This game has a {later['fault']} later, in move {later['move']}. To see it")
    return f"{what}, use --move {later['move']}."


def sentence(recorder: Recorder, job: Json) -> str:
    lines, steps, limit = recorder.lines, recorder.steps.all, recorder.limit
    fault, cause, last, lost = job["fault"], job["cause"], steps[-1], lost_note(recorder)
    recursion = recursion_note(steps, recorder.call.length)
    if fault == "crash":
        notes = [f"Line {last['line']} crashes. {cause}",
                 recursion_note(steps) if "stack overflowed" in cause
                 else numbers_on_line(lines, last) if "outside" in cause
                 else bad_pointer(lines, steps, cause)]
    elif fault == "hang":
        notes = [hang_sentence(lines, steps), lost]
    elif fault:
        notes = [cause, cycle_note(last), lost]
    elif limit:
        notes = [f"The trace stops in move {last['move']}, at its limit of {limit}. "
                 f"To go on, add --from {last['move']}.", job["later"] and later_note(job["later"])]
    elif job["later"] or lost:
        notes = [job["later"] and later_note(job["later"]), lost, recursion]
    elif (last["move"], last["call"]) == (0, "destructor"):
        notes = ["This small example shows no fault.", recursion
                 or "Ask what these lines do for a very long snake, or over many foods."]
    else:
        tried = "this game" if job["is_played_out"] else "these moves"
        notes = [f"No fault showed in {tried}. The checker tries many more.", recursion]
    return "\n".join(note.strip() for note in notes if note)
