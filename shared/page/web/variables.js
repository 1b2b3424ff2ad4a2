// The parts of a trace's step that are words: its variables, and notes on what the picture shows.

/** @param {Value} value @param {Record<string, MemoryObject>} objects */
function drawValue(value, objects) {
  const { text, kind } = Drawing.describe(value);
  const { is, to, slot, wild, smart } = Drawing.reference(value);
  const { slots, length = 0, rows } = objects[is ?? ""] ?? {};
  if (rows) return html`<span class="null">grid</span>`;
  if (slots) {
    const isShort = length <= 6 && slots.length === length;
    return html`${isShort ? `[${slots.map(([, each]) => Drawing.describe(each).text).join(" ")}]` : Markup.count(length, "slot")}`;
  }
  if (kind === "unset") return html`<span class="unset">never set</span>`;
  if (wild) return html`<span class="dangling">wild ${wild}</span>`;
  if (is || !["link", "dangling"].includes(kind)) return html`<span class="${kind}">${text}</span>`;
  const target = slot === undefined || to === undefined ? text : `slot ${slot}`;
  return html`<span class="${kind}">→ ${target}${kind === "dangling" && ", freed"}</span>${
    smart && html` <span class="null">${smart}</span>`}`;
}

/** The running function first, then its callers, then the members. @param {Step} step @param {Map<string, Accesses>} changed */
function drawVariables(step, changed) {
  /** @type {(heading: Markup, scope: string, variables?: Record<string, Value>) => Markup} */
  const group = (heading, scope, variables = {}) => html`<div class="scope ${scope}"><h3>${heading}</h3>${
    Object.entries(variables).map(([name, value]) => html`<span data-path="${scope}/${name}"
      class="variable ${changed.has(`${scope}/${name}`) && "written"}"><code>${name}</code> ${drawValue(value, step.objects)}</span>`)}</div>`;
  const callers = [...(step.stack ?? [])].reverse().map((caller) => group(
    caller.omitted ? html`${Markup.count(caller.omitted, "more call")}`
      : html`called by <code>${caller.function}</code>, line ${caller.line}`, "caller", caller.locals));
  return html`${group(html`in <code>${step.function}</code>`, "locals", step.locals)}${callers}${
    group(html`members`, "members", step.members)}`;
}

/** @param {Step} step */
function drawStepNotes({ objects, members, locals = {}, cycles = [], changed = [], skipped }) {
  const few = (/** @type {string[]} */ names, joint = ", ") =>
    (names.length > 7 ? [...names.slice(0, 5), "…", names[names.length - 1]] : names).join(joint);
  const variables = Object.entries({ ...members, ...locals });
  const nameOf = (/** @type {string | number} */ label) =>
    variables.find(([, value]) => Drawing.reference(value).is === label)?.[0] ?? String(label);
  const places = [...variables, ...Object.entries(objects).filter(([, { state }]) => state === "live")
    .flatMap(([label, { fields = {} }]) => Object.entries(fields).map(([field, value]) => [`${label}.${field}`, value]))];
  const placesThatAre = (/** @type {keyof Reference} */ kind) =>
    places.filter(([, value]) => Drawing.reference(value)[kind]).map(([name]) => String(name));
  const objectsThatAre = (/** @type {string} */ state) => Object.keys(objects).filter((label) => objects[label].state === state);
  const changes = changed.map(([owner, ...rest]) => {
    if (owner === "members" || owner === "locals") return String(rest[0]);
    if (rest.length === 0) return nameOf(owner);
    return typeof rest[0] === "number" ? `${nameOf(owner)}[${rest}]` : `${owner}.${rest[0]}`;
  });
  /** @type {(kind: string, word: string, names: string[], joint?: string) => Markup | false} */
  const note = (kind, word, names, joint) =>
    names.length > 0 && html`<span><b class="sample ${kind}">${word}</b> ${few(names, joint)}</span>`;
  return html`${skipped && html`<span>Some lines were left out before this one.</span>`}
    ${note("written", "changed", changes)}
    ${note("unset", "never set", placesThatAre("unset"))}
    ${note("dangling", "dangling", placesThatAre("dangling"))}
    ${note("lost", "lost", objectsThatAre("lost"))}
    ${note("freed", "freed", objectsThatAre("freed"))}
    ${cycles.filter(({ nodes }) => objects[nodes[0]]?.state === "live")
      .map(({ nodes }) => note("cycle", "cycle", [...nodes, nodes[0]], "→"))}`;
}
