// Makes questions from a trace. Every answer is read from the steps, so it is what the code did.

/**
 * @typedef {object} Question
 * @property {string} kind
 * @property {number} step     the step to show with the question
 * @property {number} reveal   the step that shows why
 * @property {string} text     with `code` marked as in Markdown
 * @property {string} answer   a path or a node's label if there are `choices`, and otherwise what to type
 * @property {string} why
 * @property {string} [about]  the path of the place that is asked about
 * @property {string[]} [choices]
 */

/** The text of the step's line, without its comment. @param {Trace} trace @param {Step} step */
function lineOf(trace, { file, line }) {
  return (trace.sources[file].text.split("\n")[line - 1] ?? "").replace(/\s+\/\/.*/, "").trim();
}

/** Whether a call of the function is running. @param {Step} step @param {string | null} name */
function isInside(step, name) {
  return !step.returned && [step, ...(step.stack ?? [])].some((each) => each.function === name);
}

class Questions {
  /** @param {Trace} trace  unpacked */
  constructor(trace) {
    this.trace = trace;
    this.steps = trace.steps;
  }

  /** @param {string} recipe  such as "change grow_to"; docs/writing-lessons.md lists the kinds @returns {Question[]} */
  from(recipe) {
    const [head, line = "", text = ""] = recipe.split(" | ").map((part) => part.trim());
    const [kind, name] = head.split(/\s+/);
    const calls = this.callsOf(name);
    const writes = calls.flatMap(({ first, last }) => this.writesIn(name, first, last));
    const makers = {
      change: () => writes.map((write) => this.change(write)),
      target: () => writes.flatMap((write) => this.target(write)),
      value: () => calls.flatMap((call) => this.values(name, call)),
      count: () => calls.map((call) => this.count(name, call, line, text)),
    };
    const questions = kind in makers ? makers[/** @type {keyof makers} */ (kind)]() : [];
    // A line that never runs is a slip in the recipe, and would make every answer 0.
    if (questions.every(({ answer }) => kind === "count" && answer === "0")) {
      throw new Error(`"${recipe}" gives no question about ${this.trace.variant}`);
    }
    return questions;
  }

  /** @param {number} index */
  isSameCall(index) {
    const [step, next] = [this.steps[index], this.steps[index + 1]];
    return next !== undefined && next.move === step.move && next.call === step.call && !step.returned;
  }

  /**
   * Each call of the function, with the calls that it makes. `after` is the step that shows memory once it has returned.
   * @typedef {{first: number, last: number, after: number}} Call
   * @param {string} name @returns {Call[]}
   */
  callsOf(name) {
    const calls = [];
    for (let first = 0; first < this.steps.length; ++first) {
      if (!isInside(this.steps[first], name)) continue;
      let last = first;
      while (this.isSameCall(last) && isInside(this.steps[last + 1], name)) ++last;
      // A trace has no step for a return that changes nothing.
      calls.push({ first, last, after: this.isSameCall(last) ? last + 1 : last });
      first = last;
    }
    return calls;
  }

  /** @param {Step} step @param {string} path @returns {Value | undefined} */
  static valueAt({ members, objects }, path) {
    const [owner, part] = path.split("/");
    if (owner === "members") return members[part];
    const { fields, slots, state, run } = objects[owner] ?? {};
    return state === "freed" || run ? undefined : fields?.[part] ?? (fields && part in fields ? null : slots?.find(([slot]) => String(slot) === part)?.[1]);
  }

  /** The paths of the members, fields and slots that a step shows. @param {Step} step */
  static placesIn(step) {
    const parts = Object.entries(step.objects).flatMap(([label, { fields = {}, slots = [] }]) =>
      [...Object.keys(fields), ...slots.map(([slot]) => slot)].map((part) => `${label}/${part}`));
    return [...Object.keys(step.members).map((name) => `members/${name}`), ...parts].filter((path) => {
      const value = Questions.valueAt(step, path);
      return value !== undefined && Drawing.reference(value).is === undefined;
    });
  }

  /** A path or a node's label in words. @param {Step} step @param {string} path */
  static nameOf(step, path) {
    const [owner, part] = path.split("/");
    if (part === undefined) return `node ${owner}`;
    if (owner === "members") return `\`${part}\``;
    if (step.objects[owner].fields) return `\`${part}\` of node ${owner}`;
    const name = new Drawing(step, new Map(), false).nameOf(owner);
    return `slot ${part}${name ? ` of \`${name}\`` : ""}`;
  }

  /**
   * The function's own lines that change exactly one place, apart from locals.
   * @typedef {{index: number, path: string}} Write
   * @param {string} name @param {number} first @param {number} last @returns {Write[]}
   */
  writesIn(name, first, last) {
    return this.steps.slice(first, last + 1).flatMap((step, i) => {
      const index = first + i;
      const next = this.steps[index + 1];
      // What changes after a return is the caller's doing.
      if (step.function !== name || !this.isSameCall(index) || next.skipped || /^(return\b|\})/.test(lineOf(this.trace, step))) return [];
      const paths = (next.changed ?? []).filter(([owner]) => owner !== "locals").map((path) => path.join("/"));
      return paths.length === 1 && Questions.placesIn(step).includes(paths[0]) ? [{ index, path: paths[0] }] : [];
    });
  }

  /** @param {Write} write @returns {Question} */
  change({ index, path }) {
    const step = this.steps[index];
    return {
      kind: "change", step: index, reveal: index + 1, answer: path, choices: Questions.placesIn(step),
      text: `The next line is \`${lineOf(this.trace, step)}\` What will it change? Click that place in the picture.`,
      why: `It changes ${Questions.nameOf(step, path)}.`,
    };
  }

  /** @param {Write} write @returns {Question[]} */
  target({ index, path }) {
    const step = this.steps[index];
    const { to = "", inside } = Drawing.reference(Questions.valueAt(this.steps[index + 1], path));
    const choices = Object.keys(step.objects).filter((label) => step.objects[label].fields && !step.objects[label].run);
    if (inside || !choices.includes(to)) return [];
    const place = Questions.nameOf(step, path);
    return [{
      kind: "target", step: index, reveal: index + 1, answer: to, choices, about: path,
      text: `The next line is \`${lineOf(this.trace, step)}\` Where will ${place} point after it? Click that node.`,
      why: `Now ${place} points at node ${to}.`,
    }];
  }

  /**
   * About each place that the call changes, and each slot that an index marks when it starts. A
   * question comes with the call's first step that shows the place.
   * @param {string} name @param {Call} call @returns {Question[]}
   */
  values(name, { first, after }) {
    const marked = (this.steps[first].marks ?? []).map(({ to, slot }) => `${to}/${slot}`);
    return Questions.placesIn(this.steps[after]).flatMap((path) => {
      let asked = first;
      while (Questions.valueAt(this.steps[asked], path) === undefined) ++asked;
      const step = this.steps[asked];
      const [before, value] = [step, this.steps[after]].map((each) => Questions.valueAt(each, path));
      const answer = String(value);
      if (!/^-?\d+(,\d+)?$/.test(answer) || (before === value && !marked.includes(path))) return [];
      let reveal = after;
      while (before !== value && Questions.valueAt(this.steps[reveal - 1], path) === value) --reveal;
      const place = Questions.nameOf(step, path);
      return [{
        kind: "value", step: asked, reveal, answer, about: path,
        text: `What will ${place} hold when \`${name}\` has returned? Type ${answer.includes(",") ? "a cell as x,y" : "a number"}.`,
        why: before === value ? `It still holds ${answer}. This call does not change it.` : `It holds ${answer}. The picture shows the step where it gets that value.`,
      }];
    });
  }

  /** @param {string} name @param {Call} call @param {string} line @param {string} text @returns {Question} */
  count(name, { first, last }, line, text) {
    // A line that makes a call gets a step before the call, and may get another after it.
    const runs = this.steps.map((_, index) => index).slice(first, last + 1).filter((index) => {
      const [before, step] = [this.steps[index - 1], this.steps[index]];
      const isBack = index > first && (before.stack?.length ?? 0) > (step.stack?.length ?? 0) && before.stack?.at(-1)?.line === step.line;
      return step.function === name && !isBack && lineOf(this.trace, step).includes(line);
    });
    const withValues = text.replace(/\{(\w+)\}/g, (_, local) => {
      const value = this.steps[first].locals?.[local];
      if (value === undefined) throw new Error(`${name} has no parameter ${local}`);
      return Drawing.describe(value).text;
    });
    return {
      kind: "count", step: first, reveal: runs.at(-1) ?? last, answer: String(runs.length),
      text: `${withValues} Type a number.`,
      why: `\`${line}\` runs ${Markup.count(runs.length, "time")}. The picture shows ${runs.length ? "the last one" : "where the call returns"}.`,
    };
  }

  /** "6,1", "(6, 1)" and "6 1" are the same answer. Nothing if no number was typed. @param {string} typed */
  static numbersIn(typed) {
    return typed.normalize("NFKC").match(/-?\d+/g)?.map(Number).join();
  }
}
