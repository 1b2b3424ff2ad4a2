// CodeMirror, in the site's colours.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import { HighlightStyle, bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** @typedef {{line: number, severity: "error" | "warning", message: string}} Remark */

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--purple)" },
  { tag: tags.typeName, color: "var(--blue)" },
  { tag: [tags.string, tags.character, tags.number], color: "var(--green)" },
  { tag: [tags.processingInstruction, tags.meta], color: "var(--orange)" },
  { tag: tags.comment, color: "var(--faint)" },
]);

const PANEL = { background: "var(--paper)", color: "var(--ink)", borderColor: "var(--line)" };
const LOOK = EditorView.theme({
  "&": { height: "100%", fontSize: "13.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)" },
  ".cm-content": { caretColor: "var(--ink) !important" },
  ".cm-gutters": { ...PANEL, color: "var(--faint)" },
  ".cm-panels, .cm-tooltip, .cm-textfield, .cm-button": PANEL,
  ".cm-diagnostic": { maxWidth: "44em" },
  // CodeMirror's own marks are pictures in data: addresses, which a Content-Security-Policy forbids.
  ".cm-lintRange": { backgroundImage: "none", textDecoration: "underline wavy var(--faint)" },
  ".cm-lint-marker": { content: "normal", borderRadius: "50%", background: "var(--faint)", scale: "0.8" },
  ".cm-lintRange-error": { backgroundColor: "var(--alarm-fill)", textDecorationColor: "var(--alarm)" },
  ".cm-lint-marker-error": { background: "var(--alarm)" },
});

export class Editor {
  #view;
  #extensions;

  /** @param {HTMLElement} element @param {() => void} onEdit */
  constructor(element, onEdit) {
    const keys = [...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap, indentWithTab];
    this.#extensions = [
      lintGutter(), lineNumbers(), history(), indentOnInput(), bracketMatching(), closeBrackets(), cpp(),
      syntaxHighlighting(COLOURS), LOOK,
      keymap.of(keys.filter(({ key }) => key !== "Mod-Enter")),
      EditorView.contentAttributes.of({ "aria-label": "The code of snake.cpp", tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit()),
    ];
    // In a shadow root it needs no <style>, which a Content-Security-Policy may forbid.
    const root = element.attachShadow({ mode: "open" });
    this.#view = new EditorView({ root, parent: root });
  }

  get code() {
    return this.#view.state.doc.toString();
  }

  /** Shows other code, which is no edit. Ctrl+Z cannot lead back from it. @param {string} code */
  show(code) {
    this.#view.setState(EditorState.create({ doc: code, extensions: this.#extensions }));
  }

  /** @param {Remark[]} remarks */
  mark(remarks) {
    const { state } = this.#view;
    const diagnostics = remarks
      .filter(({ line }) => line >= 1 && line <= state.doc.lines)
      .map(({ line, severity, message }) => {
        const { from, to, text } = state.doc.line(line);
        return { from: from + Math.max(text.search(/\S/), 0), to, severity, message };
      });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  /** @param {number} line */
  goTo(line) {
    const { from } = this.#view.state.doc.line(Math.min(line, this.#view.state.doc.lines));
    this.#view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    this.#view.focus();
  }
}
