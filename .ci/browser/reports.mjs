// Opens each kind of report in headless Chromium, as a reader would.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { LOOKS, browser, folder, pixelsOf, visit } from "./visit.mjs";

for (const kind of ["run", "compare", "sweep", "reproduce", "lines", "grid", "find", "factorial"]) {
  for (const [name, options] of Object.entries(LOOKS)) {
    await visit(`${kind}/report.html`, async (page) => {
      const button = page.locator(".slowest button").first();
      const cause = (await button.textContent()).split(": ")[1];
      await button.click();
      const opened = page.locator(".opened").first();
      assert.ok(cause && (await opened.textContent()).includes(`was set off by ${cause}`));
      assert.ok((await opened.locator(".flame div").count()) > 5);
      assert.equal(await opened.locator("img").evaluate((image) => image.decode().then(() => image.naturalWidth)), 720);
      await page.screenshot({ path: `${folder}/${kind}-${name}.png`, fullPage: true });
    }, options);
  }
}

/** A chart's two ranges, as it tells them to a screen reader. @param {import("playwright-core").Locator} chart @returns {Promise<number[]>} */
const rangesOf = async (chart) => [...(await chart.getAttribute("aria-label")).matchAll(/from (\S+) to ([\d.]+)/g)].flatMap((it) => it.slice(1).map(Number));

/**
 * Presses on a chart at `share` of its time axis, and moves to the page's point `to`, without letting go.
 * @param {import("playwright-core").Locator} chart @param {number} share @param {(box: object) => number[]} to
 */
async function startDrag(chart, share, to) {
  await chart.scrollIntoViewIfNeeded();
  const [box, { mouse }] = [await chart.boundingBox(), chart.page()];
  await mouse.move(box.x + 46 + share * (box.width - 56), box.y + 100);
  await mouse.down();
  await mouse.move(...to(box), { steps: 4 });
}

await visit("run/report.html", async (page) => {
  const summary = JSON.parse(readFileSync(`${folder}/run/summary.json`));
  assert.equal(await page.locator(".answer").textContent(), Object.values(summary.answer).join("").replaceAll("`", ""));

  // A drag shows a band. One that leaves the chart zooms to the chart's edge.
  const chart = page.locator("canvas").first();
  await startDrag(chart, 0.5, (box) => [box.x + box.width / 2 + 20, box.y + 100]);
  const before = await pixelsOf(chart);
  await page.mouse.move(1195, 5, { steps: 4 });
  assert.notEqual(await pixelsOf(chart), before);
  await page.screenshot({ path: `${folder}/drag.png` });
  await page.mouse.up();
  const [, , from, to] = await rangesOf(chart);
  assert.ok(Math.abs(from - summary.seconds / 2) < 0.1 && Math.abs(to - summary.seconds) < 0.1, `${from} to ${to}`);

  // A button brings its frame into the chart, and the frame's text onto the screen.
  const [buttons, pressed] = [page.locator(".slowest button"), page.locator('.slowest [aria-pressed="true"]')];
  const early = summary.slowest_frames.findIndex((it) => it.start_s < from);
  await buttons.nth(early).click();
  const { frame, start_s } = summary.slowest_frames[early], [, , start, stop] = await rangesOf(chart);
  assert.ok(start <= start_s + 0.01 && start_s < stop);
  const text = page.locator(".opened p").first(), box = await text.boundingBox();
  assert.ok((await text.textContent()).startsWith(`Frame ${frame},`) && box.y >= 0 && box.y + box.height <= 900);

  // Any frame opens with its cause, and then no other frame's button is marked.
  await chart.press("ArrowRight");
  assert.match(await text.textContent(), new RegExp(`^Frame ${frame + 1},.*was set off by \\w`));
  assert.equal(await pressed.count(), summary.slowest_frames.slice(0, await buttons.count()).filter((it) => it.frame === frame + 1).length);
  await chart.press("ArrowLeft");
  assert.equal(await pressed.textContent(), await buttons.nth(early).textContent());

  // The focus shows on a marked button.
  const outline = () => pressed.evaluate((button) => getComputedStyle(button).outlineStyle);
  assert.equal(await outline(), "none");
  for (let tabs = 0; tabs <= early; tabs++) await page.keyboard.press("Tab");
  assert.equal(await outline(), "solid");
}, LOOKS.light);

await visit("compare/report.html", async (page) => {
  const [before, after] = [0, 1].map((side) => page.locator(".columns").first().locator("> div").nth(side).locator("canvas").first());
  await startDrag(before, 0.6, (box) => [box.x + box.width - 40, box.y + 100]);
  await page.mouse.up();
  assert.ok((await rangesOf(before))[2] > 5);
  assert.deepEqual(await rangesOf(after), await rangesOf(before));
}, LOOKS.light);

for (const kind of ["compare", "sweep"]) {
  await visit(`${kind}/report.html`, async (page) => {
    const box = await page.locator("td", { hasText: /^(faster|slower|same|inconclusive)$/ }).first().boundingBox();
    assert.ok(box.x + box.width <= LOOKS.phone.viewport.width, `${kind}'s verdict is out of sight`);
  }, LOOKS.phone);
}

await visit("lines/report.html", async (page) => {
  const labels = await page.locator("canvas").evaluateAll((all) => all.map((canvas) => canvas.ariaLabel));
  assert.match(labels[0], /^p99 ms, from 0.*by heaps.young_budget_bytes/);
}, LOOKS.light);

await visit("grid/report.html", async (page) => {
  // The first heat map is of p99. Its cells are in the order of the builds, and the greatest is the hottest.
  const runs = readFileSync(`${folder}/grid/runs.jsonl`, "utf8").trim().split("\n").map((line) => JSON.parse(line));
  const cells = await page.locator(".heat").first().locator("td").evaluateAll((all) =>
    all.map((cell) => [Number(cell.firstChild.textContent), parseFloat(cell.style.getPropertyValue("--heat"))]));
  assert.equal(cells.length, 6);
  cells.forEach(([shown], build) => {
    const own = runs.filter((run) => run.build === build).map((run) => run.summary.work_ms.p99);
    assert.ok(Math.abs(shown - own.reduce((a, b) => a + b) / own.length) < 0.051);
  });
  const [coolest, hottest] = [0, -1].map((at) => cells.toSorted((a, b) => a[1] - b[1]).at(at)[0]);
  assert.ok(cells.every(([shown]) => coolest <= shown && shown <= hottest) && coolest < hottest);
}, LOOKS.light);

await visit("stats/report.html", async (page) => {
  await page.locator(".slowest button").first().click();
  assert.match(await page.locator(".opened").textContent(), /times the median/);
  await page.screenshot({ path: `${folder}/stats.png`, fullPage: true });
}, LOOKS.light);

await visit("long/report.html", async (page) => {
  const summary = JSON.parse(readFileSync(`${folder}/long/summary.json`));
  assert.ok(summary.frames >= 500_000 && statSync(`${folder}/long/report.html`).size < 5e6);
  assert.ok((await page.locator("h1").textContent()).endsWith("<script>alert(1)</script>"));
  const opening = await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now())))));
  console.log(`A report of ${summary.frames} frames opened in ${Math.round(opening)} ms, measured.`);

  // The one slowest frame of them all can be hit with the mouse, and zooming changes the chart.
  const [chart, slowest] = [page.locator("canvas").first(), summary.slowest_frames[0]];
  const pixels = () => pixelsOf(chart);
  const x = 46 + (((await chart.boundingBox()).width - 56) * slowest.start_s) / summary.seconds;
  await chart.click({ position: { x, y: 100 } });
  assert.ok((await page.locator(".opened").textContent()).startsWith(`Frame ${slowest.frame},`));
  const whole = await pixels();
  await page.getByText("Zoom in").click();
  assert.notEqual(await pixels(), whole);
  await page.getByText("Whole run").click();
  assert.equal(await pixels(), whole);
});

await browser.close();
