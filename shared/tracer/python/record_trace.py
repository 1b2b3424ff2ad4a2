"""The script that snake-trace runs inside gdb or lldb. It reads and writes the current folder.

job.json says what to trace. The results are packed.json, sentence.txt and, if the job asks for it,
whole.json. If there is no step, problem.txt says why.
"""

from __future__ import annotations

import json
from pathlib import Path

import explain
from debugger import Debugger, NoSteps
from output import Json, to_text
from recorder import Recorder

LONG_CALL, LAST_ROUNDS = 300, 12  # in steps


def opening_step(steps: list[Json], fault: str | None) -> int:
    """For a fault, the first line that chooses food or changes the snake in the move that fails."""
    is_in_food = steps and steps[-1]["call"] == "choose_food()"
    changes = ("choose_food",) if is_in_food else ("move_to", "grow_to", "constructor")
    in_move = [i for i, step in enumerate(steps) if fault and step["move"] == steps[-1]["move"]]
    in_call = [i for i in in_move if steps[i]["call"].startswith(changes)] or in_move or [0]
    # The checker shrinks a snake to the first length that fails, so the last segment matters.
    return in_call[-LAST_ROUNDS] if len(in_call) > LONG_CALL else in_call[0]


def record(debugger: Debugger) -> None:
    try:
        write_trace(debugger)
    except NoSteps as problem:
        Path("problem.txt").write_text(str(problem), "utf-8")


def write_trace(debugger: Debugger) -> None:
    job = json.loads(Path("job.json").read_text(encoding="utf-8"))
    recorder = Recorder(debugger, job)
    recorder.run()

    fault, steps, lines = job["fault"], recorder.steps, recorder.lines
    if fault == "hang" and (last := explain.endless_loop(lines, steps.all)) is not None:
        steps.cut_after(last)
    if not steps.all:
        raise NoSteps(job["cause"] or "these moves run no line of the code. Is the game over?")
    recorder.hindsight.revise(steps, recorder.history, fault)
    # The driver describes a move before it, and again after it with the new food.
    board, *moves = map(json.loads, Path("board.jsonl").read_text().splitlines())
    del board["start"]
    if job["reported"]:
        moves[-1]["reported"] = json.loads(job["reported"])
    traced = {step["move"] for step in steps.all}
    trace = {
        "format": 1, "variant": job["variant"], "game": job["game"],
        "ending": fault if fault in ("crash", "hang")
        else "limit" if recorder.limit and not fault else "finished",
        "fault": fault, "later": job["later"],
        "sentence": explain.sentence(recorder, job),
        "open": opening_step(steps.all, fault),
        "sources": [{"name": source["name"], "text": source["text"]} for source in job["sources"]],
        "functions": [function._asdict() for function in sorted(set(lines.functions.values()))],
        "board": board,
        "moves": list({move["move"]: move for move in moves if move["move"] in traced}.values()),
        "order": recorder.history.node_order(),
    }
    if job["whole"]:
        Path("whole.json").write_text(to_text({**trace, "steps": steps.all}))
    Path("sentence.txt").write_text(f"{len(steps.all):,} steps. {trace['sentence']}", "utf-8")
    Path("packed.json").write_text(to_text({**trace, "packed": True, "steps": steps.packed}))
