// The query of `passband analyze --group-by`, run by DuckDB and by Spark, must give the analysis of the raw rows.
import { deepStrictEqual, strictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { DuckDBConnection } from "@duckdb/node-api";
import { analysed, PASSBAND } from "./command.js";
import { seededShares } from "./random.js";

const FOLDER = resolve("bench/data/group-by");
rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });

const random = seededShares();

/** Invented: 2 systems × 4 nights × 300 tasks × 5 trials, with two metrics, two facets and trials that have no result. */
const records = Array.from({ length: 12_000 }, (_, row) => {
  const [task, night] = [Math.floor(row / 5) % 300, Math.floor(row / 1500) % 4];
  const failing = (task % 12 === 0 ? 0.6 : 0.1) + (night === 3 ? 0.15 : 0);
  return {
    model: row < 6000 ? "first" : "second",
    date: `2026-03-0${night + 1}`,
    "Task ID": `t${task}`,
    trial: row % 5,
    order: `size-${task % 3}`,
    meta: { shelf: `shelf-${task % 4}` },
    passed: random() < 0.02 ? null : random() > failing,
    safe: random() > 0.05,
    answer: `An answer, number ${row}`,
  };
});
const flat = records.map(({ meta, answer, ...rest }) => ({ ...rest, ...meta, answer: `"${answer}"` }));
writeFileSync(
  `${FOLDER}/raw.csv`,
  [Object.keys(flat[0]), ...flat.map(Object.values)].map((row) => row.join(",")).join("\n"),
);
writeFileSync(`${FOLDER}/raw.jsonl`, records.map((record) => JSON.stringify(record)).join("\n"));
const database = await DuckDBConnection.create();
await database.run(`SET file_search_path = '${FOLDER}'; COPY (FROM 'raw.jsonl') TO '${FOLDER}/raw.parquet'`);

/** Numbers to nine places, in an order that does not depend on that of the rows. Trial numbers are left out, and with
 * them the spread across trials.
 * @type {(value: any) => any} */
function comparable(value) {
  if (typeof value === "number") return Number(value.toFixed(9));
  if (Array.isArray(value)) return value.map((item) => JSON.stringify(comparable(item))).sort();
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => (key === "spread" ? [] : [[key, comparable(item)]])),
  );
}

const FILES = {
  "raw.csv": "csv OPTIONS (header true,",
  "raw.jsonl": "json OPTIONS (",
  "raw.parquet": "parquet OPTIONS (",
};
const spark = [];
for (const [name, source] of Object.entries(FILES)) {
  const query = execFileSync(PASSBAND, ["analyze", "--group-by", `${FOLDER}/${name}`], { encoding: "utf8" });
  await database.run(`COPY (${query}) TO '${FOLDER}/duckdb-${name}.csv'`);
  spark.push(
    `CREATE OR REPLACE TEMPORARY VIEW results USING ${source} path '${FOLDER}/${name}')`,
    `INSERT OVERWRITE DIRECTORY '${FOLDER}/spark-${name}' USING csv OPTIONS (header true)
      SELECT /*+ COALESCE(1) */ * FROM (\n${query.replace(/^--.*\n/gm, "").replace(`'${name}'`, "results")})`,
  );
}
const settings = [
  "sql.catalogImplementation=in-memory",
  "sql.ansi.enabled=true",
  "sql.ansi.doubleQuotedIdentifiers=true",
  "ui.enabled=false",
];
execFileSync(
  "spark-sql",
  ["--master", "local[2]", ...settings.flatMap((setting) => ["--conf", `spark.${setting}`]), "-e", spark.join(";\n")],
  {
    cwd: FOLDER,
    env: { ...process.env, SPARK_LOCAL_IP: "127.0.0.1" },
    stdio: "pipe",
  },
);

for (const name of Object.keys(FILES)) {
  const { systems } = analysed(`${FOLDER}/${name}`).json;
  strictEqual(systems[0].metrics.length > 1 && systems[0].history != null, true, "the metrics and the runs are read");
  const part = readdirSync(`${FOLDER}/spark-${name}`).find((file) => file.startsWith("part-"));
  for (const counts of [`duckdb-${name}.csv`, `spark-${name}/${part}`])
    deepStrictEqual(comparable(analysed(`${FOLDER}/${counts}`).json.systems), comparable(systems), counts);
}
console.log("\nDuckDB's and Spark's counts of CSV, JSON Lines and Parquet give the analysis of the raw rows.");
