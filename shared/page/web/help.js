// What the signs on the page mean.

/** @param {"race" | "trace"} kind @param {boolean} hasPlayer  whether to list the player's keys */
function drawHelp(kind, hasPlayer) {
  /** @type {(rows: (string | Markup)[][]) => Markup} */
  const list = (rows) => html`<dl>${rows.map(([term, meaning]) =>
    html`<dt>${term}</dt><dd>${Markup.withCode(String(meaning))}</dd>`)}</dl>`;
  /** @type {(name: string, text: string) => Markup} */
  const sample = (name, text) => html`<span class="sample ${name}">${text}</span>`;

  const signs = [
    ["4,1", "A cell of the board: column 4, row 1. The top left cell is 0,0."],
    ["A, B, C", "A node. Its letter stands for its address, which is its place in memory."],
    ["→", "A pointer: it holds the address of what it points at. `null`, or a stroke, points at nothing."],
    [sample("pointer", "head_"), "A variable that points at a node, or holds the number of a slot."],
    [sample("run", "9 slots"), "Several slots or nodes, folded into one box."],
    [html`<i class="tile body"></i> <i class="tile food"></i> <i class="tile wall"></i>`,
      "In a grid and on the board: the body, food and a wall."],
  ];
  const race = [
    [sample("read", "R"), "Read by the chosen part of this move."],
    [sample("written", "W"), "Written by it. A blue edge means that it was read too."],
    ["check", "The first part of a move asks what the next cell holds."],
    ["move", "The second part moves the body, or makes it grow."],
    ["food", "The third part places new food, after a meal."],
    ["all, game", "The three parts together, and all the moves so far."],
    ["hop", "Reading a pointer, to get to a node. It counts as a read too."],
    ["alloc", "An allocation: one call of `new`."],
    ["retry", "Food by trying random cells until one is empty."],
    ["shuffle", "Food by listing the empty cells and picking from the list."],
    [sample("freed", "2,1"), "A free slot of a ring. Nothing clears it, so an old cell is still there."],
  ];
  const trace = [
    ["▶", "The line that is about to run. The picture shows memory before it runs."],
    [sample("written", "changed"), "What the last line changed."],
    [sample("unset", "?"), "Never set. It holds whatever was in that memory before."],
    [sample("lost", "lost"), "No variable leads to it any more, so it can never be deleted."],
    [sample("freed", "freed"), "Deleted. It must not be used again."],
    [sample("dangling", "⇢"), "A dangling pointer: it points at freed memory. A `wild` one points at no known object."],
    [sample("cycle", "cycle"), "Following these links comes back to where it began, and should not."],
    ["#1, #2", "The calls of a function that calls itself. Each has its own variables."],
    ["× □", "On the board: a cell that is wrong, and a cell that the snake should have."],
  ];
  const keys = [
    ["← →", `One ${kind === "race" ? "move" : "line"} back or forward. So do PgUp and PgDn.`],
    ["Home End", "The start or the end."],
    ["Space + −", "Play or pause; faster; slower."],
    ["O", `Draw ${kind === "race" ? "the enlarged ring" : "the array"} as a ring, or as a row again.`],
    ...(kind === "race"
      ? [["↑ ↓", "Choose a part of the move."], ["1 2 3 4, 0", "Enlarge one structure and see its code; show all."]]
      : [["↑ ↓", "The call before or after this one."]]),
  ];
  return html`<dialog aria-label="What the signs mean">
    <header><h2>What the signs mean</h2><button type="button">Close</button></header>
    <div>${list([...signs, ...(hasPlayer ? keys : [])])}${list(kind === "race" ? race : trace)}</div></dialog>`;
}

/** @param {HTMLElement} view */
function showHelp(view) {
  const dialog = /** @type {HTMLDialogElement} */ (find(view, "dialog"));
  find(dialog, "button").onclick = () => dialog.close();
  dialog.showModal();
}
