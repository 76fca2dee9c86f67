// Uses the live lab in headless Chromium, opened as a file. It prints the lab's speed, and does not judge it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { LOOKS, browser, folder, framelab, pictures, pixelsOf, visit } from "./visit.mjs";

const option = (page, group, name) => page.getByRole("radiogroup", { name: group, exact: true }).getByLabel(name, { exact: true });
const button = (page, name) => page.getByRole("button", { name, exact: true }).first();
const answered = (page) => page.waitForFunction(() => document.querySelector(".answer").ariaBusy === "false");

await visit("lessons/lab.html", async (page) => {
  await page.getByRole("button", { name: "Pause" }).first().click();
  const changed = '(based_on: "crowd", console: native, seconds: 9, seed: 7, pace: "vsync:144", fix: "four", set: {"loop.step_hz": 60, "heaps.young_budget_bytes": "2MiB"})';
  for (const scenario of ["walk", "crowd", changed]) {
    const flags = ["run", scenario === changed ? "-" : scenario, "--console", "native", "--json"];
    const native = JSON.parse(execFileSync(framelab, flags, { input: scenario }));
    const [ours, theirs] = [await page.evaluate((it) => window.framelab.run(it), scenario), native].map((it) => ({ ...it, measured: null }));
    assert.deepEqual(ours, theirs);
  }
  await assert.rejects(page.evaluate(() => window.framelab.run("(secods: 1)")), /secods.*seconds/s);
});

// Keys play the game, and step it. One game is left alone, to show that it was the keys.
const afterTenFrames = [];
for (const key of [null, null, "ArrowLeft"]) {
  await visit("lessons/lab.html#hero=none&enemies=0", async (page) => {
    await pictures(page, 1);
    await page.locator(".game").first().focus();
    if (key) await page.keyboard.down(key);
    const before = await pixelsOf(page.locator(".game canvas").first());
    for (let frame = 0; frame < 10; frame++) await Promise.all([pictures(page, 1), page.waitForTimeout(30).then(() => page.keyboard.press("."))]);
    afterTenFrames.push(await pixelsOf(page.locator(".game canvas").first()));
    assert.ok(afterTenFrames.at(-1) !== before);
  }, { reducedMotion: "reduce" });
}
assert.ok(afterTenFrames[0] === afterTenFrames[1] && afterTenFrames[1] !== afterTenFrames[2]);

await visit("lessons/lab.html", async (page) => {
  await pictures(page, 5);
  await page.getByText("The real code of a frame").click();
  await page.locator(".game").first().focus();
  await page.keyboard.press("p");
  for (const phase of ["events", "update", "post_update", "mod_frame", "draw", "present"]) {
    await page.keyboard.press(",");
    await page.getByText(`Stopped after ${phase}.`).first().waitFor();
    assert.ok((await page.locator(".lit").count()) > 0, phase);
  }
  const plain = await pixelsOf(page.locator(".game canvas").first());
  await Promise.all([pictures(page, 1), page.waitForTimeout(30).then(() => page.keyboard.press("3"))]);
  assert.ok((await pixelsOf(page.locator(".game canvas").first())) !== plain && page.url().includes("overlays=3"));
}, LOOKS.light);

// A link holds the whole state, and the command gives the page's answer.
let link, shown;
await visit("lessons/lab.html", async (page) => {
  await option(page, "Builds", "two, side by side").check();
  await page.getByLabel("sprite-hook").check();
  await page.getByLabel("Young budget").press("ArrowLeft");
  await page.getByLabel("A mod of your own").fill("hook,calls_per_frame,bytes\nMob.onDamage,50,64");
  await page.locator(".results pre").nth(1).getByText("my-mod.csv").waitFor();
  await page.waitForFunction(() => [...document.querySelectorAll(".answer")].every((it) => it.ariaBusy === "false"));
  [link, shown] = [new URL(page.url()).hash, await page.locator(".results .sides").innerText()];
  const env = { ...process.env, PATH: `${dirname(framelab)}:${process.env.PATH}` };
  const { answer } = JSON.parse(execFileSync("sh", ["-c", `${await page.locator(".results pre").nth(1).textContent()} --json`], { cwd: folder, env }));
  assert.equal(await page.locator(".answer").nth(1).textContent(), Object.values(answer).join("").replaceAll("`", ""));
  await page.screenshot({ path: `${folder}/lab-two.png`, fullPage: true });
}, LOOKS.light);
await visit(`lessons/lab.html${link}`, async (page) => {
  await page.waitForFunction(() => [...document.querySelectorAll(".answer")].every((it) => it.ariaBusy === "false"));
  assert.equal(await page.locator(".results .sides").innerText(), shown);
}, LOOKS.light);

// Mistakes are named, as text, and the lab goes on.
await visit(`lessons/lab.html#hz=7&${new URLSearchParams({ table: "hook,calls_per_frame\n<b>x</b>.y,many" })}`, async (page) => {
  await page.getByText("leaves it out: hz=7").waitFor();
  await page.locator(".message", { hasText: /my-mod.csv.*many/s }).waitFor();
  await button(page, "Fill in an example").click();
  await pictures(page, 5);
});

await visit("lessons/lab.html#cap=none&cost=40000&hz=1000&enemies=500", async (page) => {
  await page.getByText("It has spiralled").waitFor();
  await option(page, "Timestep", "variable").check();
  await pictures(page, 5);
  assert.equal(await page.locator(".message").first().textContent(), "");
});

// A request that takes the place of a slow one is still answered.
await visit("lessons/lab.html", async (page) => {
  await button(page, "Pause").click();
  const answers = await page.evaluate(`(async () => {
    const simulation = new Simulation(), run = (seconds) => ({ type: "run", scenario: "(console: native, seconds: " + seconds + ")" });
    await simulation.ask(run(0.1));
    const slow = simulation.ask(run(80000));
    await new Promise((done) => setTimeout(done, 20));
    return (await Promise.allSettled([slow, simulation.askLatest(run(0.1), 50)])).map((it) => it.status);
  })()`);
  assert.deepEqual(answers, ["rejected", "fulfilled"]);
});

await visit("lessons/lab.html#hero=none&enemies=0", async (page) => {
  await pictures(page, 1);
  await button(page, "Left").dispatchEvent("pointerdown");
  for (let frame = 0; frame < 10; frame++) await Promise.all([pictures(page, 1), page.waitForTimeout(30).then(() => button(page, "Next frame").tap())]);
  assert.ok((await pixelsOf(page.locator(".game canvas").first())) === afterTenFrames[2], "touch plays as the keys do");
}, { ...LOOKS.phone, reducedMotion: "reduce" });

for (const [name, options] of Object.entries(LOOKS)) {
  // With a graphics card the model misses no refresh, so any picture that is missing is the page's fault.
  await visit("lessons/lab.html#profile=gpu", async (page) => {
    await pictures(page, 1);
    const first = await page.evaluate(() => performance.now());
    await answered(page);
    const { rate, answers } = await page.evaluate(async () => {
      const [{ dataset }, slider] = [".game canvas", "input[type=range]"].map((it) => document.querySelector(it));
      const wait = (ms) => new Promise((done) => setTimeout(done, ms));
      const [before, since, answers] = [dataset.pictures, performance.now(), []];
      await wait(3000);
      const rate = (1e3 * (dataset.pictures - before)) / (performance.now() - since);
      for (const value of [1, 2, 3, 2, 1, 2, 3]) {
        const [start, moved] = [dataset.start, performance.now()];
        Object.assign(slider, { value }).dispatchEvent(new Event("input"));
        while (dataset.start === start) await wait(1);
        answers.push(performance.now() - moved);
        await wait(300);
      }
      return { rate, answers: answers.sort((a, b) => a - b).map(Math.round) };
    });
    console.log(`The lab (${name}), measured: the first picture at ${Math.round(first)} ms, ${rate.toFixed(1)} pictures a second, a control answered in ${answers.join(", ")} ms.`);
    await answered(page);
    await page.screenshot({ path: `${folder}/lab-${name}.png`, fullPage: true });
  }, options);
}
await browser.close();
