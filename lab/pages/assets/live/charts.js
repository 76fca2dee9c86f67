// The charts of a lesson's runs, and the moving ones of the lab.

const CHART_HEIGHT = 170;
const PHASES = ["events", "update", "post_update", "mod_frame", "draw", "present"];
/** The seconds that a moving chart holds. */
const SECONDS_SHOWN = 5;

/**
 * @param {Surface} surface
 * @param {number | null} value
 */
function drawLimit({ context, y, colour, left, right }, value) {
  if (value === null) return;
  context.strokeStyle = colour("ink");
  context.setLineDash([5, 4]);
  context.stroke(new Path2D(`M ${left} ${y(value)} H ${right}`));
  context.setLineDash([]);
}

/**
 * The axes on which all of `charts` fit, so that the sides of a lesson can be compared.
 * @param {Chart} own
 * @param {Chart[]} charts
 * @returns {[Axis, Axis]}
 */
function sharedAxes(own, charts) {
  if (own.type === "rows") {
    /** @type {[number, string][]} */
    const marks = own.rows.map(([name], index) => [own.rows.length - index - 0.5, name]);
    return [{ from: 0, to: own.length || 1, label: "modelled ms" }, { from: 0, to: own.rows.length, label: "", marks, isNarrow: true }];
  }
  const corners = charts.flatMap((it) => (it.type === "bars" ? it.bars.flatMap(([start, end, top]) => [[start, 0], [end, top]]) : it.type === "line" ? it.points : []));
  const [times, values] = [0, 1].map((axis) => corners.map((it) => it[axis]));
  const top = 1.08 * Math.max(own.limit ?? 0, ...values) || 1;
  return [{ from: Math.min(...times, 1e9), to: Math.max(...times, 0.001), label: "seconds" }, { from: 0, to: top, label: own.unit, isNarrow: true }];
}

/**
 * @param {Surface} surface
 * @param {BarChart} chart
 */
function drawBars(surface, { bars, limit }) {
  const { context, x, y, colour, bottom } = surface;
  for (const [start, end, top, marked] of bars) {
    const whole = x(end) - x(start), width = Math.max(whole > 4 ? whole - 1 : whole, marked > 0 ? 2 : 1);
    context.fillStyle = colour("one");
    context.fillRect(x(start), y(top), width, bottom - y(top));
    context.fillStyle = colour("two");
    context.fillRect(x(start), y(top), width, bottom - y(Math.min(marked, top)));
  }
  drawLimit(surface, limit);
}

/**
 * @param {Surface} surface
 * @param {LineChart} chart
 */
function drawLine(surface, { points, limit }) {
  const { context, x, y, colour } = surface;
  context.strokeStyle = context.fillStyle = colour("one");
  context.stroke(new Path2D(`M ${points.map(([time, value]) => `${x(time)} ${y(value)}`).join(" L ")}`));
  points.forEach(([time, value]) => context.fillRect(x(time) - 2, y(value) - 2, 4, 4));
  drawLimit(surface, limit);
}

/**
 * @param {Surface} surface
 * @param {RowChart} chart
 */
function drawRows({ context, x, y, colour, bottom }, { rows, ticks }) {
  context.fillStyle = colour("faint");
  ticks.forEach((time) => context.fillRect(x(time), 0, 1, bottom));
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  rows.forEach(([, boxes], index) => {
    const [top, end] = [0.15, 0.85].map((share) => y(rows.length - index - share));
    for (const [from, to, text, isMarked] of boxes) {
      const width = Math.max(x(to) - x(from) - 1, 1.5);
      context.fillStyle = colour(isMarked ? "two" : "one");
      context.fillRect(x(from), top, width, end - top);
      context.fillStyle = colour("paper");
      if (width > 7) context.fillText(text, x(from) + width / 2, (top + end) / 2);
    }
  });
}

/**
 * One side's chart in a lesson.
 * @param {() => Chart[]} charts of every side
 * @param {number} side
 */
function lessonChart(charts, side) {
  return plot(CHART_HEIGHT, () => sharedAxes(charts()[side], charts()), (surface) => {
    const chart = charts()[side];
    if (chart.type === "bars") drawBars(surface, chart);
    else if (chart.type === "line") drawLine(surface, chart);
    else drawRows(surface, chart);
  });
}

/**
 * @param {Frame[]} frames
 * @returns {Axis}
 */
function latestSeconds(frames) {
  const last = frames.at(-1), to = Math.max(SECONDS_SHOWN, last ? (last.start + last.interval) / 1e3 : 0);
  return { from: to - SECONDS_SHOWN, to, label: "seconds" };
}

/**
 * A game's latest frames, by phase. Its scale only doubles, so that two builds and two moments compare.
 * @param {Game} game
 * @param {() => number} longest frame of any game, in ms
 * @param {() => number | null} deadline
 */
function frameGraph(game, longest, deadline) {
  const top = () => 40 * 2 ** Math.max(0, Math.ceil(Math.log2(longest() / 60)));
  return plot(CHART_HEIGHT, () => [latestSeconds(game.frames), { from: 0, to: top(), label: "a frame's work, modelled ms", isNarrow: true }], (surface) => {
    const { context, x, y, colour } = surface, colours = PHASES.map(colour);
    /** Of the frames in one column of pixels, the longest is drawn. @type {Map<number, Frame>} */
    const columns = new Map();
    for (const frame of game.frames) {
      const column = Math.floor(x(frame.start / 1e3));
      if (frame.work > (columns.get(column)?.work ?? 0)) columns.set(column, frame);
    }
    for (const [left, { start, interval, phases, pause, work }] of columns) {
      const width = Math.max(1, Math.floor(x((start + interval) / 1e3)) - left);
      phases.reduce((below, time, phase) => {
        context.fillStyle = colours[phase];
        context.fillRect(left, y(below + time), width, y(below) - y(below + time));
        return below + time;
      }, 0);
      if (pause === 0) continue;
      Object.assign(context, { fillStyle: colour("ink"), textAlign: "center" });
      context.fillText("▼", left + width / 2, y(Math.min(work, top())) + (work < top() ? -2 : 4));
    }
    drawLimit(surface, deadline());
  });
}

/**
 * The garbage that has gathered since the last collection.
 * @param {Game} game
 */
function heapGraph(game) {
  const budget = () => game.started?.budgetMb ?? 1;
  return plot(110, () => [latestSeconds(game.frames), { from: 0, to: 1.1 * budget(), label: "the young heap and its budget, MB", isNarrow: true }], (surface) => {
    const { context, x, y, colour, bottom } = surface, points = game.frames.map((it) => [x(it.start / 1e3), y(it.youngMb)]);
    context.fillStyle = colour("one");
    if (points.length > 0) context.fill(new Path2D(`M ${points[0][0]} ${bottom} L ${points.map((it) => it.join(" ")).join(" L ")} V ${bottom} Z`));
    drawLimit(surface, budget());
  });
}

/** @returns {HTMLElement} */
function phaseLegend() {
  const keys = PHASES.map((name) => element("span", { className: `key ${name}` }, name));
  return element("p", { className: "note legend" }, ...keys, element("span", {}, "▼ a garbage collection"), element("span", {}, "dashed: the time between refreshes"));
}
