// The blocks of a report.

/** How each type of block is shown. @type {Object<string, (block: any) => HTMLElement>} */
const BLOCKS = {
  answer: ({ sentences }) => element("div", { className: "answer" }, ...sentences.map((text) => BLOCKS.text({ text }))),
  heading: ({ text }) => element("h2", {}, ...withCode(text)),
  text: ({ text }) => element("p", {}, ...withCode(text)),
  note: ({ text }) => element("p", { className: "note" }, ...withCode(text)),
  code: ({ text }) => element("pre", {}, text),
  picture: ({ png, text }) => figure(text, element("img", { src: `data:image/png;base64,${png}`, alt: text })),
  tiles: ({ items }) =>
    element("div", { className: "tiles" }, ...items.map(([value, label]) =>
      element("div", {}, element("b", {}, value), element("span", { className: "note" }, label)))),
  columns: ({ columns }) => element("div", { className: "columns" }, ...columns.map(blocks)),
  reveal: ({ text, inside }) => element("details", {}, element("summary", {}, text), blocks(inside)),
  switch: ({ cases }) => {
    const shown = element("div");
    const buttons = choices(cases.map(([label]) => label), (index) => shown.replaceChildren(blocks(cases[index][1])));
    buttons.firstChild.click();
    return element("div", {}, buttons, shown);
  },
  table,
  flame,
};

/** @param {any[]} list @returns {HTMLElement} */
function blocks(list) {
  return element("div", {}, ...list.map((block) => BLOCKS[block.type](block)));
}

/** @param {string} caption @param {...Node} content @returns {HTMLElement} */
function figure(caption, ...content) {
  return element("figure", {}, ...content, element("figcaption", {}, caption));
}

/**
 * A row of buttons, of which the last one pressed stays marked.
 * @param {string[]} labels
 * @param {(index: number) => void} choose
 * @returns {HTMLElement}
 */
function choices(labels, choose) {
  const row = element("div", { className: "buttons" }, ...labels.map((label, index) => element("button", {
    onclick: () => {
      markPressed(row, index);
      choose(index);
    },
  }, label)));
  return row;
}

/** @param {HTMLElement} row of buttons @param {number} pressed its index, or -1 for none */
function markPressed(row, pressed) {
  [...row.children].forEach((button, index) => button.setAttribute("aria-pressed", String(index === pressed)));
}

/** @param {{rows: string[][], bar?: number}} block with bars behind one column @returns {HTMLElement} */
function table({ rows: [headings, ...rows], bar }) {
  const isPart = (row) => row[0] !== "all";
  const most = Math.max(...rows.filter(isPart).map((row) => parseFloat(row[bar]) || 0));
  const cell = (text, column, row) => {
    // A figure and its change stand side by side in a terminal's table.
    const shown = text.replace(/^(\S+) +([-+]\d+%|=|new)$/, "$1 ($2)");
    const node = element("td", { className: column === bar && isPart(row) ? "bar" : "" }, shown);
    node.style.setProperty("--share", `${(100 * parseFloat(text)) / most || 0}%`);
    return node;
  };
  return element("div", { className: "scroll" }, element("table", {},
    element("tr", {}, ...headings.map((text) => element("th", {}, text))),
    ...rows.map((row) => element("tr", {}, ...row.map(cell)))));
}

/**
 * @param {{text: string, slices: {name: string, depth: number, start: number, end: number, kind: string}[]}} block
 * @returns {HTMLElement}
 */
function flame({ text, slices }) {
  const [ROW, whole] = [23, { start: 0, end: Math.max(...slices.map((slice) => slice.end)) }];
  const chart = element("div", { className: "flame" });
  const zoomTo = (shown) => chart.replaceChildren(...slices.filter((it) => it.end > shown.start && it.start < shown.end).map((slice) => {
    const percent = (time) => (100 * Math.min(Math.max(time - shown.start, 0), shown.end - shown.start)) / (shown.end - shown.start);
    const [left, width] = [percent(slice.start), percent(slice.end) - percent(slice.start)];
    const title = `${slice.name} ${(slice.end - slice.start).toFixed(2)} ms`;
    const box = element("div", { className: slice.kind, title, onclick: () => zoomTo(slice === shown ? whole : slice) }, width > 4 ? title : "");
    Object.assign(box.style, { top: `${slice.depth * ROW}px`, left: `${left}%`, width: `${width}%` });
    return box;
  }));
  zoomTo(whole);
  chart.style.height = `${(1 + Math.max(...slices.map((slice) => slice.depth))) * ROW}px`;
  const rows = slices.toSorted((a, b) => a.start - b.start).map(({ name, depth, start, end }) => ["\u2003".repeat(depth) + name, start.toFixed(3), (end - start).toFixed(3)]);
  const all = { type: "table", rows: [["Slice", "starts at ms", "takes ms"], ...rows], bar: 2 };
  return element("div", {}, figure(`${text} Click a box to fill the width with it, and again to go back.`, chart), BLOCKS.reveal({ text: "Every slice, as a table", inside: [all] }));
}
