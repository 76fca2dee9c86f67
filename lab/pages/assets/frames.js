// The chart of a run's frames over time, with the heaps under it. It zooms, and opens a frame on a click.

/** @param {string} text base64 @returns {Float32Array} */
function floats(text) {
  return new Float32Array(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer);
}

/**
 * @param {{columns: Object<string, string>, causes: string[], end: number, top: number, origin: string,
 *   isCapture: boolean, framesInEach: number, slowest: {frame: number, label: string, inside: any[]}[]}} block
 */
BLOCKS.frames = ({ columns, causes, end, top, origin, isCapture, framesInEach, slowest }) => {
  const data = Object.fromEntries(Object.entries(columns).map(([name, text]) => [name, floats(text)]));
  const [opened, count] = [element("div", { className: "opened", hidden: true }), data.start.length];
  let [from, to, chosen] = [0, end, -1];
  const time = () => ({ from, to, label: "seconds" });
  const endOf = (index) => (index + 1 < count ? data.start[index + 1] : end);
  const inView = () => [...data.start.keys()].filter((index) => endOf(index) > from && data.start[index] < to);
  const greatest = (values) => inView().reduce((most, index) => Math.max(most, values[index]), 0);

  /** Every bar is at least a pixel wide, so a spike shows at any zoom. @param {Surface} surface */
  const fillBars = ({ context, x, y, bottom }, values, colour) => {
    context.fillStyle = colour;
    for (const index of inView()) {
      const [left, width] = [Math.floor(x(data.start[index])), x(endOf(index)) - x(data.start[index])];
      context.fillRect(left, y(values[index]), Math.max(1, width > 4 ? width - 1 : Math.ceil(width)), bottom - y(values[index]));
    }
  };
  const paintTimes = (surface) => {
    const { context, x, y, colour, left, right } = surface;
    fillBars(surface, data.longest, colour("one"));
    for (const limit of [20, 33.4]) {
      Object.assign(context, { strokeStyle: colour("ink"), fillStyle: colour("ink"), textAlign: "left" });
      context.setLineDash([5, 4]);
      context.stroke(new Path2D(`M ${left} ${y(limit)} H ${right}`));
      context.fillText(`${Math.floor(limit)} ms`, left + 3, y(limit) - 3);
    }
    Object.assign(context, { fillStyle: colour("two"), textAlign: "center" });
    for (const index of inView().filter((it) => data.collector[it] > 0 || it === chosen)) {
      const mark = index === chosen ? "▼" : data.collector[index] === 2 ? "■" : "●";
      context.fillText(mark, x((data.start[index] + endOf(index)) / 2), y(data.longest[index]) - 3);
    }
  };
  const tallest = () => 1.08 * Math.max(greatest(data.longest), to - from < end ? 0 : Math.max(top, 34));
  const charts = [plot(260, () => [time(), { from: 0, to: tallest() || 1, label: `frame time, ${origin} ms` }], paintTimes)];
  const heaps = [[data.young, "garbage since the last .NET collection, modelled MB"], [data.lua, "Lua heaps, MB"]];
  for (const [values, label] of heaps.filter(([it]) => it.some((value) => value > 0))) {
    const axes = () => [time(), { from: 0, to: 1.08 * greatest(values) || 1, label }];
    charts.push(plot(130, axes, (surface) => fillBars(surface, values, surface.colour("bar"))));
  }

  const show = (start, length) => {
    const shown = Math.min(end, Math.max(length, (8 * end) / count));
    from = Math.max(0, Math.min(start, end - shown));
    to = from + shown;
    charts.forEach((chart) => chart.redraw());
  };
  const zoom = (factor) => {
    const middle = chosen >= 0 && endOf(chosen) > from && data.start[chosen] < to ? data.start[chosen] : (from + to) / 2;
    show(middle - ((to - from) * factor) / 2, (to - from) * factor);
  };
  const open = (index, frame) => {
    const cause = causes[data.cause[index]];
    const brief = `Frame ${frame}, at ${data.start[index].toFixed(2)} s, was on screen for ${data.longest[index].toFixed(2)} ${origin} ms. `
      + (cause ? `It was set off by ${cause}. ` : "") + (isCapture ? "" : "Only the slowest frames are kept in detail; --trace-frames saves any others.");
    opened.replaceChildren(blocks(slowest.find((it) => it.frame === frame)?.inside ?? [{ type: "text", text: brief }]));
    [opened.hidden, chosen] = [false, index];
    show(from, to - from);
  };
  for (const chart of charts) {
    const secondsAt = (offset) => from + ((to - from) * (offset - MARGIN.left)) / (chart.clientWidth - MARGIN.left - MARGIN.right);
    let pressedAt = 0;
    chart.onpointerdown = (event) => (pressedAt = event.offsetX);
    chart.onpointerup = ({ offsetX }) => {
      const [start, stop] = [Math.min(pressedAt, offsetX), Math.max(pressedAt, offsetX)];
      if (stop - start > 8) return show(secondsAt(start), secondsAt(stop) - secondsAt(start));
      const near = inView().filter((index) => endOf(index) > secondsAt(start - 3) && data.start[index] < secondsAt(stop + 3));
      const longest = near.sort((a, b) => data.longest[b] - data.longest[a])[0];
      if (longest !== undefined) open(longest, data.frame[longest]);
    };
  }

  const moves = {
    "Zoom in": () => zoom(0.25), "Zoom out": () => zoom(4), "Whole run": () => show(0, end),
    "◀ Earlier": () => show(from - (to - from) / 2, to - from), "Later ▶": () => show(from + (to - from) / 2, to - from),
  };
  const each = framesInEach > 1 ? `the longest of ${framesInEach} frames` : "a frame";
  const marks = isCapture ? "" : "● a .NET collection, ■ a collection of the host's heap, ";
  const buttons = choices(slowest.map((it) => it.label), (index) => open(Math.floor(slowest[index].frame / framesInEach), slowest[index].frame));
  buttons.classList.add("slowest");
  return element("div", {},
    element("div", { className: "buttons" }, ...Object.entries(moves).map(([label, onclick]) => element("button", { onclick }, label))),
    figure(`Each bar is ${each}, for as long as it was on screen. ${marks}▼ the open frame. Drag to zoom, and click a bar to open it.`, ...charts),
    element("p", {}, `The slowest frames${isCapture ? "" : ", and what set each off"}. Click one to open it.`), buttons, opened);
};
