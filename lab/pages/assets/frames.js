// The chart of a run's frames over time, with the heaps under it. A click on it opens a frame.

/** @param {string} text base64 @returns {Float32Array} */
function floats(text) {
  return new Float32Array(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer);
}

/**
 * @param {{columns: Object<string, string>, causes: string[], end: number, origin: string, isCapture: boolean,
 *   framesInEach: number, slowest: {frame: number, label: string, inside: any[]}[], view?: View}} block
 */
BLOCKS.frames = ({ columns, causes, end, origin, isCapture, framesInEach, slowest, view = new View() }) => {
  const data = Object.fromEntries(Object.entries(columns).map(([name, text]) => [name, floats(text)]));
  const [opened, count] = [element("div", { className: "opened", hidden: true }), data.start.length];
  let chosen = -1;
  view.cover(end, count);
  const endOf = (index) => (index + 1 < count ? data.start[index + 1] : end);
  const between = (from, to) => [...data.start.keys()].filter((index) => endOf(index) > from && data.start[index] < to);
  const inView = () => between(view.from, view.to);
  const isInView = (index) => index >= 0 && endOf(index) > view.from && data.start[index] < view.to;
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

  const barOf = (frame) => Math.floor(frame / framesInEach);
  const buttons = choices(slowest.map((it) => it.label), (index) => open(barOf(slowest[index].frame), slowest[index].frame));
  buttons.classList.add("slowest");
  /** The one way to open a frame, so that the buttons, the chart and the panel agree. @param {number} index @param {number} frame */
  const open = (index, frame = data.frame[index]) => {
    const [cause, kept] = [causes[data.cause[index]], slowest.findIndex((it) => it.frame === frame)];
    const brief = `Frame ${frame}, at ${data.start[index].toFixed(2)} s, was on screen for ${data.longest[index].toFixed(2)} ${origin} ms. `
      + (cause ? `It was set off by ${cause}. ` : "")
      + (isCapture ? "A capture does not record causes." : "Only the slowest frames are kept in detail; --trace-frames saves any others.");
    opened.replaceChildren(blocks(slowest[kept]?.inside ?? [{ type: "text", text: brief }]));
    [opened.hidden, chosen] = [false, index];
    markPressed(buttons, kept);
    view.show(isInView(index) ? view.from : data.start[index] - view.length / 2, view.length);
    opened.firstChild.firstChild.scrollIntoView({ block: "nearest" });
  };
  const click = (start, stop) => {
    const longest = between(start, stop).sort((a, b) => data.longest[b] - data.longest[a])[0];
    if (longest !== undefined) open(longest);
  };

  const tallest = () => Math.max(greatest(data.longest), view.length < view.end ? 0 : 34);
  const charts = [view.add({ kind: "time", label: `frame time, ${origin} ms`, height: 260, greatest: tallest, paint: paintTimes, click })];
  const heaps = [["young", "garbage since the last .NET collection, MB"], ["lua", "Lua heaps, MB"]];
  for (const [kind, label] of heaps.filter(([it]) => data[it].some((value) => value > 0))) {
    const paint = (surface) => fillBars(surface, data[kind], surface.colour("bar"));
    charts.push(view.add({ kind, label, height: 130, greatest: () => greatest(data[kind]), paint, click }));
  }
  charts[0].tabIndex = 0;
  charts[0].onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    open(Math.min(count - 1, Math.max(0, chosen < 0 ? inView()[0] ?? 0 : chosen + step)));
  };

  const zoom = (factor) => {
    const middle = isInView(chosen) ? data.start[chosen] : (view.from + view.to) / 2;
    view.show(middle - (view.length * factor) / 2, view.length * factor);
  };
  const moves = {
    "Zoom in": () => zoom(0.25), "Zoom out": () => zoom(4), "Whole run": () => view.show(0, view.end),
    "◀ Earlier": () => view.show(view.from - view.length / 2, view.length), "Later ▶": () => view.show(view.from + view.length / 2, view.length),
  };
  const each = framesInEach > 1 ? `the longest of ${framesInEach} frames` : "a frame";
  const marks = isCapture ? "" : "● a .NET collection, ■ a collection of the host's heap, ";
  return element("div", {},
    element("div", { className: "buttons" }, ...Object.entries(moves).map(([label, onclick]) => element("button", { onclick }, label))),
    figure(`Each bar is ${each}, for as long as it was on screen. ${marks}▼ the open frame. Drag to zoom. Click a bar to open it, and step with the arrow keys.`, ...charts),
    element("p", {}, `The slowest frames${isCapture ? "" : ", and what set each off"}. Click one to open it.`), buttons, opened);
};
