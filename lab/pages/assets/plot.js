// Charts on a canvas, which follow the page's width and its light or dark colours.

const MARGIN = { left: 46, right: 10, top: 22, bottom: 34 };

/**
 * An axis that `isNarrow` takes only the room that its labels need.
 * @typedef {{from: number, to: number, label: string, isLog?: boolean, isWhole?: boolean, isNarrow?: boolean, marks?: [number, string][]}} Axis
 * @typedef {{context: CanvasRenderingContext2D, x: (value: number) => number, y: (value: number) => number,
 *   colour: (name: string) => string, left: number, right: number, bottom: number}} Surface
 */

/**
 * Round values along an axis.
 * @param {Axis} axis
 * @param {number} count about how many
 * @returns {number[]}
 */
function ticks({ from, to, isLog, isWhole }, count) {
  if (isLog) return [0.1, 1, 10, 100, 1e3, 1e4].filter((value) => value >= from && value <= to);
  const rough = Math.max((to - from) / count, isWhole ? 1 : 0), power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((it) => it * power >= rough) ?? 10), first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, index) => +((first + index) * step).toPrecision(10));
}

/**
 * @param {number} height in CSS pixels, unless a style sheet gives it another
 * @param {() => [Axis, Axis]} axes
 * @param {(surface: Surface) => void} paint
 * @returns {HTMLCanvasElement & {redraw: () => void}}
 */
function plot(height, axes, paint) {
  const canvas = element("canvas", { role: "img" });
  canvas.style.height = `var(--chart-height, ${height}px)`;
  const redraw = () => {
    const context = canvas.getContext("2d");
    if (context && canvas.clientWidth > 0) paint(drawAxes(context, ...axes()));
  };
  new ResizeObserver(redraw).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  return Object.assign(canvas, { redraw });
}

/**
 * Clears the canvas, and leaves it clipped to the space between the axes.
 * @param {CanvasRenderingContext2D} context
 * @param {Axis} horizontal
 * @param {Axis} vertical
 * @returns {Surface}
 */
function drawAxes(context, horizontal, vertical) {
  const { canvas } = context, { clientWidth: width, clientHeight: height } = canvas, style = getComputedStyle(canvas);
  canvas.ariaLabel = [vertical, horizontal].map(({ label, from, to }) => `${label}, from ${from.toFixed(2)} to ${to.toFixed(2)}`).join("; by ");
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "12px system-ui, sans-serif";
  /** @type {(axis: Axis, count: number) => [number, string][]} */
  const marksOf = (axis, count) => axis.marks ?? ticks(axis, count).map((it) => [it, String(it)]);
  const rows = marksOf(vertical, Math.max(height / 50, 3));
  const widest = Math.max(...rows.map(([, text]) => context.measureText(text).width + 8));
  const [left, right, bottom] = [vertical.isNarrow ? widest : MARGIN.left, width - MARGIN.right, height - MARGIN.bottom];
  /** @type {(axis: Axis, start: number, end: number) => (value: number) => number} */
  const scale = ({ from, to, isLog }, start, end) => {
    const transform = isLog ? Math.log : Number;
    return (value) => start + ((end - start) * (transform(value) - transform(from))) / (transform(to) - transform(from));
  };
  const [x, y] = [scale(horizontal, left, right), scale(vertical, bottom, MARGIN.top)];
  /** @type {Surface["colour"]} */
  const colour = (name) => style.getPropertyValue(`--${name}`);
  /** @type {(text: string, atX: number, atY: number, align: CanvasTextAlign) => void} */
  const write = (text, atX, atY, align) => {
    Object.assign(context, { fillStyle: colour("faint"), textAlign: align });
    context.fillText(text, atX, atY);
  };
  for (const [value, text] of rows) {
    write(text, left - 5, y(value) + 4, "right");
    context.fillStyle = colour("rule");
    context.fillRect(left, y(value), right - left, 1);
  }
  let taken = -Infinity;
  for (const [value, text] of marksOf(horizontal, Math.max(width / 90, 3))) {
    // A label that would run into the last one is left out.
    const half = context.measureText(text).width / 2, middle = Math.min(x(value), width - half);
    if (middle - half < taken + 8) continue;
    write(text, middle, bottom + 15, "center");
    taken = middle + half;
  }
  write(vertical.label, 0, 11, "left");
  write(horizontal.label, right, height - 3, "right");
  context.beginPath();
  context.rect(left, MARGIN.top - 8, right - left, bottom - MARGIN.top + 9);
  context.clip();
  return { context, x, y, colour, left, right, bottom };
}
