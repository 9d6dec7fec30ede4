// The command beside native DuckDB and Polars, on the same cores. Prints Markdown.
import { strictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { DuckDBConnection } from "@duckdb/node-api";
import { analysed, measured, median } from "./command.js";
import { fileOf, inspectLogs, SHAPES } from "./files.js";

const ROUNDS = 5;
const database = await DuckDBConnection.create();

/** @type {(path: string) => Promise<string>} */
async function asParquet(path) {
  const parquet = path.replace(".csv", ".parquet");
  await database.run(`COPY (FROM '${path}') TO '${parquet}'`);
  return parquet;
}

/** @typedef {{ms: number, mb: number, passes: number}} Result */

/** @type {(path: string) => Result} */
function passband(path) {
  const { ms, mb, json } = analysed(path);
  return {
    ms,
    mb,
    passes: json.systems.reduce((/** @type {number} */ sum, /** @type {any} */ { passes }) => sum + passes, 0),
  };
}

/** @type {(name: string) => (path: string) => Result} */
const peer = (name) => (path) => {
  const { out, mb, errors, code } = measured("node", "bench/native-peer.js", name, path);
  strictEqual(code, 0, errors);
  return { ...JSON.parse(out), mb };
};

/** @type {(path: string) => number} */
function onlyReading(path) {
  const start = performance.now();
  readFileSync(path);
  return performance.now() - start;
}

console.log("\n| File | Passband | DuckDB | Polars | Only reading |\n|---|---:|---:|---:|---:|");
const { main, plain, shuffled, quoted, lines, large, largeShuffled, metricRows } = SHAPES;
for (const path of [
  ...[main, plain, shuffled, quoted, lines].map(fileOf),
  await asParquet(fileOf(main)),
  await asParquet(fileOf(plain)),
  ...[large, largeShuffled].map(fileOf),
]) {
  const readers = [passband, peer("DuckDB"), peer("Polars")];
  const rounds = Array.from({ length: path.includes("large") ? 3 : ROUNDS }, () => readers.map((read) => read(path)));
  for (const { passes } of rounds.flat()) strictEqual(passes, rounds[0][0].passes, `${path} was counted differently`);
  const middle = (/** @type {number} */ reader, /** @type {"ms" | "mb"} */ part) =>
    Math.round(median(rounds.map((round) => round[reader][part])));
  const cells = readers.map((_, reader) => `${middle(reader, "ms")} ms, ${middle(reader, "mb")} MB`);
  console.log(
    `| ${path.slice(11)} | ${cells.join(" | ")} | ${Math.round(median(rounds.map(() => onlyReading(path))))} ms |`,
  );
}

const pairs = Array.from({ length: ROUNDS }, () => [metricRows, plain].map((shape) => passband(fileOf(shape)).ms));
const [inRows, asPlain] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
console.log(
  `\n- a row for each metric takes ${Math.round(inRows)} ms, ${(inRows / asPlain).toFixed(1)} times as long as the plain file`,
);
const logs = "bench/data/logs";
inspectLogs(logs, 2000);
console.log(`- 2,000 Inspect logs take ${Math.round(median([1, 2, 3].map(() => passband(logs).ms)))} ms`);
