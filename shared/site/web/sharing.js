// Takes the game out of the Play page, as a file or as a link.
"use strict";

const LONGEST_SAFE_LINK = 4000;

/** @param {string} text */
function downloadGame(text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = "game.snake";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {string} button
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} note
 */
function listenToCopying(button, field, note) {
  control(button, HTMLElement).addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(field.value);
      setText(note, "Copied.");
    } catch {
      field.select();
      setText(note, "This page is not allowed to copy. The text is selected, so you can copy it yourself.");
    }
  });
}

/**
 * @param {LiveGame} game
 * @param {GameEngine} engine
 */
function listenToSaving(game, engine) {
  const text = control("saved", HTMLTextAreaElement);
  control("save", HTMLElement).addEventListener("click", () => {
    game.pause();
    if (!IS_FRAMED) return downloadGame(engine.recording());
    // A frame may forbid downloads, and the browser does not tell the page.
    text.value = engine.recording();
    setText("saved-note", "");
    openDialog(game, "save-dialog");
  });
  control("download", HTMLElement).addEventListener("click", () => downloadGame(text.value));
  listenToCopying("copy-saved", text, "saved-note");
}

/**
 * @param {LiveGame} game
 * @param {GameEngine} engine
 */
function listenToSharing(game, engine) {
  const link = control("link", HTMLInputElement);
  control("share", HTMLElement).addEventListener("click", () => {
    openDialog(game, "share-dialog");
    const file = { name: "shared.snake", contents: engine.recording() };
    link.value = location.href.split(/[?#]/)[0] + addressOfRequest({ structure: game.request.structure, flags: {}, file });
    link.select();
    const notes = [
      location.protocol === "file:" ? "This site is in a folder, so the link works only on this computer." : "",
      link.value.length > LONGEST_SAFE_LINK ? "Some apps cut a link this long. You can save the game and send the file." : "",
    ];
    setText("link-note", notes.join(" ").trim());
  });
  listenToCopying("copy", link, "link-note");
}
