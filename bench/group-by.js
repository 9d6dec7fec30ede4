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

const CLASSES = ["refund", "billing", "other"];

/** What is measured: the cells of a trial that fails or does not, the flags to read them by, and a sign that they were.
 * @type {Record<string, {cells: (fails: boolean, task: number) => object, flags: string[], shows: (system: any) => boolean}>} */
const KINDS = {
  verdicts: {
    cells: (fails) => ({ passed: random() < 0.02 ? null : !fails, safe: random() > 0.05 }),
    flags: [],
    shows: (system) => system.metrics.length > 1,
  },
  scores: {
    cells: (fails) => ({ score: random() < 0.02 ? null : Math.round(random() * 60 + (fails ? 0 : 40)) / 100 }),
    flags: ["--pass=score>=0.5"],
    shows: (system) => system.metrics[0].mean != null,
  },
  classes: {
    cells: (fails, task) => ({ expected: CLASSES[task % 3], predicted: CLASSES[(task + Number(fails)) % 3] }),
    flags: [],
    shows: (system) => system.classes.length === CLASSES.length,
  },
};

const database = await DuckDBConnection.create();

/** Invented: 2 systems × 4 nights × 300 tasks × 5 trials, with two facets.
 * @type {(kind: string) => Promise<void>} */
async function write(kind) {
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
      ...KINDS[kind].cells(random() < failing, task),
      notes: `A remark, number ${row}`,
    };
  });
  const flat = records.map(({ meta, notes, ...rest }) => ({ ...rest, ...meta, notes: `"${notes}"` }));
  const path = `${FOLDER}/${kind}`;
  writeFileSync(
    `${path}.csv`,
    [Object.keys(flat[0]), ...flat.map(Object.values)].map((row) => row.join(",")).join("\n"),
  );
  writeFileSync(`${path}.jsonl`, records.map((record) => JSON.stringify(record)).join("\n"));
  await database.run(`COPY (FROM '${path}.jsonl') TO '${path}.parquet'`);
}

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

const FORMATS = { csv: "csv OPTIONS (header true,", jsonl: "json OPTIONS (", parquet: "parquet OPTIONS (" };
const FILES = Object.entries(KINDS).flatMap(([kind, { flags, shows }]) =>
  Object.entries(FORMATS).map(([ending, source]) => ({ name: `${kind}.${ending}`, source, flags, shows })),
);
for (const kind of Object.keys(KINDS)) await write(kind);
const spark = [];
for (const { name, source, flags } of FILES) {
  const query = execFileSync(PASSBAND, ["analyze", "--group-by", `${FOLDER}/${name}`, ...flags], { encoding: "utf8" });
  await database.run(`COPY (${query}) TO '${FOLDER}/duckdb-${name}.csv'`);
  spark.push(
    `CREATE OR REPLACE TEMPORARY VIEW results USING ${source} path '${FOLDER}/${name}')`,
    `INSERT OVERWRITE DIRECTORY '${FOLDER}/spark-${name}' USING csv OPTIONS (header true)
      SELECT /*+ COALESCE(1) */ * FROM (\n${query.replace(/^--.*\n/gm, "").replace(`'${FOLDER}/${name}'`, "results")})`,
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

for (const { name, flags, shows } of FILES) {
  const { systems } = analysed(`${FOLDER}/${name}`, ...flags).json;
  strictEqual(shows(systems[0]) && systems[0].history != null, true, `the measures and the runs of ${name} are read`);
  const part = readdirSync(`${FOLDER}/spark-${name}`).find((file) => file.startsWith("part-"));
  for (const counts of [`duckdb-${name}.csv`, `spark-${name}/${part}`])
    deepStrictEqual(comparable(analysed(`${FOLDER}/${counts}`, ...flags).json.systems), comparable(systems), counts);
}
console.log(
  "\nDuckDB's and Spark's counts give the analysis of the raw rows: verdicts, scores and classes, in each format.",
);
