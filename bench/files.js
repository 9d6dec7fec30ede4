// Seeded, invented input files, written once into bench/data/.
import { hash } from "node:crypto";
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { seededShares } from "./random.js";

const SYSTEMS = ["baseline-v1", "baseline-v2", "candidate-a", "candidate-b"];
const TRIALS = 10;
const SENTENCE = 'The agent read the "refund" policy, checked the order, and answered.\n';

/** @typedef {{system: string, task: string, trial: number, passed: boolean}} Trial */
/** @typedef {{name: string, tasks: number, header: string, line: (trial: Trial) => string, shuffled?: boolean}} Shape */

/** @type {(trial: Trial) => string} */
const csvLine = ({ system, task, trial, passed }) => `${system},${task},${trial},${passed ? "pass" : "fail"}`;
const HEADER = "system,task_id,trial,outcome";
/** @type {(trial: Trial, more?: object) => string} */
const jsonLine = ({ system, task, trial, passed }, more) =>
  JSON.stringify({ system, task_id: task, trial, outcome: passed ? "pass" : "fail", ...more });

const FACETS = ["shelf", "zone", "desk", "tier", "channel", "region", "product", "segment", "tone", "length"];
/** Each facet has 3 to 12 values, drawn from the task's name. One pair of values always fails.
 * @type {(trial: Trial, task: string) => string} */
function withFacets(trial, task) {
  const drawn = hash("md5", task, "buffer");
  const values = FACETS.map((name, facet) => `${name}-${drawn[facet] % (facet + 3)}`);
  const passed = trial.passed && !(values[1] === "zone-0" && values[9] === "length-0");
  return `${csvLine({ ...trial, passed })},${values.join(",")}`;
}

/** As a Python harness writes it: a category, a latency in full precision and a cost.
 * @type {(trial: Trial) => string} */
function withAmounts(trial) {
  const drawn = hash("md5", csvLine(trial), "buffer");
  const category = Number(trial.task.slice(-4)) % 12;
  const latency = Math.exp((2 * drawn.readUInt32LE(0)) / 2 ** 32);
  const cost = drawn.readUInt16LE(4) / 1e6;
  return `${csvLine(trial)},category-${category},${latency},${cost}`;
}

const METRICS = ["correct", "safe", "tone_ok", "grounded"];
/** @type {(trial: Trial) => string} */
function withMetricRows(trial) {
  const drawn = hash("md5", csvLine(trial), "buffer");
  const row = (/** @type {string} */ metric, /** @type {number} */ place) =>
    `${trial.system},${trial.task},${trial.trial},${metric},${(place ? drawn[place] > 20 : trial.passed) ? "pass" : "fail"}`;
  return METRICS.map(row).join("\n");
}

/** Copies of one invented log, as 10 models on tasks of their own.
 * @type {(folder: string, logs: number) => string[]} */
export function inspectLogs(folder, logs) {
  const log = JSON.parse(readFileSync("tests/fixtures/tools/inspect.json", "utf8"));
  mkdirSync(folder, { recursive: true });
  return Array.from({ length: logs }, (_, file) => {
    const run = { model: `model-${file % 10}`, task: word(Math.floor(file / 10)), task_id: `run-${file}` };
    writeFileSync(`${folder}/${word(file)}.json`, JSON.stringify({ ...log, eval: { ...log.eval, ...run } }));
    return `${folder}/${word(file)}.json`;
  });
}

/** A name with no digit, which could be taken for a trial's number.
 * @type {(index: number) => string} */
export const word = (index) =>
  [...index.toString(26)].map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 26))).join("");

/** @satisfies {Record<string, Shape>} */
export const SHAPES = {
  main: { name: "amounts.csv", tasks: 25_000, header: `${HEADER},category,latency,cost`, line: withAmounts },
  plain: { name: "plain.csv", tasks: 25_000, header: HEADER, line: csvLine },
  metricRows: {
    name: "metric-rows.csv",
    tasks: 25_000 / METRICS.length,
    header: "system,task_id,trial,metric,outcome",
    line: withMetricRows,
  },
  shuffled: { name: "shuffled.csv", tasks: 25_000, header: HEADER, line: csvLine, shuffled: true },
  quoted: {
    name: "quoted.csv",
    tasks: 2_500,
    header: `${HEADER},answer`,
    line: (trial) => `${csvLine(trial)},"${trial.task} ${trial.trial} ${SENTENCE.replaceAll('"', '""').repeat(10)}"`,
  },
  lines: { name: "lines.jsonl", tasks: 25_000, header: "", line: jsonLine },
  large: { name: "large.csv", tasks: 250_000, header: HEADER, line: csvLine },
  largeShuffled: { name: "large-shuffled.csv", tasks: 250_000, header: HEADER, line: csvLine, shuffled: true },
  facets: {
    name: "facets.csv",
    tasks: 25_000,
    header: `${HEADER},${FACETS.join(",")}`,
    line: (trial) => withFacets(trial, trial.task),
  },
  // The search works on tasks, so this is its hardest million rows.
  manyTasks: {
    name: "many-tasks.csv",
    tasks: 25_000,
    header: `system,task_id,outcome,${FACETS.join(",")}`,
    line: (trial) => {
      const task = `${trial.system}-${trial.task}-${trial.trial}`;
      return `one,${task},${withFacets(trial, task).split(",").slice(3).join(",")}`;
    },
  },
  transcripts: {
    name: "transcripts.jsonl",
    tasks: 500,
    header: "",
    line: (trial) => jsonLine(trial, { transcript: `${trial.task} ${trial.trial} ${SENTENCE.repeat(700)}` }),
  },
};

/** @type {(shape: Shape) => string} */
export function fileOf({ name, tasks, header, line, shuffled }) {
  const path = `bench/data/${name}`;
  if (existsSync(path)) return path;
  mkdirSync("bench/data", { recursive: true });
  const file = openSync(`${path}.part`, "w");
  const random = seededShares();
  /** @type {{line: string, place: number}[]} */
  const held = [];
  if (header) writeSync(file, `${header}\n`);
  for (const system of SYSTEMS) {
    for (let number = 0; number < tasks; number++) {
      const [task, chance] = [`ticket-${String(number).padStart(7, "0")}`, random() ** 0.3];
      const lines = Array.from({ length: TRIALS }, (_, trial) =>
        line({ system, task, trial, passed: random() < chance }),
      );
      if (shuffled) held.push(...lines.map((line) => ({ line, place: random() })));
      else writeSync(file, `${lines.join("\n")}\n`);
    }
  }
  held.sort((a, b) => a.place - b.place);
  // A string has a greatest length.
  for (let start = 0; start < held.length; start += 100_000)
    writeSync(
      file,
      held
        .slice(start, start + 100_000)
        .map(({ line }) => `${line}\n`)
        .join(""),
    );
  closeSync(file);
  renameSync(`${path}.part`, path);
  return path;
}
