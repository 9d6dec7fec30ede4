// The page as people use it: a first visit, loading, memory and dragging. Prints Markdown.
import { writeFileSync } from "node:fs";
import { serve } from "../scripts/serve.js";
import { browser, close, open } from "./browser.js";
import { median } from "./command.js";
import { fileOf, inspectLogs, SHAPES } from "./files.js";

/** @typedef {import("@playwright/test").Page} Page */

const ROUNDS = 15;

const paths = Object.fromEntries(Object.entries(SHAPES).map(([key, shape]) => [key, fileOf(shape)]));

/** From the choice of files to the first sentence about them.
 * @type {(page: Page, files: string[]) => Promise<number>} */
async function load(page, files) {
  const time = await page.evaluateHandle(() => {
    const time = { start: 0, ms: 0 };
    addEventListener("change", () => Object.assign(time, { start: performance.now() }), { capture: true, once: true });
    const observer = new MutationObserver(() => {
      if (document.querySelector(".loaded .badge, main[aria-busy=true]")) return;
      time.ms = performance.now() - time.start;
      observer.disconnect();
    });
    observer.observe(document.body, { subtree: true, attributes: true, childList: true });
    return time;
  });
  await page.locator(".intake input").first().setInputFiles(files);
  await page.waitForFunction(({ ms }) => ms, time, { timeout: 300_000 });
  return Math.round(await time.evaluate(({ ms }) => ms));
}

/** From each move of the slider in `part` to the painting of its result.
 * @type {(page: Page, part: string, name: string) => Promise<void>} */
async function drag(page, part, name) {
  await page.locator(`${part} input[type=range]`).first().waitFor();
  const times = await page.evaluate(async (part) => {
    const shown = () =>
      [...document.querySelectorAll(`${part} :is(.answer, .tiles, .plot)`)].map((own) => own.innerHTML).join();
    const times = [];
    for (let step = 1; step <= 15; step++) {
      await new Promise((resolve) => setTimeout(resolve, 100));
      const slider = /** @type {HTMLInputElement} */ (document.querySelector(`${part} input[type=range]`));
      const [least, most, value, before] = [Number(slider.min), Number(slider.max), slider.value, shown()];
      slider.value = String(least + ((most - least) * step) / 16);
      if (slider.value === value) continue;
      const start = performance.now();
      slider.dispatchEvent(new InputEvent("input", { bubbles: true }));
      do await new Promise(requestAnimationFrame);
      while (shown() === before && performance.now() - start < 2000);
      await new Promise((resolve) => setTimeout(resolve));
      times.push(performance.now() - start);
    }
    return times;
  }, part);
  console.log(`- ${name} repaints in ${Math.round(median(times))} ms, and ${Math.round(Math.max(...times))} at worst`);
}

/** @type {(page: Page, view: string) => Promise<void>} */
async function go(page, view) {
  await page.evaluate((view) => Object.assign(location, { hash: view }) && null, view);
  await page.locator("main[aria-busy=false]").waitFor();
}

/** @type {(page: Page, about: string) => Promise<void>} */
async function dragEverything(page, about) {
  for (const view of ["results", "spread", "judge"]) {
    await go(page, view);
    if (view === "judge") await page.getByLabel("Sliders").check();
    if (view !== "spread") await drag(page, "main", `${about}: the slider on ${view}`);
    for (const why of await page.getByRole("button", { name: /^Why\?/ }).all()) {
      await why.click();
      await drag(page, "dialog", `${about}: “${await why.getAttribute("title")}”`);
      await page.keyboard.press("Escape");
    }
  }
  await go(page, "plan");
  const goals = await page
    .locator('main a[href^="#plan/"]')
    .evaluateAll((links) => links.map((link) => link.getAttribute("href") ?? ""));
  for (const goal of new Set(goals.map((address) => address.split("?")[0]))) {
    await go(page, goal);
    if ((await page.locator("main input[type=range]").count()) > 0) await drag(page, "main", `${about}: ${goal}`);
  }
}

/** @type {(name: string, files: string[]) => Promise<Page>} */
async function useThePage(name, files) {
  const page = await open("/", files[0]);
  const longest = await page.evaluateHandle(() => {
    const seen = { ms: 0, last: performance.now() };
    setInterval(
      () => Object.assign(seen, { ms: Math.max(seen.ms, performance.now() - seen.last), last: performance.now() }),
      4,
    );
    return seen;
  });
  const memory = async () =>
    Math.round((await page.workers()[0].evaluate(() => /** @type {any} */ (self).wasm.memory.buffer.byteLength)) / 1e6);
  const answered = await load(page, files);
  await page.locator("#storage", { hasText: /^S.*(aved in|large)/ }).waitFor({ timeout: 300_000 });
  const block = Math.round(await longest.evaluate(({ ms }) => ms));
  console.log(
    `- ${name}: answered after ${answered} ms; the worker's peak is ${await memory()} MB; the longest pause ${block} ms`,
  );
  return page;
}

/** The search alone is timed by a change of confidence level, which has the page analyse everything again.
 * @type {(key: string) => Promise<void>} */
async function searchSlices(key) {
  const page = await open("/", paths[key]);
  await page.locator(".intake input").first().setInputFiles(paths[key]);
  await page
    .getByText(/zone “zone-0” × length “length-0”/)
    .first()
    .waitFor({ timeout: 300_000 });
  await page.locator("#storage", { hasText: /^S.*(aved in|large)/ }).waitFor({ timeout: 300_000 });
  const times = [];
  await page.locator("summary", { hasText: "Method" }).first().click();
  for (let round = 0; round < ROUNDS; round++) {
    const [level, start] = [round % 2 ? "95%" : "90%", performance.now()];
    await page.getByLabel("Confidence").selectOption(level);
    await page.waitForFunction(
      (level) => document.querySelector(".tiles")?.textContent?.includes(`${level} interval`),
      level,
    );
    times.push(performance.now() - start);
  }
  console.log(`- ${key}: the whole analysis, with the slice search, takes ${Math.round(median(times))} ms`);
  await page.close();
}

/** From choosing the view to its painting. */
async function drawTheLargestMap() {
  const row = (/** @type {number} */ task) =>
    `t${task},rule-${task % 60},case-${Math.floor(task / 60) % 60},${(task * task) % 11 ? "pass" : "fail"}\n`;
  const rows = Array.from({ length: 36_000 }, (_, task) => row(task));
  writeFileSync("bench/data/map.csv", `task,rule,circumstance,outcome\n${rows.join("")}`);
  const page = await open("/", "bench/data/map.csv");
  await page.locator(".intake input").first().setInputFiles("bench/data/map.csv");
  await page.locator("#storage", { hasText: /^S.*(aved in|large)/ }).waitFor();
  const time = await page.evaluate(async () => {
    const start = performance.now();
    location.hash = "map";
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(".matrix td"));
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  });
  console.log(`- a map of 60 × 60 cells opens in ${Math.round(time)} ms`);
  await page.close();
}

/** With nothing cached. A second visitor pastes as soon as the page invites it. */
async function startOnASlowLine() {
  const host = await serve({ "/": "dist" }, 0, { gzip: true });
  /** @type {(act: (page: Page) => Promise<void>) => Promise<number>} */
  async function visit(act) {
    const times = [];
    for (let round = 0; round < 3; round++) {
      const page = await browser.newPage();
      await page.goto("about:blank");
      const line = { offline: false, latency: 40, downloadThroughput: 1e7 / 8, uploadThroughput: -1 };
      await (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", line);
      await page.goto(`${host.address}/`, { waitUntil: "commit" });
      await act(page);
      times.push(await page.evaluate(() => performance.now()));
      await page.close();
    }
    return Math.round(median(times));
  }
  /** @type {(page: Page, words: string) => Promise<unknown>} */
  const says = (page, words) =>
    page.waitForFunction((words) => document.querySelector("main")?.textContent?.includes(words), words);
  const chart = await visit(async (page) => {
    await page.waitForFunction(() => document.querySelector(".plot svg")?.checkVisibility());
  });
  const answer = await visit(async (page) => {
    await says(page, "You can paste");
    await page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "model,task,passed\nmine,a,1\nmine,b,0\nmine,c,1\n");
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    });
    await says(page, "mine passes");
  });
  host.close();
  console.log(`\n- at 10 Mbit/s, the example's chart shows after ${chart} ms, and a paste's answer after ${answer} ms`);
}

await startOnASlowLine();
const example = await open("/", paths.plain);
await dragEverything(example, "the example");
await example.close();
for (const key of ["main", "plain", "large", "transcripts"]) {
  const page = await useThePage(key, [paths[key]]);
  if (key === "main") await dragEverything(page, key);
  await page.close();
}
await (await useThePage("2,000 Inspect logs", inspectLogs("bench/data/logs", 2000))).close();
for (const key of ["facets", "manyTasks"]) await searchSlices(key);
await drawTheLargestMap();
await close();
