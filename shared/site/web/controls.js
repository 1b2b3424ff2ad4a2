// Starts the Play page, and turns keys, touches and files into calls of its LiveGame.
"use strict";

/** @type {Record<string, string>} */
const LETTER_OF_KEY = { ArrowUp: "w", ArrowDown: "s", ArrowLeft: "a", ArrowRight: "d", " ": "p" };
const GAME_LETTERS = /^[wasdhjklpfovrnb,.+=-]$/;
const SWIPE_PIXELS = 18;
const LONGEST_SAFE_LINK = 4000;
const MOST_FILE_BYTES = 65 * 2 ** 20; // a little more than the game accepts, so that it can say so

/**
 * @param {LiveGame} game
 * @param {string} id
 */
function openDialog(game, id) {
  game.pause();
  control(id, HTMLDialogElement).showModal();
}

/** @param {LiveGame} game */
function listenToKeys(game) {
  addEventListener("keydown", (event) => {
    const target = event.target instanceof Element ? event.target : document.body;
    const pressesAControl = event.key === " " && target.closest("button, summary");
    if (event.ctrlKey || event.metaKey || event.altKey || pressesAControl) return;
    if (target.closest("select, dialog[open]")) return;
    const letter = LETTER_OF_KEY[event.key] ?? event.key.toLowerCase();
    if (GAME_LETTERS.test(letter)) {
      game.press(letter);
    } else if (letter === "escape") {
      game.pause();
    } else if (letter === "m") {
      game.pause();
      control("game", HTMLElement).focus();
    } else if (letter === "?") {
      openDialog(game, "keys-dialog");
    } else if (!/^\d$/.test(letter) || !game.view?.press(letter)) {
      return;
    }
    event.preventDefault();
  });
}

/** @param {LiveGame} game */
function listenToSwipes(game) {
  /** @type {PointerEvent | undefined} */
  let start;
  let lastLetter = "";
  const view = control("view", HTMLElement);
  view.addEventListener("pointerdown", (event) => {
    start = event.target instanceof Node && game.view?.board.contains(event.target) ? event : undefined;
    lastLetter = "";
  });
  // One long stroke can make several turns.
  addEventListener("pointermove", (event) => {
    if (!start || event.buttons === 0) return;
    const across = event.clientX - start.clientX;
    const down = event.clientY - start.clientY;
    if (Math.hypot(across, down) < SWIPE_PIXELS) return;
    const letter = Math.abs(across) > Math.abs(down) ? (across > 0 ? "d" : "a") : down > 0 ? "s" : "w";
    if (letter !== lastLetter) game.press(letter);
    lastLetter = letter;
    start = event;
  });
  addEventListener("pointerup", () => (start = undefined));
}

/**
 * A browser reports a change even while keys only move through a list, or Esc closes it. So with
 * the keyboard only Enter chooses, and Esc or Tab leaves the game as it is.
 * @param {LiveGame} game
 * @param {HTMLSelectElement} list
 * @param {() => void} choose
 */
function listenToList(game, list, choose) {
  let usesKeys = false;
  let hasMoved = false;
  /** @param {boolean} chosen */
  const leave = (chosen) => {
    if (chosen) choose();
    control("view", HTMLElement).focus({ preventScroll: true }); // the arrow keys steer again
  };
  /** @param {KeyboardEvent} event */
  const leaveByKey = (event) => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    leave(event.key === "Enter" && hasMoved);
  };
  list.addEventListener("focus", () => game.pause());
  list.addEventListener("pointerdown", () => (usesKeys = false));
  list.addEventListener("keydown", (event) => {
    usesKeys = true;
    leaveByKey(event);
  });
  list.addEventListener("keyup", leaveByKey); // an open list keeps the keydown to itself
  list.addEventListener("change", () => {
    hasMoved = true;
    if (usesKeys) setText("status", "Press Enter to start this game, or Esc to go back to yours.");
    else leave(true);
  });
  list.addEventListener("blur", () => {
    usesKeys = hasMoved = false;
    game.showChoices();
  });
}

/** @param {LiveGame} game */
function listenToChoices(game) {
  const structure = control("structure", HTMLSelectElement);
  const games = control("game", HTMLSelectElement);
  const view = control("view", HTMLElement);
  const startChosenGame = () => {
    const flags = Object.fromEntries(new URLSearchParams(games.value));
    game.choose({ request: { structure: structure.value, flags } });
  };
  listenToList(game, games, startChosenGame);
  listenToList(game, structure, () => game.choose({ request: { ...game.request, structure: structure.value } }));

  for (const button of document.querySelectorAll("button")) {
    const key = button.dataset.key;
    if (!key) continue;
    button.addEventListener("click", (event) => {
      game.press(key);
      // After a click with the mouse, Space should pause and not press this button again.
      if (event.detail > 0) view.focus({ preventScroll: true });
    });
  }
  control("keys", HTMLElement).addEventListener("click", () => openDialog(game, "keys-dialog"));
}

/**
 * @param {LiveGame} game
 * @param {Engine} engine
 */
function listenToFiles(game, engine) {
  /** @param {File | undefined} file */
  const open = async (file) => {
    if (!file) return;
    try {
      const contents = new Uint8Array(await file.slice(0, MOST_FILE_BYTES).arrayBuffer());
      game.choose({ request: { structure: game.request.structure, flags: {}, file: { name: file.name, contents } } });
    } catch {
      setText("message", `${file.name}: the browser cannot read this file`);
    }
  };
  const picker = control("file", HTMLInputElement);
  control("open", HTMLElement).addEventListener("click", () => {
    game.pause();
    picker.click();
  });
  picker.addEventListener("change", async () => {
    await open(picker.files?.[0]);
    picker.value = ""; // so that the same file can be opened again after an edit
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });

  control("save", HTMLElement).addEventListener("click", () => {
    game.pause();
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([engine.recording()], { type: "application/octet-stream" }));
    link.download = "game.snake";
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
}

/**
 * @param {LiveGame} game
 * @param {Engine} engine
 */
function listenToSharing(game, engine) {
  const link = control("link", HTMLInputElement);
  control("share", HTMLElement).addEventListener("click", () => {
    openDialog(game, "share-dialog");
    const file = { name: "shared.snake", contents: engine.recording() };
    link.value = location.href.split("#")[0] + addressOfRequest({ structure: game.request.structure, flags: {}, file });
    link.select();
    const notes = [
      location.protocol === "file:" ? "This site is in a folder, so the link works only on this computer." : "",
      link.value.length > LONGEST_SAFE_LINK ? "Some apps cut a link this long. You can save the game and send the file." : "",
    ];
    setText("link-note", notes.join(" ").trim());
  });
  control("copy", HTMLElement).addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(link.value);
      setText("link-note", "Copied.");
    } catch {
      link.select();
      setText("link-note", "This browser does not let the page copy. Please copy the selected link.");
    }
  });
}

/** @param {LiveGame} game */
function startFirstGame(game) {
  const kept = keptGames();
  game.start({ request: game.request }); // what stays on the screen if the next is refused
  game.offerBack(kept?.before);
  if (kept && isReturnTo(kept)) {
    game.choose(kept.current);
  } else {
    game.offerBack(kept?.current);
    if (location.hash) game.start({ request: requestInAddress(location.hash) });
  }
}

/** @param {LiveGame} game */
function listenToLeaving(game) {
  // A phone may end a hidden page with no further event.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return;
    game.pause();
    game.keep();
  });
  addEventListener("beforeunload", (event) => game.keep() || event.preventDefault());
}

/** @returns {Promise<void>} */
async function startPlayPage() {
  const engine = await Engine.load();
  const game = new LiveGame(engine);
  startFirstGame(game);
  addEventListener("hashchange", () => game.start({ request: requestInAddress(location.hash) }));
  listenToLeaving(game);
  listenToKeys(game);
  listenToSwipes(game);
  listenToChoices(game);
  listenToFiles(game, engine);
  listenToSharing(game, engine);
}

addEventListener("DOMContentLoaded", () =>
  startPlayPage().catch((error) => {
    setText("status", "The game could not start. It needs a browser from 2023 or later, with WebAssembly.");
    setText("message", String(error));
  }),
);
