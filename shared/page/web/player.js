// Steps through a source's frames by buttons, slider and keys, and keeps the place in the address.

class Player {
  static SPEEDS = [0.5, 1, 2, 5, 10, 20];
  /** A browser refuses more changes of address than about three per second. */
  static ADDRESS_MILLISECONDS = 400;

  /** @param {HTMLElement} bar  the controls of page.html @param {FrameSource} source */
  constructor(bar, source) {
    this.bar = bar;
    this.source = source;
    this.index = 0;
    this.timer = 0;
    this.addressedAt = -Infinity;
    /** Whether the focus came from a click or a tap, and not from the keyboard. */
    this.wasClicked = false;
    this.slider = /** @type {HTMLInputElement} */ (find(bar, "input"));
    this.speed = /** @type {HTMLSelectElement} */ (find(bar, "select"));
    this.slider.max = String(source.count - 1);
    html`${Player.SPEEDS.map((speed) => html`<option value="${speed}" ${speed === 1 && "selected"}>${speed}×</option>`)}`.into(this.speed);
    document.title = find(bar, "h1").textContent = source.title;
    find(bar, "output").style.minWidth = `${source.label(source.count - 1).length * 0.9}ch`;

    this.slider.addEventListener("input", () => this.stopAt(Number(this.slider.value)));
    this.speed.addEventListener("change", () => this.play(this.timer !== 0));
    document.addEventListener("keydown", (event) => this.onKey(event));
    document.addEventListener("pointerdown", () => (this.wasClicked = true));
    document.addEventListener("click", ({ target }) => {
      const key = target instanceof Element && target.closest(".player [data-key], .verdict")?.getAttribute("data-key");
      if (key) this.press(key);
    });
    addEventListener("hashchange", () => this.restore());
    this.restore();
  }

  restore() {
    this.stopAt(this.source.restore(new URLSearchParams(location.hash.slice(1))));
  }

  keepAddress() {
    this.addressedAt = performance.now();
    try {
      history.replaceState(null, "", `#${new URLSearchParams(this.source.address(this.index))}`);
    } catch {
      // A sandboxed frame may not change its address at all.
    }
  }

  /** @param {number} index */
  show(index) {
    this.index = Math.min(Math.max(Math.floor(index) || 0, 0), this.source.count - 1);
    const label = this.source.label(this.index);
    this.slider.value = String(this.index);
    this.slider.setAttribute("aria-valuetext", label);
    find(this.bar, "output").textContent = label;
    this.source.show(this.index);
    if (this.timer && performance.now() - this.addressedAt >= Player.ADDRESS_MILLISECONDS) this.keepAddress();
  }

  /** @param {number} index */
  stopAt(index) {
    this.show(index);
    this.play(false);
  }

  /** @param {boolean} on */
  play(on) {
    const last = this.source.count - 1;
    clearInterval(this.timer);
    this.timer = 0;
    find(this.bar, ".play").textContent = on ? "Pause" : "Play";
    if (!on) return this.keepAddress();
    if (this.index === last) this.show(0);
    const advance = () => (this.index + 1 < last ? this.show(this.index + 1) : this.stopAt(last));
    this.timer = setInterval(advance, 1000 / Number(this.speed.value));
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const { key, target } = event;
    if (key === "Tab") this.wasClicked = false;
    // A control keeps its own keys if the keyboard gave it the focus.
    if (target instanceof HTMLElement) {
      const isUpOrDown = key === "ArrowUp" || key === "ArrowDown";
      const scrolls = target.matches("[tabindex]") && target.scrollHeight > target.clientHeight + 1;
      if (key === " " && target.matches("button, select")) {
        if (!this.wasClicked) return;
        target.blur();
      }
      if (isUpOrDown && (scrolls || target.matches("select"))) return;
    }
    if (this.press(key)) event.preventDefault();
  }

  /** Returns whether the key did something. @param {string} key */
  press(key) {
    const { index, speed } = this;
    if (["ArrowRight", "PageDown", "."].includes(key)) this.stopAt(index + 1);
    else if (["ArrowLeft", "PageUp", ","].includes(key)) this.stopAt(index - 1);
    else if (key === "Home") this.stopAt(0);
    else if (key === "End") this.stopAt(this.source.count - 1);
    else if (key === " ") this.play(this.timer === 0);
    else if (["+", "=", "-"].includes(key)) {
      speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + (key === "-" ? -1 : 1), 0), speed.length - 1);
      this.play(this.timer !== 0);
    } else {
      const wanted = this.source.press(key, index);
      if (wanted === index) this.keepAddress();
      else if (wanted !== undefined) this.stopAt(wanted);
      return wanted !== undefined;
    }
    return true;
  }
}
