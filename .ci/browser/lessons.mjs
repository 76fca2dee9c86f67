// Goes through every lesson in headless Chromium, as a student would: on a desktop by keyboard alone, and on a phone.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { LOOKS, browser, folder, pictures, visit } from "./visit.mjs";

const files = readdirSync(`${folder}/lessons`).filter((it) => it.endsWith(".html"));
const settled = (page) => page.locator('.lesson[aria-busy="false"]').waitFor();

/** Reaches `target` with the Tab key, so that what the keyboard cannot reach fails. */
async function tabTo(target) {
  for (let presses = 0; presses < 150; presses++) {
    if (await target.evaluate((it) => it === document.activeElement)) return;
    await target.page().keyboard.press("Tab");
  }
  assert.fail(`Tab does not reach ${target}`);
}

async function press(target) {
  await tabTo(target);
  await target.page().keyboard.press("Enter");
}

/** Moves each control of each claim through its options, until the sentence beside it changes. */
async function steer(page) {
  for (const claim of await page.locator("section:not(.try) > .steer").all()) {
    const [control, reading] = [claim.locator(".control").first(), claim.locator(".reading")];
    const before = await reading.textContent();
    await tabTo(control.locator(":checked, [type=range]"));
    for (const key of [...Array(4).fill("ArrowRight"), ...Array(6).fill("ArrowLeft")]) {
      if ((await reading.textContent()) !== before) break;
      await page.keyboard.press(key);
      await settled(page);
    }
    assert.notEqual(await reading.textContent(), before, page.url());
    assert.doesNotMatch(await reading.textContent(), /[{}]|undefined|NaN/);
  }
}

for (const [look, options] of Object.entries(LOOKS)) {
  for (const name of ["index", "teacher"]) {
    await visit(`lessons/${name}.html`, async (page) => {
      const links = await page.locator("a").evaluateAll((all) => all.map((link) => link.getAttribute("href").split("#")[0]));
      assert.deepEqual([...new Set(links)].sort(), files.toSorted());
      if (name === "index") await pictures(page, 100);
      await page.screenshot({ path: `${folder}/${name}-${look}.png`, fullPage: true });
    }, options);
  }
}

for (const file of files.filter((it) => !/^(index|teacher|lab)\./.test(it))) {
  let link, readings;
  await visit(`lessons/${file}`, async (page) => {
    const { lesson, ahead, answers } = JSON.parse(await page.locator("#page").textContent());
    const button = (name) => page.getByRole("button", { name, exact: true });
    if (!ahead) await pictures(page, 3);
    assert.equal(await page.locator(".reading").first().isVisible(), false, "the answer must wait for a prediction");
    const { choices, right } = lesson.prediction;
    await press(button(choices[right]));
    assert.match(await page.locator(".predict").innerText(), /Right\./);
    await settled(page);
    await page.screenshot({ path: `${folder}/${lesson.name}-light.png`, fullPage: true });
    await steer(page);

    await press(button("Set it up"));
    await press(button("Check"));
    await page.getByText("Not yet.").waitFor();
    for (const [name, option] of Object.entries(lesson.exercise.solution)) {
      const { label, options } = lesson.controls[name];
      const control = page.locator(".try .control", { hasText: label }).locator(":checked, [type=range]");
      const at = await control.evaluate((it, options) => (it.type === "range" ? it.valueAsNumber : options.indexOf(it.value)), options);
      await tabTo(control);
      const moves = options.indexOf(option) - at;
      for (let move = 0; move < Math.abs(moves); move++) await page.keyboard.press(moves > 0 ? "ArrowRight" : "ArrowLeft");
    }
    await press(button("Check"));
    await page.getByText("Solved.").waitFor();
    assert.ok((await page.locator(".try").textContent()).includes(answers.explanation.replaceAll(/[`*]/g, "")));
    [link, readings] = [new URL(page.url()).hash, await page.locator(".reading").allTextContents()];
  }, LOOKS.light);

  await visit(`lessons/${file}${link}`, async (page) => {
    await page.locator(".predict button").last().tap();
    await settled(page);
    assert.deepEqual(await page.locator(".reading").allTextContents(), readings);
    await page.getByRole("button", { name: "Set it up" }).tap();
    await page.getByRole("button", { name: "Check" }).tap();
    await page.getByRole("button", { name: "Show the answer" }).tap();
    await page.getByText("Solved.").waitFor();
    await page.screenshot({ path: `${folder}/${file.replace(".html", "")}-phone.png` });
  }, LOOKS.phone);
}
await browser.close();
