// Turns a page into slides. Each `##` section is a slide, a quotation is its speaker's notes, and
// a folded answer opens on the next key. Until it is presented, the page is the handout.

class Deck {
  /** A presenter's remote sends PageDown and PageUp, or Right and Left. */
  static FORWARD = ["PageDown", "ArrowRight", " "];
  static BACKWARD = ["PageUp", "ArrowLeft"];

  /** @param {HTMLElement} controls @param {Map<Element, Stepper | undefined>} steppers  by their elements */
  constructor(controls, steppers) {
    this.steppers = steppers;
    this.main = find(document, "main");
    this.slides = Deck.cutIntoSlides(this.main);
    this.index = 0;
    /** @type {Window | null} */
    this.speaker = null;

    html`<button type="button" class="main" data-do="present">Present</button>
      <button type="button" data-do="print">Print the handout</button>
      <label><input type="checkbox"> with answers and notes</label>`.into(controls);
    this.main.insertAdjacentHTML("beforeend", html`<div class="deck-bar">
      <button type="button" data-do="Escape">Leave</button> <button type="button" data-do="f">Full screen</button>
      <button type="button" data-do="s">Notes</button> <span role="status"></span>
      <button type="button" data-do="PageUp">Back</button> <button type="button" data-do="PageDown" class="main">Next</button></div>`.text);
    this.withAnswers = /** @type {HTMLInputElement} */ (find(controls, "input"));
    this.withAnswers.addEventListener("change", () => this.showHandout());
    this.main.addEventListener("click", ({ target }) => {
      const action = target instanceof HTMLElement ? target.dataset.do : undefined;
      if (action === "present") this.show(0);
      else if (action === "print") print();
      else if (action) this.press(action);
    });
    // Before a slider or a button that was clicked can take the remote's keys.
    addEventListener("keydown", (event) => this.onKey(event), { capture: true });
    addEventListener("hashchange", () => this.followAddress());
    addEventListener("beforeprint", () => this.showHandout());
    addEventListener("pagehide", () => this.speaker?.close());
    this.main.classList.add("deck");
  }

  /** @param {HTMLElement} main */
  static cutIntoSlides(main) {
    /** @type {HTMLElement[]} */
    const slides = [];
    for (const child of [...main.children]) {
      if (child.matches("h1, h2")) slides.push(main.appendChild(Object.assign(document.createElement("section"), { className: "slide" })));
      slides.at(-1)?.append(child);
    }
    return slides;
  }

  get isPresenting() {
    return document.body.matches(".presenting");
  }

  followAddress() {
    const slide = Number(new URLSearchParams(location.hash.slice(1)).get("slide"));
    if (slide >= 1) this.show(Math.min(Math.floor(slide), this.slides.length) - 1);
  }

  /** @param {string} hash */
  static keepAddress(hash) {
    try {
      history.replaceState(null, "", location.pathname + location.search + hash);
    } catch {
      // A sandboxed frame may not change its address.
    }
  }

  /** The answers and the steppers of a slide, in the order in which the keys go through them. */
  stops(slide = this.slides[this.index]) {
    return [...slide.querySelectorAll(":scope > details, .stepper")].flatMap((element) => {
      const stepper = this.steppers.get(element);
      if (stepper) return [{ first: stepper.start, last: stepper.last, at: stepper.index, go: (/** @type {number} */ at) => stepper.show(at) }];
      const go = (/** @type {number} */ at) => void element.toggleAttribute("open", at > 0);
      return element.matches("details") ? [{ first: 0, last: 1, at: Number(element.hasAttribute("open")), go }] : [];
    });
  }

  /** @param {number} index @param {boolean} [atItsEnd] */
  show(index, atItsEnd = false) {
    if (!this.slides[index]) return;
    this.index = index;
    document.body.classList.add("presenting");
    this.slides.forEach((slide, i) => slide.classList.toggle("current", i === index));
    for (const { first, last, go } of this.stops()) go(atItsEnd ? last : first);
    find(this.main, ".deck-bar span").textContent = `${index + 1} of ${this.slides.length}`;
    Deck.keepAddress(`#slide=${index + 1}`);
    this.showNotes();
  }

  showHandout() {
    if (this.isPresenting) Deck.keepAddress("");
    document.body.classList.remove("presenting", "blank");
    this.main.classList.toggle("with-notes", this.withAnswers.checked);
    for (const answer of this.main.querySelectorAll(".slide > details")) answer.toggleAttribute("open", this.withAnswers.checked);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (!this.isPresenting || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.target instanceof Element && event.target.matches("input[type=text], select") && !event.key.startsWith("Page")) return;
    if (this.press(event.key)) event.preventDefault();
  }

  /** Returns whether the key is one of the deck's. @param {string} key */
  press(key) {
    const { classList } = document.body;
    if (Deck.FORWARD.includes(key) || Deck.BACKWARD.includes(key)) {
      if (classList.contains("blank")) classList.remove("blank");
      else this.advance(Deck.FORWARD.includes(key) ? 1 : -1);
    } else if (key === "ArrowDown" || key === "ArrowUp") this.show(this.index + (key === "ArrowDown" ? 1 : -1));
    else if (key === "Home" || key === "End") this.show(key === "Home" ? 0 : this.slides.length - 1);
    else if (key === "b" || key === ".") classList.toggle("blank");
    else if (key === "f" || key === "F5") document.documentElement.requestFullscreen?.().catch(() => {});
    else if (key === "n") this.main.classList.toggle("notes-on-slide");
    else if (key === "s") this.openNotes();
    else if (key === "Escape") {
      this.showHandout();
      this.slides[this.index].scrollIntoView();
    } else return false;
    return true;
  }

  /** @param {1 | -1} by */
  advance(by) {
    const stops = this.stops();
    const stop = by > 0 ? stops.find(({ at, last }) => at < last) : stops.reverse().find(({ at, first }) => at > first);
    if (stop) stop.go(stop.at + by);
    else this.show(this.index + by, by < 0);
  }

  /** A second window, for the speaker's own screen. Where none may open, the notes go under the slide. */
  openNotes() {
    this.speaker?.close();
    this.speaker = open("", "", "popup,width=720,height=560");
    if (!this.speaker) return void this.main.classList.toggle("notes-on-slide");
    const { document: page } = this.speaker;
    page.title = "Speaker's notes";
    for (const name of ["site.css", "learn.css"]) {
      page.head.append(Object.assign(page.createElement("link"), { rel: "stylesheet", href: new URL(name, SITE_TOP).href }));
    }
    page.body.className = "speaker";
    page.addEventListener("keydown", (event) => this.onKey(event));
    this.showNotes();
  }

  showNotes() {
    if (!this.speaker || this.speaker.closed) return;
    const slide = this.slides[this.index];
    const title = (/** @type {HTMLElement | undefined} */ each) => each?.firstElementChild?.textContent ?? "the end";
    const notes = [...slide.querySelectorAll(":scope > :is(blockquote, details) > :not(summary)")].map(({ outerHTML }) => new Markup(outerHTML));
    html`<h1>${this.index + 1}. ${title(slide)}</h1>${notes}<p class="subtitle">Next: ${title(this.slides[this.index + 1])}</p>`.into(this.speaker.document.body);
  }
}
