// The board, with its coordinates. A large one is shown as a window that follows the head.

class Board {
  static SMALLEST_CELL = 6;
  static CELL_IN_A_WINDOW = 12;

  /** @param {HTMLElement} element @param {BoardPlan} plan */
  constructor(element, plan) {
    this.element = element;
    this.plan = plan;
    this.walls = plan.walls.map(([x, y, length = 1]) => `M${x},${y}h${length}v1h${-length}z`).join("");
    const shape = (plan.width * 1.1) / (plan.height + plan.width * 0.1);
    element.style.aspectRatio = String(Math.min(Math.max(shape, 0.8), 2.6));
  }

  /** The part of the board that fits, and the size of a cell. @param {Cell} head */
  window([headX, headY]) {
    const { width, height } = this.plan;
    const font = parseFloat(getComputedStyle(this.element).fontSize);
    const [left, top] = [font * (0.65 * String(height - 1).length + 0.4), font * 1.25];
    const [across, down] = [this.element.clientWidth - left - 4, this.element.clientHeight - top - 2];
    const whole = Math.min(across / width, down / height);
    const cell = whole >= Board.SMALLEST_CELL ? whole : Board.CELL_IN_A_WINDOW;
    /** @type {(room: number, side: number, head: number) => number[]} */
    const along = (room, side, head) => {
      const count = Math.max(Math.min(Math.floor(room / cell + 0.01), side), 1);
      const jump = Math.ceil(count / 3); // the window moves in jumps, so that the snake is seen to move
      const first = Math.round((head - count / 2) / jump) * jump;
      return [Math.min(Math.max(first, 0), side - count), count];
    };
    const [[x, columns], [y, rows]] = [along(across, width, headX), along(down, height, headY)];
    return { x, y, columns, rows, cell, left, top, font };
  }

  /** A line through the cells. It breaks where it leaves by one edge and enters by the other. @param {Cell[]} cells */
  static lineThrough(cells) {
    return cells.map(([x, y], i) => {
      const joins = i > 0 && Math.abs(x - cells[i - 1][0]) + Math.abs(y - cells[i - 1][1]) === 1;
      return `${joins ? "L" : "M"}${x + 0.5},${y + 0.5}${joins ? "" : "h0"}`;
    }).join("");
  }

  /** @param {BoardState} state */
  static drawHead({ snake, heading, status }) {
    const [[x, y], [neckX, neckY] = [x - 1, y]] = snake;
    const turns = ["right", "down", "left", "up"].indexOf(heading ?? "");
    const angle = turns >= 0 ? 90 * turns : (Math.atan2(y - neckY, x - neckX) * 180) / Math.PI;
    return html`<g class="head ${status?.startsWith("hit") && "crashed"}"
      transform="translate(${x + 0.5},${y + 0.5}) rotate(${angle})"><circle r="0.48"/>
      <circle class="eye" cx="0.16" cy="-0.19" r="0.1"/><circle class="eye" cx="0.16" cy="0.19" r="0.1"/></g>`;
  }

  /** @param {BoardState} state */
  show(state) {
    const { width, height } = this.plan;
    const { missing = [], wrong = [] } = state;
    const head = state.snake[0] ?? missing[0] ?? [0, 0];
    const { x, y, columns, rows, cell, left, top, font } = this.window(head);
    /** The numbers on one axis, far enough apart to read. @type {(first: number, count: number, room: number) => number[]} */
    const numbers = (first, count, room) => {
      const every = [1, 2, 5, 10, 20].find((step) => step * cell >= room) ?? 50;
      return Array.from({ length: count }, (_, i) => first + i).filter((number) => number % every === 0);
    };
    const lines = [
      ...Array.from({ length: columns - 1 }, (_, i) => `M${x + i + 1},${y}v${rows}`),
      ...Array.from({ length: rows - 1 }, (_, i) => `M${x},${y + i + 1}h${columns}`),
    ];
    const body = Board.lineThrough(state.snake);
    const small = (0.3 * Math.max(columns, rows)) / Math.max(width, height);
    // The whole board is drawn small, in the corner that is farthest from the head.
    const corner = [head[0] < x + columns / 2 ? x + columns - width * small : x, head[1] < y + rows / 2 ? y + rows - height * small : y];
    const isWindow = columns < width || rows < height;
    html`<svg width="${left + columns * cell + 4}" height="${top + rows * cell + 2}" role="img"
        aria-label="The board, ${width} by ${height}. ${state.snake.length > 0 && `The snake's head is at ${head}.`}${
          missing.length + wrong.length > 0 && ` It differs from the rules at ${[...wrong, ...missing].slice(0, 20).join(" ")}.`}">
      ${numbers(x, columns, font * (0.7 * String(width - 1).length + 0.4)).map((number) =>
        html`<text class="middle" x="${left + (number - x + 0.5) * cell}" y="${font * 0.95}">${number}</text>`)}
      ${numbers(y, rows, font * 1.05).map((number) =>
        html`<text class="end" x="${left - font * 0.3}" y="${top + (number - y + 0.5) * cell + font * 0.35}">${number}</text>`)}
      <svg x="${left}" y="${top}" width="${columns * cell}" height="${rows * cell}" viewBox="${x} ${y} ${columns} ${rows}">
        <rect class="ground" width="${width}" height="${height}"/>
        <path class="lines" d="${lines}"/>
        <path class="wall" d="${this.walls}"/>
        <path class="route" d="${Board.lineThrough([head, ...(state.route ?? [])])}"/>
        <path class="foods" d="${state.food.map(([foodX, foodY]) => `M${foodX + 0.5},${foodY + 0.5}h0`)}"/>
        <path class="snake" d="${body}"/>
        ${state.snake.length > 0 && Board.drawHead(state)}
        ${missing.map(([left, top]) => html`<rect class="missing" data-cell="${left},${top}" x="${left + 0.12}" y="${top + 0.12}" width="0.76" height="0.76"/>`)}
        ${wrong.map(([left, top]) => html`<g class="wrong-cell" data-cell="${left},${top}" transform="translate(${left},${top})">
          <rect width="1" height="1"/><path d="M.25,.25l.5,.5m0,-.5l-.5,.5"/></g>`)}
        ${isWindow && html`<g class="overview" transform="translate(${String(corner)}) scale(${small})">
          <rect class="ground" width="${width}" height="${height}"/><path class="snake" d="${body}"/>
          <path class="foods" d="${state.food.map((food) => `M${food}h0`)}"/>
          <rect class="window" x="${x}" y="${y}" width="${columns}" height="${rows}"/></g>`}
      </svg>
      <rect class="edge" x="${left}" y="${top}" width="${columns * cell}" height="${rows * cell}"/>
    </svg>`.patch(this.element);
  }
}
