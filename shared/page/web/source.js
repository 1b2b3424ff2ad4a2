// Shows C++ source.

/**
 * One line, with its comments and keywords marked. Long lines wrap under their own indent.
 * @param {string} text
 * @param {{number?: number, kind?: string}} [options]
 */
function drawSourceLine(text, { number, kind = "" } = {}) {
  const indent = text.length - text.trimStart().length;
  const words = /(\/\/.*|->|"(?:\\.|[^"\\])*"|\b(?:auto|bool|break|const|continue|delete|do|else|for|if|int|new|nullptr|NULL|override|return|this|void|while)\b)/;
  const parts = text.trim().split(words).map((part, i) => {
    if (i % 2 === 0 || part.startsWith('"')) return part;
    if (part === "->") return html`<span class="unbroken">${part}</span>`;
    return html`<span class="${part.includes("//") ? "comment" : "keyword"}">${part.trim()}</span>`;
  });
  const isComment = text.trimStart().startsWith("//");
  return html`<div class="line ${kind} ${isComment && "comment"}">${
    number !== undefined && html`<span class="number">${number}</span>`
  }<span class="indent">${" ".repeat(indent)}</span><code>${parts}</code></div>`;
}

/**
 * Gives the elements the first of the looks in which all of each can be seen, or else the last.
 * In a look that is "full", no comment may wrap.
 * @param {HTMLElement[]} elements
 * @param {string[]} looks  values for its data-look
 * @param {(elements: HTMLElement[]) => void} [adjust]  what to do in each look before it is judged
 */
function showWhole(elements, looks, adjust) {
  const wraps = (/** @type {HTMLElement} */ comment) => comment.offsetHeight > 1.8 * parseFloat(getComputedStyle(comment).fontSize);
  looks.find((look) => {
    for (const element of elements) element.dataset.look = look;
    adjust?.(elements);
    return elements.every((element) => element.scrollHeight <= element.clientHeight + 1 && element.scrollWidth <= element.clientWidth + 1 &&
      !(look.includes("full") && [...element.querySelectorAll("span")].some((span) => span.matches(".comment") && wraps(span))));
  });
}

/** Scrolls the element, and nothing around it, until the part is in its middle. @param {HTMLElement} element @param {Element | null} part */
function scrollToShow(element, part) {
  if (!part) return;
  const [room, box] = [element, part].map((each) => each.getBoundingClientRect());
  if (box.top < room.top || box.bottom > room.bottom) element.scrollTop += (box.top + box.bottom - room.top - room.bottom) / 2;
  if (box.left < room.left || box.right > room.right) element.scrollLeft += (box.left + box.right - room.left - room.right) / 2;
}
