// Searches the sections of every page of Learn. The index is loaded when the box is first used.

/** @typedef {{address: string, page: string, heading: string, text: string}} Entry */

class Search {
  static MOST_RESULTS = 8;

  /** @type {Entry[] | undefined} search-index.js sets it. */
  static entries = undefined;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.input = /** @type {HTMLInputElement} */ (find(element, "input"));
    this.results = find(element, ".found");
    this.input.addEventListener("focus", () => {
      const script = Object.assign(document.createElement("script"), { src: new URL("search-index.js", SITE_TOP).href });
      script.addEventListener("load", () => this.show());
      document.head.append(script);
    }, { once: true });
    this.input.addEventListener("input", () => this.show());
    this.input.addEventListener("keydown", ({ key }) => key === "Enter" && this.results.querySelector("a")?.click());
  }

  /** The sections that have every word. Headings, lessons and the whole phrase count for more. @param {Entry[]} entries @param {string[]} words */
  static best(entries, words) {
    return entries.flatMap((entry) => {
      const [page, heading, text] = [entry.page, entry.heading, entry.text].map((part) => part.toLowerCase());
      if (!words.every((word) => `${page} ${heading} ${text}`.includes(word)) || !words.some((word) => `${heading} ${text}`.includes(word))) return [];
      const score = 4 * words.filter((word) => heading.includes(word)).length + 2 * Number(page.startsWith("lesson ")) +
        3 * Number(text.replace(/[,-]/g, " ").replace(/ +/g, " ").includes(words.join(" ")));
      return [{ entry, score }];
    }).sort((a, b) => b.score - a.score).slice(0, Search.MOST_RESULTS).map(({ entry }) => entry);
  }

  show() {
    const words = this.input.value.toLowerCase().split(/[\s,"?-]+/).filter(Boolean);
    if (!Search.entries || words.length === 0) return void html``.into(this.results);
    const found = Search.best(Search.entries, words).map(({ address, page, heading, text }) => {
      const start = text.lastIndexOf(" ", Math.max(text.toLowerCase().indexOf(words[0]) - 25, 0)) + 1;
      return html`<li><a href="${new URL(address, SITE_TOP)}"><b>${heading}</b>
        ${page !== heading && html`<small>${page}</small>`} <small>${start > 0 && "…"}${text.slice(start, start + 80)}…</small></a></li>`;
    });
    (found.length ? html`<ul>${found}</ul>` : html`<p>Nothing has all of these words.</p>`).into(this.results);
  }
}
