// Opens each kind of page in headless Chromium, as a reader would.
// Usage: node check.mjs CHROMIUM FOLDER, where `run` has made the pages. It leaves screenshots there.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, folder] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });

/**
 * Runs `look` on a page, and fails on any error or request.
 * @param {string} file
 * @param {(page: import("playwright-core").Page) => Promise<void>} look
 * @param {object} [options] of the browser's window
 */
async function visit(file, look, options = {}) {
  const [page, url, trouble] = [await browser.newPage(options), pathToFileURL(`${folder}/${file}`).href, []];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => request.url() === url || request.url().startsWith("data:") || trouble.push(request.url()));
  await page.goto(url);
  await look(page);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${file} is too wide`);
  assert.deepEqual(trouble, [], file);
  await page.close();
}

const LOOKS = {
  light: { viewport: { width: 1200, height: 900 } },
  phone: { viewport: { width: 380, height: 800 }, colorScheme: "dark" },
};

for (const kind of ["run", "compare", "sweep", "reproduce"]) {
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
  const pixels = () => chart.evaluate((canvas) => canvas.toDataURL());
  const x = 46 + (((await chart.boundingBox()).width - 56) * slowest.start_s) / summary.seconds;
  await chart.click({ position: { x, y: 100 } });
  assert.ok((await page.locator(".opened").textContent()).startsWith(`Frame ${slowest.frame},`));
  const whole = await pixels();
  await page.getByText("Zoom in").click();
  assert.notEqual(await pixels(), whole);
  await page.getByText("Whole run").click();
  assert.equal(await pixels(), whole);
});

const lessons = readdirSync(`${folder}/lessons`).filter((file) => file !== "index.html");
await visit("lessons/index.html", async (page) => {
  const links = await page.locator("a").evaluateAll((all) => all.map((link) => link.getAttribute("href")));
  assert.deepEqual([...new Set(links)].sort(), lessons.sort());
  await page.screenshot({ path: `${folder}/lessons.png`, fullPage: true });
});
for (const lesson of lessons) {
  await visit(`lessons/${lesson}`, async (page) => {
    const answer = page.locator("details").first();
    assert.equal(await answer.locator("button").first().isVisible(), false, "the answer must wait for a prediction");
    await answer.locator("summary").first().click();
    const before = await answer.innerHTML();
    await answer.locator("button").nth(1).click();
    assert.notEqual(await answer.innerHTML(), before);
    await page.screenshot({ path: `${folder}/lesson-${lesson}.png`, fullPage: true });
  }, LOOKS.light);
}
await browser.close();
