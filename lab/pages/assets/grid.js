// Figures against settings: lines with their spread, and heat maps.

/** @typedef {{mean: number, low: number, high: number}} Ranged */

/** About three digits. @param {number} value @returns {string} */
function rounded(value) {
  return value.toFixed(value === 0 ? 0 : (Math.abs(value) < 100) + (Math.abs(value) < 10));
}

/** @param {{text: string, labels: string[], marks: [number, string][], series: [string, ?Ranged[]][], limit: ?number, found: ?number}} block */
BLOCKS.lines = ({ text, labels, marks, series, limit, found }) => {
  const inOrder = marks.toSorted((a, b) => a[0] - b[0]), [first, last] = [inOrder[0][0], inOrder.at(-1)[0]];
  const all = series.flatMap(([, points]) => points.filter(Boolean));
  const top = all.reduce((most, point) => Math.max(most, point.high), limit ?? 0);
  const floor = all.reduce((least, point) => Math.min(least, point.mean), 0), padding = (last - first) / 20 || 1;
  const axes = [{ from: first - padding, to: last + padding, label: labels[0], marks: inOrder }, { from: floor, to: 1.08 * top || 1, label: labels[1] }];
  const legend = series.length > 1 ? series.map(([name], index) => `${MARKS[index % MARKS.length]} ${name}`).join("   ") : "";
  return figure(legend + text, plot(limit === null ? 210 : 300, () => axes, ({ context, x, y, colour, left, right, bottom }) => {
    if (limit !== null) {
      context.setLineDash([5, 4]);
      context.strokeStyle = colour("two");
      context.stroke(new Path2D(`M ${left} ${y(limit)} H ${right}`));
      if (found !== null) context.stroke(new Path2D(`M ${x(marks[found][0])} 0 V ${bottom}`));
      context.setLineDash([]);
    }
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineWidth: 1.5 });
    series.forEach(([, figures], index) => {
      const points = figures.flatMap((it, place) => (it ? [{ ...it, at: x(marks[place][0]) }] : [])).sort((a, b) => a.at - b.at);
      const along = (part) => points.map((point) => `${point.at} ${y(point[part])}`);
      context.fillStyle = context.strokeStyle = colour(["one", "two", "ink"][index % 3]);
      context.globalAlpha = 0.2;
      context.fill(new Path2D(`M ${[...along("high"), ...along("low").reverse()].join(" L ")} Z`));
      context.globalAlpha = 1;
      context.stroke(new Path2D(`M ${along("mean").join(" L ")}`));
      if (points.length <= 40) points.forEach((point) => context.fillText(MARKS[index % MARKS.length], point.at, y(point.mean)));
    });
  }));
};

/** A table, so that every cell can be read and not only seen. @param {{text: string, corner: string, rows: string[], columns: string[], cells: ?Ranged[][]}} block */
BLOCKS.heatMap = ({ text, corner, rows, columns, cells }) => {
  const means = cells.flat().filter(Boolean).map((it) => it.mean), [least, most] = [Math.min(...means), Math.max(...means)];
  const cell = (it) => {
    if (!it) return element("td", {}, "-");
    const node = element("td", {}, rounded(it.mean), element("small", {}, `${rounded(it.low)}–${rounded(it.high)}`));
    node.style.setProperty("--heat", `${(55 * (it.mean - least)) / (most - least) || 0}%`);
    return node;
  };
  return element("div", {}, element("h3", {}, text), figure(corner, element("div", { className: "scroll" }, element("table", { className: "heat" },
    element("tr", {}, element("th"), ...columns.map((name) => element("th", {}, name))),
    ...rows.map((name, row) => element("tr", {}, element("th", {}, name), ...cells[row].map(cell)))))));
};
