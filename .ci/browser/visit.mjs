// What the checks of pages share. Each is run as: node CHECK.mjs CHROMIUM FOLDER FRAMELAB, where `run` has made
// the pages in FOLDER. They leave screenshots there.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const [executablePath, folder, framelab] = process.argv.slice(2);
export const browser = await chromium.launch({ executablePath });

export const LOOKS = {
  light: { viewport: { width: 1200, height: 900 } },
  phone: { viewport: { width: 380, height: 800 }, colorScheme: "dark", hasTouch: true },
};

/** Runs `look` on a page, and fails on any error, and on any request for what is not beside the page. */
export async function visit(link, look, options = {}) {
  const [page, url, trouble] = [await browser.newPage(options), new URL(link, pathToFileURL(`${folder}/`)), []];
  const own = [url.pathname, ...(link.startsWith("lessons/") ? ["live.css", "live.js", "module.js"] : [])].map((it) => new URL(it, url).href);
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => own.includes(request.url().split("#")[0]) || /^(data|blob):/.test(request.url()) || trouble.push(request.url()));
  await page.goto(url.href);
  try {
    await look(page);
  } finally {
    assert.deepEqual(trouble, [], link);
  }
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${link} is too wide`);
  await page.close();
}

/** The picture on a canvas. */
export const pixelsOf = (canvas) => canvas.evaluate((it) => it.toDataURL());

/** Waits until the first game has shown `count` more pictures. */
export async function pictures(page, count) {
  const now = Number(await page.locator(".game canvas").first().getAttribute("data-pictures"));
  await page.waitForFunction((goal) => document.querySelector(".game canvas").dataset.pictures >= goal, now + count);
}
