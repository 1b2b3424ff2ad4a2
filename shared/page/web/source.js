// Shows C++ source.

/**
 * One line, with its comments and keywords marked. Long lines wrap under their own indent.
 * @param {string} text
 * @param {{number?: number, kind?: string}} [options]
 */
function drawSourceLine(text, { number, kind = "" } = {}) {
  const indent = text.length - text.trimStart().length;
  const words = /(\/\/.*|"(?:\\.|[^"\\])*"|\b(?:auto|bool|break|const|continue|delete|do|else|for|if|int|new|nullptr|NULL|override|return|this|void|while)\b)/;
  const parts = text.trim().split(words).map((part, i) => {
    if (i % 2 === 0 || part.startsWith('"')) return part;
    return html`<span class="${part.includes("//") ? "comment" : "keyword"}">${part.trim()}</span>`;
  });
  const isComment = text.trimStart().startsWith("//");
  return html`<div class="line ${kind} ${isComment && "comment"}">${
    number !== undefined && html`<span class="number">${number}</span>`
  }<code style="--indent:${indent}ch">${parts}</code></div>`;
}

/**
 * Gives the element the first of the looks in which all of it can be seen, or else the last.
 * @param {HTMLElement} element
 * @param {string[]} looks  values for its data-look
 */
function showWhole(element, looks) {
  looks.find((look) => {
    element.dataset.look = look;
    return element.scrollHeight <= element.clientHeight + 1 && element.scrollWidth <= element.clientWidth + 1;
  });
}
