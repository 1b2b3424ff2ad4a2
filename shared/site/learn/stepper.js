// A trace or a race inside a page, with buttons to step through it. Unlike a Player, it leaves the
// page's keys, title and address alone, so a page can have several.

class Stepper {
  /**
   * @param {HTMLElement} element
   * @param {Recorded} recorded
   * @param {URLSearchParams} [settings]  where to open, as in a saved page's address; a race stops at move `to`
   */
  constructor(element, recorded, settings = new URLSearchParams()) {
    html`<div class="steps">
        <button type="button" data-by="-1">Back</button>
        <button type="button" data-by="1" class="main">Step</button>
        <input type="range" aria-label="Position">
        <span class="position"></span>
        <button type="button" class="help">Help</button>
      </div>
      <div class="stage"></div>`.into(element);
    element.classList.add("stepper");
    this.controls = find(element, ".steps");
    this.stage = find(element, ".stage");
    this.slider = /** @type {HTMLInputElement} */ (find(element, "input"));
    this.source = recorded.traces ? new RecordedTraces(this.stage, recorded.traces) : new RecordedRace(this.stage, recorded);
    this.start = Math.max(this.source.restore(settings), 0);
    this.last = Math.min(Number(settings.get("to") ?? Infinity), this.source.count - 1);
    if (element.closest(".slide") && settings.has("function")) this.last = this.endOfCall(settings.get("function"));
    this.slider.max = String(this.last);
    this.index = this.start;

    this.slider.addEventListener("input", () => this.show(Number(this.slider.value)));
    element.addEventListener("click", ({ target }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      if (button?.dataset.by) this.show(this.index + Number(button.dataset.by));
      if (button?.matches(".steps .help")) this.source.press("?", this.index);
      if (button?.matches(".verdict")) this.show(this.last);
    });
    this.controls.addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!by || event.altKey || document.body.matches(".presenting")) return;
      event.preventDefault();
      this.show(this.index + by);
    });
    this.show(this.start);
  }

  /** The first frame from the start on in which the function has returned. @param {string | null} name */
  endOfCall(name) {
    const { source } = this;
    let index = this.start;
    while (index < this.last && source instanceof RecordedTraces && source.stepsAt(index).some((step) => isInside(step, name))) ++index;
    return index;
  }

  /** @param {number} index */
  show(index) {
    this.index = Math.min(Math.max(index, 0), this.last);
    const label = this.source.label(this.index);
    this.slider.value = String(this.index);
    this.slider.setAttribute("aria-valuetext", label);
    find(this.controls, ".position").textContent = label;
    this.source.show(this.index);
  }
}
