// Builds HTML and SVG as text. Whatever is put into a template is escaped, unless it is Markup.

class Markup {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  /** @param {unknown} value @returns {string} */
  static textOf(value) {
    if (value instanceof Markup) return value.text;
    if (typeof value === "number") return String(value);
    if (Array.isArray(value)) return value.map(Markup.textOf).join("");
    if (value === false || value === null || value === undefined) return "";
    return String(value).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  }

  /** Plain text in which `code` is marked as it is in Markdown. @param {string} text */
  static withCode(text) {
    return html`${text.split("`").map((part, i) => (i % 2 ? html`<code>${part}</code>` : part))}`;
  }

  static NUMBERS = new Intl.NumberFormat("en");

  /** "1 read", "2,048 reads". @param {number} count @param {string} one */
  static count(count, one, many = `${one}s`) {
    return `${Markup.NUMBERS.format(count)} ${count === 1 ? one : many}`;
  }

  /** @type {WeakMap<Element, string>} */
  static shown = new WeakMap();

  /** Becomes the element's contents. Returns false if it was already. @param {Element} element */
  into(element) {
    if (Markup.shown.get(element) === this.text) return false;
    Markup.shown.set(element, this.text);
    element.innerHTML = this.text;
    return true;
  }

  /** The same as into(), but it changes only what differs, which saves most of the layout. @param {Element} element */
  patch(element) {
    if (Markup.shown.get(element) === this.text) return;
    Markup.shown.set(element, this.text);
    const template = document.createElement("template");
    template.innerHTML = this.text;
    Markup.patchChildren(element, template.content);
  }

  /** @param {Element} shown @param {ParentNode} wanted */
  static patchChildren(shown, wanted) {
    let old = shown.firstChild;
    let node = wanted.firstChild;
    while (old || node) {
      const [nextOld, nextNode] = [old?.nextSibling ?? null, node?.nextSibling ?? null];
      if (!node) old?.remove();
      else if (!old) shown.append(node);
      else if (!old.isEqualNode(node)) Markup.patchNode(old, node);
      [old, node] = [nextOld, nextNode];
    }
  }

  /** @param {ChildNode} shown @param {ChildNode} wanted */
  static patchNode(shown, wanted) {
    if (shown.nodeName !== wanted.nodeName) shown.replaceWith(wanted);
    else if (shown instanceof Element && wanted instanceof Element) Markup.patchElement(shown, wanted);
    else shown.nodeValue = wanted.nodeValue;
  }

  /** @param {Element} shown @param {Element} wanted */
  static patchElement(shown, wanted) {
    for (const name of shown.getAttributeNames()) {
      if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
    }
    for (const name of wanted.getAttributeNames()) {
      const value = wanted.getAttribute(name) ?? "";
      if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
    }
    Markup.patchChildren(shown, wanted);
  }
}

/** @param {TemplateStringsArray} parts @param {unknown[]} values */
function html(parts, ...values) {
  return new Markup(parts.reduce((text, part, i) => text + Markup.textOf(values[i - 1]) + part));
}

/** @param {ParentNode} parent @param {string} selector */
function find(parent, selector) {
  const element = parent.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return element;
}
