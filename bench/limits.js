// Gives the command input that is just past each limit, under a cap on memory and time. Prints Markdown.
import { appendFileSync, mkdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { DuckDBConnection } from "@duckdb/node-api";
import { zipSync } from "fflate";
import { measured, PASSBAND } from "./command.js";

const FOLDER = "bench/data/limits";
const [MOST_BYTES, MOST_SECONDS] = [2e9, 30];
const database = await DuckDBConnection.create();

/** @type {(length: number, make: (index: number) => string, separator?: string) => string} */
const joined = (length, make, separator = "") => Array.from({ length }, (_, index) => make(index)).join(separator);

/** @type {(name: string, head: string | Buffer, body?: string | Buffer, times?: number, tail?: string) => string} */
function file(name, head, body = "", times = 0, tail = "") {
  const path = `${FOLDER}/${name}`;
  writeFileSync(path, head);
  for (let time = 0; time < times; time++) appendFileSync(path, body);
  appendFileSync(path, tail);
  return path;
}

/** A real start, and then a hole that takes no room on disk.
 * @type {(name: string, head: string, size: number) => string} */
function sparse(name, head, size) {
  const path = file(name, head);
  truncateSync(path, size);
  return path;
}

/** @type {(query: string) => Promise<string>} */
async function parquet(query) {
  await database.run(`COPY (${query}) TO '${FOLDER}/a.parquet'`);
  return `${FOLDER}/a.parquet`;
}

/** The least that makes an Excel workbook, with this row written so many times over.
 * @type {(row: string, times: number) => string} */
function workbook(row, times) {
  const part = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const links = (/** @type {string} */ type, /** @type {string} */ target) =>
    `<Relationships><Relationship Id="a" Type="${part}/${type}" Target="${target}"/></Relationships>`;
  const members = {
    "[Content_Types].xml": "<Types/>",
    "_rels/.rels": links("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": links("worksheet", "worksheets/sheet1.xml"),
    "xl/workbook.xml": `<workbook xmlns:r="${part}"><sheets><sheet name="A" sheetId="1" r:id="a"/></sheets></workbook>`,
    "xl/worksheets/sheet1.xml": `<worksheet><sheetData>${`<row>${row}</row>`.repeat(times)}</sheetData></worksheet>`,
  };
  const bytes = Object.entries(members).map(([name, text]) => [name, Buffer.from(text)]);
  return file("a.xlsx", zipSync(Object.fromEntries(bytes), { level: 1 }));
}

const NUMBERS = "<c><v>1</v></c>".repeat(100);
const ROWS = joined(100_000, (row) => `t${row % 1000},${row % 7 ? "pass" : "fail"}\n`);
const HEADER = "task,outcome\n";

/** A column for each of 100 runs, with these tasks written so many times over.
 * @type {(tasks: number, times: number) => string} */
const hundredRuns = (tasks, times) =>
  file(
    "a.csv",
    `task,${joined(100, (column) => `run_${column}`, ",")}\n`,
    joined(tasks, (row) => `t${row}${",1,0".repeat(50)}\n`),
    times,
  );

/** The words of each refusal, and the input that should get it.
 * @type {Record<string, [string, () => string | Promise<string>]>} */
const CASES = {
  "A 4 GB file": ["larger than 4", () => sparse("a.csv", HEADER + ROWS.repeat(2), 4.1e9)],
  "4 GB once unpacked": [
    "unpacked file is larger",
    () =>
      file(
        "a.csv.gz",
        gzipSync("task,outcome,answer\n"),
        gzipSync(`a,pass,${"words ".repeat(2000)}\n`.repeat(1000)),
        340,
      ),
  ],
  "A 500 MB JSON document": [
    "read whole",
    () => sparse("a.json", `[${'{"task":"a","passed":true},'.repeat(3e6)}`, 5.1e8),
  ],
  "A 500 MB XML report": [
    "read whole",
    () => sparse("a.xml", `<testsuite>${'<testcase name="a"/>'.repeat(1e5)}`, 5.1e8),
  ],
  "A 500 MB workbook": ["unpacked workbook is larger", () => workbook(NUMBERS, 335_000)],
  "10 million cells in a worksheet": ["10,000,000 cells", () => workbook(NUMBERS, 101_000)],
  "A 64 MB printed table": [
    "printed table",
    () =>
      file(
        "a.txt",
        "+------+---------+\n| task | outcome |\n+------+---------+\n",
        "| a    | pass    |\n".repeat(1e5),
        35,
      ),
  ],
  "A 64 MB row": ["this row is larger", () => file("a.csv", `${HEADER}a,pass\nb,"`, "x".repeat(1e6), 80)],
  "20 million rows": ["20,000,000 rows", () => file("a.csv", HEADER, ROWS, 201)],
  "20 million rows, in Parquet": [
    "20,000,000 rows",
    () => parquet("SELECT 't' || i % 1000 AS task, i % 7 > 0 AS passed FROM range(20000001) AS t(i)"),
  ],
  "200 million cells": ["200,000,000 cells", () => hundredRuns(10_000, 201)],
  "200 million cells, in Parquet": [
    "200,000,000 cells",
    () =>
      parquet(
        `SELECT 't' || i AS task, ${joined(100, (column) => `i % 3 > 0 AS run_${column}`, ",")} FROM range(2010000) AS t(i)`,
      ),
  ],
  "20 million trials": ["20,000,000 trials", () => hundredRuns(201_000, 1)],
  "2,000 columns": [
    "2,000 columns",
    () => file("a.csv", `${joined(2001, (column) => `c${column}`, ",")}\n`, `1${",1".repeat(2000)}\n`, 1000),
  ],
  "500 systems": [
    "500 systems",
    () =>
      file(
        "a.csv",
        `system,${HEADER}`,
        joined(501_000, (row) => `m${row % 501},t${row},pass\n`),
        1,
      ),
  ],
  "5,000 files": [
    "5,000 result files",
    () => {
      for (let number = 0; number <= 5000; number++) file(`${number}.csv`, `${HEADER}t${number},pass\n`);
      return FOLDER;
    },
  ],
  "30 million JSON values": [
    "JSON values",
    () => file("a.json", "[", '{"task":1,"passed":1},'.repeat(1e5), 104, "{}]"),
  ],
  "200 levels of JSON": ["levels of nesting", () => file("a.json", "[".repeat(1e6))],
};

console.log("| Past the limit of | Seconds | Peak MB |\n|---|---:|---:|");
for (const [name, [words, make]] of Object.entries(CASES)) {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  const caps = ["timeout", String(MOST_SECONDS), "prlimit", `--as=${MOST_BYTES}`];
  const { ms, mb, code, errors } = measured(...caps, PASSBAND, "analyze", await make());
  const isRefused = code === 2 && errors.includes(words);
  console.log(
    `| ${name} | ${(ms / 1000).toFixed(2)} | ${Math.round(mb)} |${isRefused ? "" : ` Exit ${code}: ${errors.slice(0, 300)}`}`,
  );
  if (!isRefused) process.exitCode = 1;
}
rmSync(FOLDER, { recursive: true });
