// Where the reader is, and which lessons and exercises they have finished. The browser keeps the list.

class Progress {
  static KEY = "snake-suite.finished";

  constructor() {
    /** @type {Set<string>} The pages, by their places in the site. */
    this.finished = new Set();
    const box = document.querySelector(".onward input");
    this.box = box instanceof HTMLInputElement ? box : undefined;
    this.box?.addEventListener("change", () => this.set(Boolean(this.box?.checked)));
    addEventListener("storage", () => this.refresh());
    addEventListener("pageshow", () => this.refresh());
    this.refresh();
  }

  load() {
    try {
      this.finished = new Set(JSON.parse(localStorage.getItem(Progress.KEY) ?? "[]"));
    } catch {
      // A sandboxed frame has no storage. The ticks then last as long as the page.
    }
  }

  /** @param {boolean} isFinished  this page */
  set(isFinished) {
    this.load(); // another tab may have added to it
    this.finished[isFinished ? "add" : "delete"](this.box?.value ?? "");
    try {
      localStorage.setItem(Progress.KEY, JSON.stringify([...this.finished]));
    } catch {
      // As above.
    }
    this.show();
  }

  refresh() {
    this.load();
    this.show();
  }

  show() {
    if (this.box) this.box.checked = this.finished.has(this.box.value);
    for (const link of document.querySelectorAll("[data-chapter]")) {
      link.querySelector(".finished")?.remove();
      if (this.finished.has(link.getAttribute("data-chapter") ?? "")) {
        link.insertAdjacentHTML("beforeend", `<i class="finished" role="img" aria-label="finished">✓</i>`);
      }
    }
  }
}

/** Keeps the sidebar's mark on the section that is being read. @param {HTMLElement} sidebar */
function markSectionInView(sidebar) {
  const links = [...sidebar.querySelectorAll(".sections a")];
  const headings = [...document.querySelectorAll("main > h2")];
  const mark = () => {
    const passed = headings.filter((heading) => heading.getBoundingClientRect().top < innerHeight / 3).length;
    links.forEach((link, i) => link.classList.toggle("reading", i === passed - 1));
  };
  addEventListener("scroll", mark, { passive: true });
  mark();
}
