// The loop's real code, with the line that is running lit, and the frame's values beside their lines.

/** At full speed, values change no faster than they can be read. */
const MS_BETWEEN_VALUES = 250;

/**
 * @param {Frame} frame
 * @returns {Values}
 */
function valuesOf({ dt, work, interval, phases, steps, fraction, missed }) {
  const ms = (/** @type {number} */ time) => `${time.toFixed(2)} ms`;
  return {
    ...Object.fromEntries(PHASES.map((name, index) => [name, ms(phases[index])])),
    dt: `dt = ${ms(dt)}`,
    work: `${ms(work)} in all`,
    interval: ms(interval),
    steps: `${steps} step${steps === 1 ? "" : "s"}`,
    fraction: fraction.toFixed(2),
    missed: `${missed} missed`,
  };
}

/**
 * @param {Excerpt[]} excerpts
 * @param {Player} player
 * @param {() => Game} game the one whose lines are lit
 * @returns {HTMLElement}
 */
function sourceView(excerpts, player, game) {
  /** @type {((running: string[], values: Values) => void)[]} */
  const updates = [];
  const shown = excerpts.map(({ file, lines }) => {
    const rows = lines.map(({ text, span, value }) => {
      const [beside, code] = [element("b"), text.trimStart()];
      const row = element("div", { className: code.startsWith("//") ? "comment" : "" }, code || " ", beside);
      row.style.setProperty("--indent", `${(text.length - code.length) / 2}ch`);
      if (span) {
        updates.push((running, values) => {
          row.classList.toggle("lit", running.includes(span));
          beside.textContent = values[value ?? ""] ?? "";
        });
      }
      return row;
    });
    return element("figure", { className: "source" }, element("figcaption", {}, `${file}, from line ${lines[0].number}`), ...rows);
  });
  let updatedAt = 0;
  player.watch(() => {
    const { frames, ticked } = game(), frame = frames.at(-1);
    if (!frame || (!player.canBeFollowed && performance.now() - updatedAt < MS_BETWEEN_VALUES)) return;
    updatedAt = performance.now();
    updates.forEach((update) => update(player.canBeFollowed ? ticked?.running ?? [] : [], valuesOf(frame)));
  });
  return element("div", {},
    paragraph("This is the Rust that runs in this page. Step with `Next phase`, or slow the game down, and the running line is lit. The times are modelled."),
    player.toolbar(), ...shown);
}
