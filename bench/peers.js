// Runs in the browser: each peer parses the file and counts by task, in its fastest streaming form.
import * as duckdb from "@duckdb/duckdb-wasm";
import Papa from "papaparse";
import { inferSchema, initParser } from "udsv";

const database = new duckdb.AsyncDuckDB(new duckdb.VoidLogger(), new Worker("/duckdb/duckdb-browser-eh.worker.js"));
await database.instantiate(new URL("/duckdb/duckdb-eh.wasm", location.href).href);
const connection = await database.connect();
let registered = 0;

/** @type {(file: File, query: string) => Promise<any>} */
async function duck(file, query) {
  // A new name each time, so that nothing is served from a cache.
  const name = `${registered++}-${file.name}`;
  await database.registerFileHandle(name, file, duckdb.DuckDBDataProtocol.BROWSER_FILEREADER, true);
  return connection.query(query.replace("results.csv", name));
}

function counter() {
  /** @type {Map<string, Map<string, number[]>>} */
  const systems = new Map();
  return {
    /** @type {(system: string, task: string, outcome: string) => void} */
    add(system, task, outcome) {
      const tasks = systems.get(system) ?? systems.set(system, new Map()).get(system);
      const counts = tasks?.get(task) ?? tasks?.set(task, [0, 0]).get(task) ?? [];
      counts[0] += outcome === "pass" ? 1 : 0;
      counts[1] += 1;
    },
    passes: () =>
      [...systems.values()].flatMap((tasks) => [...tasks.values()]).reduce((sum, [passes]) => sum + passes, 0),
  };
}

/** Chromium may collect a reader that only its own pending read refers to. */
const readers = new Set();

/** Reads as Passband does, into one buffer, which is the quickest way.
 * @type {(file: File, take: (bytes: Uint8Array) => void) => Promise<void>} */
async function eachBytes(file, take) {
  const reader = file.stream().getReader({ mode: "byob" });
  readers.add(reader);
  for (let buffer = new ArrayBuffer(1 << 20); ; ) {
    const { value, done } = await reader.read(new Uint8Array(buffer));
    if (done) break;
    take(value);
    buffer = value.buffer;
  }
  readers.delete(reader);
}

/** @type {(file: File, take: (text: string) => void) => Promise<void>} */
function eachChunk(file, take) {
  const decoder = new TextDecoder();
  return eachBytes(file, (bytes) => take(decoder.decode(bytes, { stream: true })));
}

window.peers = {
  async "Only reading"(file) {
    await eachBytes(file, () => {});
    return 0;
  },
  async "DuckDB-wasm"(file) {
    const table = await duck(
      file,
      "SELECT system, task_id, count(*) FILTER (outcome = 'pass')::INT AS passes, count(*) AS trials FROM 'results.csv' GROUP BY ALL",
    );
    return table
      .getChild("passes")
      .toArray()
      .reduce((/** @type {number} */ sum, /** @type {number} */ passes) => sum + passes, 0);
  },
  async uDSV(file) {
    const counts = counter();
    /** @type {any} */
    let parser;
    await eachChunk(file, (text) => {
      parser ??= initParser(inferSchema(text));
      parser.chunk(text, parser.stringArrs, (/** @type {string[]} */ row) => counts.add(row[0], row[1], row[3]));
    });
    parser.end();
    return counts.passes();
  },
  "Papa Parse": (file) =>
    new Promise((resolve) => {
      const counts = counter();
      const chunk = (/** @type {{data: string[][]}} */ { data }) => {
        for (const row of data) counts.add(row[0], row[1], row[3]);
      };
      Papa.parse(file, { chunk, complete: () => resolve(counts.passes()) });
    }),
  async "JSON.parse"(file) {
    const counts = counter();
    let rest = "";
    await eachChunk(file, (text) => {
      const lines = (rest + text).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) {
        const record = JSON.parse(line);
        counts.add(record.system, record.task_id, record.outcome);
      }
    });
    return counts.passes();
  },
};
