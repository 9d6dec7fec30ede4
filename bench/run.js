// Passband beside its peers in one Chromium. Prints Markdown.
import { strictEqual } from "node:assert";
import { statSync } from "node:fs";
import { cpus } from "node:os";
import { browser, close, open } from "./browser.js";
import { median } from "./command.js";
import { fileOf, SHAPES } from "./files.js";

/** @typedef {import("@playwright/test").Page} Page */

const ROUNDS = 15;
const ONLY_READING = "Only reading";
const PEERS = ["DuckDB-wasm", "uDSV", "Papa Parse"];

const paths = Object.fromEntries(Object.entries(SHAPES).map(([key, shape]) => [key, fileOf(shape)]));

/** @type {(page: Page, name: string) => Promise<{time: number, passes: number}>} */
const timed = (page, name) =>
  page.evaluate(async (name) => {
    const [file] = /** @type {HTMLInputElement} */ (document.getElementById("bench")).files ?? [];
    const start = performance.now();
    /** @type {any} */
    const result = await (name === "Passband" ? window.passband.analyze([file]) : window.peers[name](file));
    const time = performance.now() - start;
    return {
      time,
      passes:
        result.systems?.reduce((/** @type {number} */ sum, /** @type {any} */ { passes }) => sum + passes, 0) ?? result,
    };
  }, name);

/** Interleaved, after one round to warm up.
 * @type {(key: string, peers: string[], rounds: number) => Promise<number>} */
async function race(key, peers, rounds) {
  const [ours, theirs] = [await open("/", paths[key]), await open("/peers/", paths[key])];
  const names = ["Passband", ...peers, ONLY_READING];
  /** @type {number[][]} */
  const times = names.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    let expected = 0;
    for (const [index, name] of names.entries()) {
      const page = index === 0 ? ours : theirs;
      await page.bringToFront();
      const { time, passes } = await timed(page, name);
      expected ||= passes;
      if (name !== ONLY_READING) strictEqual(passes, expected, `${name} counted differently`);
      if (round > 0) times[index].push(time);
    }
  }
  const medians = times.map(median);
  const size = `${Math.round(statSync(paths[key]).size / 1e6)} MB`;
  for (const [index, name] of names.entries())
    console.log(
      `| ${key} | ${size} | ${name} | ${Math.round(medians[index])} | ${(medians[index] / medians[0]).toFixed(2)} |`,
    );
  await Promise.all([ours.close(), theirs.close()]);
  return medians[0];
}

console.log(`Chromium ${browser.version()}, ${cpus().length} cores of ${cpus()[0].model}; medians of ${ROUNDS}.\n`);
console.log("| File | Size | Reader | ms | Relative to Passband |\n|---|---:|---|---:|---:|");
await race("main", PEERS, ROUNDS);
const plain = await race("plain", PEERS, ROUNDS);
if (!process.env.BENCH_MAIN_ONLY) {
  for (const key of ["shuffled", "quoted"]) await race(key, PEERS, ROUNDS);
  await race("lines", ["JSON.parse"], ROUNDS);
  for (const key of ["metricRows", "facets", "manyTasks"]) await race(key, [], ROUNDS);
  const large = await race("large", [], 5);
  const shuffled = await race("largeShuffled", [], 5);
  console.log(`\n- ten times the rows take ${(large / plain).toFixed(1)} times as long`);
  console.log(`- shuffled, they take ${(shuffled / large).toFixed(1)} times as long as in order`);
}
await close();
