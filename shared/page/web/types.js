// The data that the page draws. race_data.cpp writes a race's, and the tracer writes a trace's.

/** @typedef {number[]} Cell  x and y */
/** @typedef {{width: number, height: number, walls: number[][]}} BoardPlan  a wall is [x, y] or [x, y, length] */
/** @typedef {{snake: Cell[], food: Cell[], route?: Cell[], status?: string, heading?: string,
 *   missing?: Cell[], wrong?: Cell[]}} BoardState  the last two are where it differs from the rules */

/**
 * What a variable, a field or a slot holds. Null is a null pointer.
 * @typedef {null | string | number | boolean | Reference} Value
 *
 * @typedef {object} Reference
 * @property {string} [to]        the label of the object that it points at
 * @property {string} [inside]    the node meant, if `to` is a folded run
 * @property {number} [slot]
 * @property {string} [field]
 * @property {boolean} [dangling]
 * @property {string} [smart]
 * @property {string} [beside]    the rest of the slot that holds it, such as a map's key
 * @property {string} [variable]  it points at this member or local
 * @property {string} [is]        it is no pointer, but this object itself
 * @property {boolean} [unset]
 * @property {string} [wild]      the address of no known object
 *
 * A node has `fields`, an array has `slots`, and a grid has `rows`.
 * @typedef {object} MemoryObject
 * @property {string} [type]
 * @property {"live" | "lost" | "freed"} [state]
 * @property {Record<string, Value>} [fields]
 * @property {number} [run]       it stands for this many nodes
 * @property {string} [last]      the label of the last of them
 * @property {boolean} [more]     or for more
 * @property {string[][]} [unions]  the groups of fields that share their bytes
 * @property {number} [length]
 * @property {[number, Value][]} [slots]  a gap in the indices is a folded run
 * @property {Record<string, number>} [used]  the segments in the run that starts at this index
 * @property {Record<string, string>} [stale]  what is still in the free slot with this index
 * @property {string[]} [rows]
 * @property {number} [left]
 * @property {number} [top]
 *
 * @typedef {{function?: string, line?: number, locals?: Record<string, Value>, omitted?: number}} Caller
 *
 * A path names a place in memory: "members/head_", "A/next", "slots/3", "grid/4/1", or "A" for all of A.
 * @typedef {object} Memory
 * @property {Record<string, MemoryObject>} objects
 * @property {Record<string, Value>} members
 * @property {Record<string, Value>} [locals]
 * @property {Caller[]} [stack]
 * @property {{name: string, to: string, slot: number}[]} [marks]  the indices of arrays
 * @property {{field: string, nodes: string[], harmless?: boolean}[]} [cycles]
 * @property {Record<string, string>} [roles]      by path: "head" or "tail"
 * @property {Record<string, number[]>} [touched]  by path: the reads and writes of each part in turn
 * @property {string} [problem]   there is no picture: why, or "" for a variant without diagram()
 */

/**
 * @typedef {number[]} Cost  reads, writes, hops and allocations
 * @typedef {{name: string, title: string, tracked: boolean, food?: string, source: Record<string, string[]>}} Racer
 * @typedef {{title: string, board: BoardPlan, leader: number, lanes: Racer[]}} Race
 * @typedef {{calls: Record<string, Cost>, total: Cost, tries: number, memory: Memory}} LaneFrame
 * @typedef {{lane: number, sentence: string, next?: boolean}} Fault  `next`: in the move after this frame
 * @typedef {BoardState & {move: number, score: number, length: number, lanes: LaneFrame[], fault?: Fault}} Frame
 *
 * A frame's snake is the `length` cells that end at its `trail`. A food is [x, y, from frame, to frame].
 * @typedef {{race: Race, trail: Cell[], food: number[][], frames: (Frame & {trail: number})[]}} Recording
 */

/**
 * Memory just before a line runs, or just after it if the call has `returned`.
 * @typedef {Memory & {move: number, call: string, function: string, file: number, line: number,
 *   changed?: (string | number)[][], printed?: string, returned?: boolean, skipped?: boolean,
 *   gone?: string[]}} Step
 *
 * @typedef {object} Trace
 * @property {string} variant
 * @property {string} game
 * @property {string} ending
 * @property {string | null} fault
 * @property {{fault: string, move: number} | null} [later]  a fault after the moves that are traced
 * @property {string} sentence
 * @property {number} [open]
 * @property {boolean} [packed]  each step leaves out what equals the step before
 * @property {{name: string, text: string}[]} sources
 * @property {{name: string, file: number, first: number, last: number}[]} functions
 * @property {BoardPlan} board
 * @property {{move: number, before: BoardState, after: BoardState, reported?: Cell[] | null,
 *   wrong_tiles?: Cell[]}[]} moves
 * @property {string[]} order  the nodes, from left to right
 * @property {Step[]} steps
 */

/**
 * Where the player gets its frames.
 * @typedef {object} FrameSource
 * @property {string} title
 * @property {number} count
 * @property {(index: number) => string} label
 * @property {(index: number) => void} show
 * @property {(index: number) => Record<string, string>} address  what to keep in the page's address
 * @property {(address: URLSearchParams) => number} restore       the frame that an address names
 * @property {(key: string, index: number) => number | undefined} press  the frame to show, if the key is its own
 */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {number[]} Port  where an arrow can meet a box: x, y, and the way out along each */
/** @typedef {{reads: number, writes: number}} Accesses */
