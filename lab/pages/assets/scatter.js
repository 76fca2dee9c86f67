// The scatter plots of reports.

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
