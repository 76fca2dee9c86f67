// Charts on a canvas, which follow the page's width and its light or dark colours.

const MARGIN = { left: 46, right: 10, top: 22, bottom: 34 };

/**
 * @typedef {{from: number, to: number, label: string, isLog?: boolean, isWhole?: boolean, marks?: [number, string][]}} Axis
 * @typedef {{context: CanvasRenderingContext2D, x: (value: number) => number, y: (value: number) => number,
 *   colour: (name: string) => string, left: number, right: number, bottom: number}} Surface
 */

/** Round values along an axis. @param {Axis} axis @param {number} count about how many @returns {number[]} */
function ticks({ from, to, isLog, isWhole }, count) {
  if (isLog) return [0.1, 1, 10, 100, 1e3, 1e4].filter((value) => value >= from && value <= to);
  const rough = Math.max((to - from) / count, isWhole ? 1 : 0), power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((it) => it * power >= rough), first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, index) => +((first + index) * step).toPrecision(10));
}

/**
 * @param {number} height in CSS pixels
 * @param {() => [Axis, Axis]} axes
 * @param {(surface: Surface) => void} paint
 * @returns {HTMLCanvasElement & {redraw: () => void}}
 */
function plot(height, axes, paint) {
  const canvas = element("canvas", { role: "img" });
  canvas.style.height = `${height}px`;
  canvas.redraw = () => {
    const width = canvas.clientWidth, context = canvas.getContext("2d"), [horizontal, vertical] = axes();
    if (width === 0) return;
    canvas.ariaLabel = [vertical, horizontal].map(({ label, from, to }) => `${label}, from ${from.toFixed(2)} to ${to.toFixed(2)}`).join("; by ");
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    context.scale(devicePixelRatio, devicePixelRatio);
    const [left, right, bottom] = [MARGIN.left, width - MARGIN.right, height - MARGIN.bottom];
    const scale = ({ from, to, isLog }, start, end) => {
      const transform = isLog ? Math.log : (value) => value;
      return (value) => start + ((end - start) * (transform(value) - transform(from))) / (transform(to) - transform(from));
    };
    const [x, y, style] = [scale(horizontal, left, right), scale(vertical, bottom, MARGIN.top), getComputedStyle(canvas)];
    const colour = (name) => style.getPropertyValue(`--${name}`);
    const write = (text, atX, atY, align) => {
      Object.assign(context, { font: "12px system-ui, sans-serif", fillStyle: colour("faint"), textAlign: align });
      context.fillText(text, atX, atY);
    };
    for (const value of ticks(vertical, height / 50)) {
      write(value, left - 5, y(value) + 4, "right");
      context.fillStyle = colour("rule");
      context.fillRect(left, y(value), right - left, 1);
    }
    let taken = -Infinity;
    for (const [value, text] of horizontal.marks ?? ticks(horizontal, width / 90).map((it) => [it, it])) {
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
    paint({ context, x, y, colour, left, right, bottom });
  };
  new ResizeObserver(canvas.redraw).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", canvas.redraw);
  return canvas;
}

/** One bar for each value. @param {{values: number[], text: string, unit: string, top: number}} block */
BLOCKS.bars = ({ values, text, unit, top }) =>
  figure(text, plot(200, () => [{ from: 0, to: values.length, label: "frame", isWhole: true }, { from: 0, to: top || 1, label: unit, isWhole: values.every(Number.isInteger) }], ({ context, x, y, colour, bottom }) => {
    context.fillStyle = colour("one");
    const width = Math.max(1, 0.8 * (x(1) - x(0)));
    values.forEach((value, index) => context.fillRect(x(index), y(value), width, bottom - y(value)));
  }));

/** Each series has a mark of its own shape, so colour is never needed. */
const MARKS = ["●", "▲", "□", "✕", "◇", "▽", "+", "○"];

/** @param {{series: [string, [number, number][]][], text: string, labels: string[], isMatch: boolean}} block */
BLOCKS.scatter = ({ series, text, labels, isMatch }) => {
  const axis = (index) => {
    const values = series.flatMap(([, points]) => points.map((point) => point[index]));
    const [from, to] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
    const padding = (to - from) / 25 || 1;
    return isMatch ? { from: 0.2, to: to * 1.5, label: labels[index], isLog: true } : { from: from - padding, to: to + padding, label: labels[index], isWhole: values.every(Number.isInteger) };
  };
  const axes = [axis(0), axis(1)];
  const legend = series.map(([name], index) => `${MARKS[index % MARKS.length]} ${name}`).join("   ");
  return figure(`${legend}. ${text}`, plot(340, () => axes, ({ context, x, y, colour }) => {
    if (isMatch) {
      context.strokeStyle = colour("faint");
      context.stroke(new Path2D(`M ${x(0.1)} ${y(0.1)} L ${x(1e5)} ${y(1e5)}`));
    }
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
    series.forEach(([, points], index) => {
      context.fillStyle = colour(["one", "two", "ink"][index % 3]);
      points.forEach(([horizontal, vertical]) => context.fillText(MARKS[index % MARKS.length], x(horizontal), y(vertical)));
    });
  }));
};
