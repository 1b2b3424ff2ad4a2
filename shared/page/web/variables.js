// The parts of a trace's step that are words: its variables, and notes on what the picture shows.

/**
 * The running function and then its callers. The calls of a recursion are numbered from the outside in.
 * @param {Memory & Caller} step
 */
function callsIn(step) {
  const calls = [...(step.stack ?? []), step];
  const isRecursive = (/** @type {Caller} */ call) => calls.filter((other) => other.function && other.function === call.function).length > 1;
  let depth = 0;
  return calls.map((call, i) => {
    depth += call.omitted ?? Number(isRecursive(call));
    const distance = calls.length - 1 - i;
    return { call, scope: ["locals", "caller"][distance] ?? `caller${distance}`, depth: isRecursive(call) ? depth : 0 };
  }).reverse();
}

/** @param {Value} value @param {Record<string, MemoryObject>} objects */
function drawValue(value, objects) {
  const { text, kind } = Drawing.describe(value);
  const { is, to, slot, wild, smart } = Drawing.reference(value);
  const { slots, length = 0, rows } = objects[is ?? ""] ?? {};
  if (rows) return html`<span class="null">grid</span>`;
  if (slots) {
    const isShort = length <= 6 && slots.length === length;
    return html`${isShort ? `[${slots.map(([, each]) => Drawing.describe(each).text).join(" ")}]` : Markup.count(length, SlotLayout.wordFor(objects[is ?? ""]))}`;
  }
  if (kind === "unset") return html`<span class="unset">never set</span>`;
  if (wild) return html`<span class="dangling">wild ${wild}</span>`;
  if (is || !["link", "dangling"].includes(kind)) return html`<span class="${kind}">${text}</span>`;
  const target = slot === undefined || to === undefined ? text : `${SlotLayout.wordFor(objects[to] ?? {})} ${slot}`;
  return html`<span class="${kind}">→ ${target}${kind === "dangling" && ", freed"}</span>${
    smart && html` <span class="null">${smart}</span>`}`;
}

/** The running function first, then its callers, then the members. @param {Step} step @param {Map<string, Accesses>} changed */
function drawVariables(step, changed) {
  /** @type {(heading: Markup, scope: string, variables?: Record<string, Value>) => Markup} */
  const group = (heading, scope, variables = {}) => html`<div class="scope ${scope.replace(/\d+/, "")}"><h3>${heading}</h3>${
    Object.entries(variables).map(([name, value]) => html`<span data-path="${scope}/${name}"
      class="variable ${changed.has(`${scope}/${name}`) && "written"}"><code>${name}</code> ${drawValue(value, step.objects)}</span>`)}</div>`;
  const calls = callsIn(step).map(({ call, scope, depth }, i) => {
    const name = html`<code>${call.function}</code>${depth > 0 && ` #${depth}`}`;
    const heading = call.omitted ? html`${Markup.count(call.omitted, "more call")}`
      : i === 0 ? html`in ${name}` : html`called by ${name}, line ${call.line}`;
    return group(heading, scope, call.locals);
  });
  return html`<div class="stack">${calls}</div>${group(html`members`, "members", step.members)}`;
}

/** @param {Step} step @param {Set<string>} nameless  the fields whose names are not in the picture */
function drawStepNotes({ objects, members, locals = {}, cycles = [], changed = [], skipped }, nameless = new Set()) {
  const few = (/** @type {string[]} */ names, joint = ", ") =>
    (names.length > 7 ? [...names.slice(0, 5), "…", names[names.length - 1]] : names).join(joint);
  const variables = Object.entries({ ...members, ...locals });
  const nameOf = (/** @type {string | number} */ label) =>
    variables.find(([, value]) => Drawing.reference(value).is === label)?.[0] ??
    (objects[label]?.last ? `${label}…${objects[label].last}` : String(label));
  /** @type {(label: string | number, field: string) => string} */
  const fieldName = (label, field) => (nameless.has(`${label}/${field}`) ? String(label) : `${label}.${field}`);
  const places = [...variables, ...Object.entries(objects).filter(([, { state }]) => state === "live")
    .flatMap(([label, { fields = {} }]) => Object.entries(fields).map(([field, value]) => [fieldName(label, field), value]))];
  const placesThatAre = (/** @type {keyof Reference} */ kind) =>
    places.filter(([, value]) => Drawing.reference(value)[kind]).map(([name]) => String(name));
  const objectsThatAre = (/** @type {string} */ state) => Object.keys(objects).filter((label) => objects[label].state === state).map(nameOf);
  const changes = changed.filter(([owner]) => ["members", "locals"].includes(String(owner)) || objects[owner]?.state === "live").map(([owner, ...rest]) => {
    if (owner === "members" || owner === "locals") return String(rest[0]);
    if (rest.length === 0 || SlotLayout.wordFor(objects[owner]) !== "slot") return nameOf(owner);
    return typeof rest[0] === "number" ? `${nameOf(owner)}[${rest}]` : fieldName(owner, rest[0]);
  });
  /** @type {(kind: string, word: string, names: string[], joint?: string) => Markup | false} */
  const note = (kind, word, names, joint) =>
    names.length > 0 && html`<span><b class="sample ${kind}">${word}</b> ${few(names, joint)}</span>`;
  return html`${skipped && html`<span>Some lines were left out before this one.</span>`}
    ${note("written", "changed", [...new Set(changes)])}
    ${note("unset", "never set", placesThatAre("unset"))}
    ${note("dangling", "dangling", placesThatAre("dangling"))}
    ${note("lost", "lost", objectsThatAre("lost"))}
    ${note("freed", "freed", objectsThatAre("freed"))}
    ${cycles.filter(({ nodes, harmless }) => !harmless && objects[nodes[0]]?.state === "live")
      .map(({ nodes }) => note("cycle", "cycle", [...nodes, nodes[0]].map(nameOf), "→"))}`;
}
