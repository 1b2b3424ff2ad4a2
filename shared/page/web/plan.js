// Decides from the links how nodes are drawn: in a row, as a tree, or as the chains of a hash table.
// A plan looks at many steps together, so that a node has the same size and place in all of them.

/**
 * What the nodes of one type have in common.
 * @typedef {object} NodeKind
 * @property {"row" | "tree" | "chain"} shape
 * @property {string[]} fields
 * @property {string[]} links     the fields that are pointers
 * @property {string[]} children  the links that a tree or a chain is laid out along
 * @property {Record<string, number>} widths  of each field's widest value
 * @property {number} labelWidth
 * @property {string[]} overlaid  the members of a union, after its first
 */

class NodePlan {
  static BACK_LINK = /prev|back|before|parent|^up_?$/i;
  static CHILD_LINK = /left|right|child|^[lr]_?$/i;

  /**
   * @param {Memory[]} memories
   * @param {string[]} labels  from left to right
   * @param {NodePlan} [whole]  the plan of a longer stretch, whose sizes and shapes are kept
   */
  constructor(memories, labels, whole) {
    /** @type {Set<string>} The arrays that are drawn as a column. */
    this.columns = whole?.columns ?? new Set();
    /** @type {Map<string, NodeKind>} By type. */
    this.kinds = whole?.kinds ?? NodePlan.kindsIn(memories);
    /** @type {Set<string | undefined>} The objects that need room for a pointer or an index above them. */
    this.pointedAt = whole?.pointedAt ?? new Set(memories.flatMap(({ members, locals = {}, stack = [], marks = [] }) =>
      [members, locals, ...stack.map((caller) => caller.locals ?? {}), marks].flatMap(Object.values).map((value) => Drawing.reference(value).to)));
    if (!whole) this.chooseShapes(memories);
    const present = new Map(memories.flatMap(({ objects }) => Object.entries(objects)));
    /** The nodes that are drawn in a row. */
    this.labels = labels.filter((label) => present.get(label)?.fields && this.kindOf(present.get(label)).shape === "row");
    /** @type {Map<string, Map<string, string>>} For each state of the links, the place of each other node. */
    this.placements = new Map();
    /** @type {Map<string, string>} */
    let last = new Map();
    const isAllInARow = [...this.kinds.values()].every(({ shape }) => shape === "row");
    for (const memory of isAllInARow ? [] : memories) last = this.placesIn(memory, last);
    /** Every place that is ever taken. */
    this.places = [...new Set([...this.placements.values()].flatMap((places) => [...places.values()]))].sort();
  }

  /** @param {MemoryObject | undefined} node */
  kindOf(node) {
    return /** @type {NodeKind} */ (this.kinds.get(node?.type ?? ""));
  }

  /** @param {Memory[]} memories */
  static kindsIn(memories) {
    /** @type {Map<string, NodeKind>} */
    const kinds = new Map();
    const labels = new Map(memories.flatMap(({ objects }) => Object.entries(objects).map(([label, node]) => [node, label])));
    for (const [{ type = "", fields, run, unions = [] }, label] of labels) {
      if (!fields) continue;
      /** @type {NodeKind} */
      const kind = kinds.get(type) ?? { shape: "row", fields: [], links: [], children: [], widths: {}, labelWidth: 0, overlaid: [] };
      kinds.set(type, kind);
      kind.labelWidth = Math.max(kind.labelWidth, Drawing.widthOf(label) + 2);
      if (unions.length > 0) kind.overlaid = unions.flatMap((group) => group.slice(1));
      for (const [name, value] of Object.entries(run ? {} : fields)) {
        if (!kind.fields.includes(name)) kind.fields.push(name);
        if ((value === null || Drawing.reference(value).to) && !kind.links.includes(name)) kind.links.push(name);
        kind.widths[name] = Math.max(kind.widths[name] ?? 0, Drawing.widthOf(Drawing.shortened(Drawing.describe(value).text)));
      }
    }
    for (const kind of kinds.values()) kind.links = kind.fields.filter((name) => kind.links.includes(name));
    return kinds;
  }

  /** In a tree or a chain, nearly every node has one way in, and no link has a twin that leads back. @param {Memory[]} memories */
  chooseShapes(memories) {
    const every = Math.ceil(memories.length / 300);
    const sample = memories.filter((_, i) => i % every === 0);
    /** @type {Map<NodeKind, {alone: number, shared: number, fromSlots: number, used: Set<string>}>} */
    const counts = new Map([...this.kinds.values()].map((kind) => [kind, { alone: 0, shared: 0, fromSlots: 0, used: new Set() }]));
    /** @type {Map<string, NodeKind>} */
    const tables = new Map();
    for (const { objects } of sample) {
      const links = Object.entries(objects).flatMap(([from, { fields, slots, state }]) =>
        (state === "freed" ? [] : slots ?? Object.entries(fields ?? {}))
          .map(([name, value]) => ({ from, name: String(name), isSlot: Boolean(slots), to: Drawing.reference(value).to ?? "" }))
          .filter(({ name, to, isSlot }) => objects[to]?.fields && !NodePlan.BACK_LINK.test(name) &&
            (isSlot || objects[to].type === objects[from].type)));
      for (const link of links) {
        const kind = this.kindOf(objects[link.to]);
        const count = counts.get(kind);
        if (!count) continue;
        const isShared = links.some((other) => other !== link && other.isSlot <= link.isSlot &&
          (other.to === link.to || (other.to === link.from && other.from === link.to)));
        if (link.isSlot) {
          count.fromSlots += isShared ? -3 : 1;
          tables.set(link.from, kind);
        } else {
          count[isShared ? "shared" : "alone"] += 1;
          count.used.add(link.name);
        }
      }
    }
    for (const [kind, { alone, shared, fromSlots, used }] of counts) {
      const forward = kind.links.filter((name) => !NodePlan.BACK_LINK.test(name));
      const children = forward.filter((name) => used.has(name) || NodePlan.CHILD_LINK.test(name));
      if (children.length > 1 && 3 * shared <= alone) Object.assign(kind, { shape: "tree", children });
      else if (fromSlots > 0) Object.assign(kind, { shape: "chain", children: [...children, ...forward].slice(0, 1) });
    }
    for (const [label, { slots = [], type = "" }] of sample.flatMap(({ objects }) => Object.entries(objects))) {
      const isEmptyTable = /\*(\[\]|>)$/.test(type) && !tables.has(label) && slots.length > 0 && slots.every(([, value]) => value === null);
      const isLong = slots.some(([, value]) => typeof value === "string" && (value.length > 14 || value.startsWith("[")));
      if (tables.get(label)?.shape === "chain" || isEmptyTable || isLong) this.columns.add(label);
    }
  }

  /**
   * A place is a root and the way down from it: "tree 0/1/0" is the first child of the second child
   * of the first tree's root, and "array 1:3/0" is the second node of bucket 3.
   * @param {Memory} memory
   * @param {Map<string, string>} [before]  a node that has been cut off stays there, while it can
   */
  placesIn({ objects, members, locals, stack }, before = new Map()) {
    const childrenOf = (/** @type {string} */ label) =>
      this.kindOf(objects[label]).children.map((name) => Drawing.reference(objects[label].fields?.[name]).to);
    const nodes = Object.keys(objects).filter((label) => objects[label].fields && this.kindOf(objects[label]).shape !== "row");
    const heads = [...this.columns].flatMap((array) => (objects[array]?.slots ?? []).map(([slot, value]) =>
      [Drawing.reference(value).to ?? "", `${array}:${slot}`])).filter(([label]) => nodes.includes(label));
    const named = [members, stack?.[0]?.locals ?? locals ?? {}].flatMap(Object.values)
      .map((value) => Drawing.reference(value).to ?? Drawing.reference(value).is ?? "")
      .filter((label) => nodes.includes(label) && this.kindOf(objects[label]).shape === "tree");
    const signature = JSON.stringify([nodes, nodes.map(childrenOf), heads, named]);
    const known = this.placements.get(signature);
    if (known) return known;

    /** @type {Map<string, string>} */
    const places = new Map();
    const subtree = (/** @type {string} */ root, /** @type {string} */ place) => {
      const found = new Map(places.has(root) ? [] : [[root, place]]);
      for (const [label, at] of found) {
        childrenOf(label).forEach((child = "", i) => {
          if (nodes.includes(child) && !found.has(child) && !places.has(child)) found.set(child, `${at}/${i}`);
        });
      }
      return found;
    };
    const put = (/** @type {string} */ root, /** @type {string | undefined} */ wanted = undefined) => {
      const taken = new Set(places.values());
      const tries = [wanted ?? [], nodes.map((_, i) => `${this.kindOf(objects[root]).shape} ${i + 1}`)].flat();
      const free = tries.find((place) => ![...subtree(root, place).values()].some((each) => taken.has(each)));
      subtree(root, free ?? "").forEach((place, label) => places.set(label, place));
    };
    const roots = nodes.filter((label) => !nodes.some((other) => childrenOf(other).includes(label)));
    // In the middle of a rotation, the member points at a node below the top.
    const top = roots.find((root) => subtree(root, "").has(named[0])) ?? named[0];
    if (top) put(top, "tree 0");
    for (const [label, place] of heads) put(label, place);
    for (const label of [...roots, ...nodes]) put(label, before.get(label));
    this.placements.set(signature, places);
    return places;
  }
}
