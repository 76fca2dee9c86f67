// The stretch of time that charts show. Charts that share a view zoom together, on one scale.

/** A pointer that moves less than this many pixels has clicked, and not dragged. */
const CLICK_PIXELS = 8;

class View {
  from = 0;
  to = 0;
  end = 0;
  shortest = Infinity;
  /** The two times between which the reader is dragging. @type {?[number, number]} */
  band = null;
  /** @type {{kind: string, greatest: () => number, canvas: HTMLCanvasElement & {redraw: () => void}}[]} */
  charts = [];

  /** Makes room for a run. @param {number} end in seconds @param {number} bars */
  cover(end, bars) {
    this.to = this.end = Math.max(this.end, end);
    this.shortest = Math.min(this.shortest, (8 * end) / bars);
  }

  /** @returns {number} in seconds */
  get length() {
    return this.to - this.from;
  }

  /** @param {number} start @param {number} length both in seconds */
  show(start, length) {
    const shown = Math.min(this.end, Math.max(length, this.shortest));
    this.from = Math.max(0, Math.min(start, this.end - shown));
    this.to = this.from + shown;
    this.redraw();
  }

  redraw() {
    this.charts.forEach((chart) => chart.canvas.redraw());
  }

  /**
   * Adds a chart. Its vertical axis fits every chart of its `kind`.
   * @param {{kind: string, label: string, height: number, greatest: () => number, paint: (surface: Surface) => void,
   *   click: (start: number, stop: number) => void}} chart `click` gets the times on either side of the pointer
   * @returns {HTMLCanvasElement}
   */
  add({ kind, label, height, greatest, paint, click }) {
    const top = () => Math.max(...this.charts.filter((it) => it.kind === kind).map((it) => it.greatest()));
    const axes = () => [{ from: this.from, to: this.to, label: "seconds" }, { from: 0, to: 1.08 * top() || 1, label }];
    const canvas = plot(height, axes, (surface) => {
      paint(surface);
      if (!this.band) return;
      const [start, stop] = this.band.map(surface.x);
      Object.assign(surface.context, { fillStyle: surface.colour("two"), globalAlpha: 0.25 });
      surface.context.fillRect(start, 0, stop - start, height);
    });
    this.charts.push({ kind, greatest, canvas });
    this.follow(canvas, click);
    return canvas;
  }

  /** @param {HTMLCanvasElement} canvas @param {(start: number, stop: number) => void} click */
  follow(canvas, click) {
    const secondsAt = (pageX) => {
      const { left, width } = canvas.getBoundingClientRect();
      const share = (pageX - left - MARGIN.left) / (width - MARGIN.left - MARGIN.right);
      return this.from + this.length * Math.min(1, Math.max(0, share));
    };
    let pressedAt = null;
    const bandTo = (x) => (Math.abs(x - pressedAt) > CLICK_PIXELS ? [Math.min(x, pressedAt), Math.max(x, pressedAt)].map(secondsAt) : null);
    const release = () => {
      pressedAt = this.band = null;
      this.redraw();
    };
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      pressedAt = event.clientX;
      // The drag stays this chart's when the pointer leaves it.
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = ({ clientX }) => {
      if (pressedAt === null) return;
      this.band = bandTo(clientX);
      this.redraw();
    };
    canvas.onpointercancel = release;
    canvas.onpointerup = ({ clientX }) => {
      if (pressedAt === null) return;
      const band = bandTo(clientX);
      release();
      if (!band) click(secondsAt(clientX - 3), secondsAt(clientX + 3));
      else if (band[1] > band[0]) this.show(band[0], band[1] - band[0]);
    };
  }
}

/** Columns side by side, whose charts share a view. @param {{columns: any[][]}} block */
BLOCKS.linked = ({ columns }) => {
  const view = new View();
  return BLOCKS.columns({ columns: columns.map((column) => column.map((block) => ({ ...block, view }))) });
};
