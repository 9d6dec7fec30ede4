// The command's time at a usual size and at ten times it, in each direction. Prints Markdown.
import { strictEqual } from "node:assert";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { measured, median, PASSBAND } from "./command.js";
import { inspectLogs, word } from "./files.js";
import { seededIntegers } from "./random.js";

const FOLDER = "bench/data/growth";
/** @type {<T>(length: number, make: (index: number) => T) => T[]} */
const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const draw = seededIntegers();
const verdict = () => (draw() % 10 ? "pass" : "fail");

/** @type {(name: string, header: string[], rows: number, cells: (row: number) => (string | number)[]) => string} */
function table(name, header, rows, cells) {
  writeFileSync(`${FOLDER}/${name}`, `${[header, ...times(rows, cells)].map((row) => row.join(",")).join("\n")}\n`);
  return `${FOLDER}/${name}`;
}

/** Each task has these further columns.
 * @type {(tasks: number, names: string[], cell: (task: number, column: number) => string | number) => string[]} */
const wide = (tasks, names, cell) => [
  table("results.csv", ["task", "outcome", ...names], tasks, (task) => [
    `t${task}`,
    verdict(),
    ...names.map((_, column) => cell(task, column)),
  ]),
];

/** The same tasks under each value of one column.
 * @type {(column: string, values: number, tasks: number, name: (value: number) => string) => string[]} */
const long = (column, values, tasks, name) => [
  table("results.csv", [column, "task", "outcome"], values * tasks, (row) => [
    name(Math.floor(row / tasks)),
    `t${row % tasks}`,
    verdict(),
  ]),
];

/** @type {(task: number, column: number) => string} */
const label = (task, column) => `kind-${Math.floor(task * Math.sqrt(column + 2.5)) % 4}`;
const day = (/** @type {number} */ index) => new Date(Date.UTC(2020, 0, index + 1)).toISOString().slice(0, 10);

/** Two systems on the same tasks, three times each.
 * @type {(tasks: number, names: string[], cells: (task: number) => (string | number)[]) => string} */
const paired = (tasks, names, cells) =>
  table("results.csv", ["system", "task", ...names], 6 * tasks, (row) => [
    row < 3 * tasks ? "old" : "new",
    `t${row % tasks}`,
    ...cells(row % tasks),
  ]);

/** The usual size, and the command's arguments for any size.
 * @type {Record<string, [number, (size: number) => string[]]>} */
const DIRECTIONS = {
  rows: [200_000, (size) => long("system", 4, size / 4, (system) => `model-${system}`)],
  columns: [
    199,
    (size) =>
      wide(
        2000,
        times(size, (column) => `note_${word(column)}`),
        label,
      ),
  ],
  "columns of numbers": [
    199,
    (size) =>
      wide(
        2000,
        times(size, (column) => `x_${word(column)}q`),
        (task, column) => ((task * Math.sqrt(column + 2.5)) % 50).toFixed(1),
      ),
  ],
  files: [
    500,
    (size) => [
      ...times(size, (file) =>
        table(`${word(file)}.csv`, ["system", "task", "outcome"], 20, (row) => ["a", `t${file}-${row}`, verdict()]),
      ),
    ],
  ],
  "trial folders": [
    400,
    (size) => {
      for (const name of times(size, (trial) => `t${trial >> 2}__${trial}`)) {
        const verifier_result = { rewards: { reward: Number(verdict() === "pass") } };
        const trial = { task_name: name.split("__")[0], trial_name: name, agent_info: { name: "a" }, verifier_result };
        mkdirSync(`${FOLDER}/${name}`);
        writeFileSync(`${FOLDER}/${name}/result.json`, JSON.stringify(trial));
      }
      return [FOLDER];
    },
  ],
  "Inspect logs": [
    200,
    (size) => {
      inspectLogs(FOLDER, size);
      return [FOLDER, "--system=model-0"];
    },
  ],
  systems: [50, (size) => long("system", size, 1000, (system) => `model-${system}`)],
  metrics: [
    4,
    (size) => [
      table("results.csv", ["task", "metric", "passed"], 50_000 * size, (row) => [
        `t${Math.floor(row / size)}`,
        `check_${word(row % size)}`,
        verdict(),
      ]),
    ],
  ],
  facets: [
    2,
    (size) =>
      wide(
        50_000,
        times(size, (facet) => `shelf_${word(facet)}`),
        label,
      ),
  ],
  conditions: [10_000, (size) => long("condition", size, 5, (condition) => `case-${condition}`)],
  "map cells": [
    360,
    (size) => {
      const side = Math.round(Math.sqrt(size));
      const line = (/** @type {number} */ task, /** @type {number} */ axis) =>
        `line-${Math.floor(task / side ** axis) % side}`;
      return [...wide(side * side * 40, ["rule", "circumstance"], line), "--target=80%"];
    },
  ],
  runs: [100, (size) => long("date", size, 300, day)],
  raters: [
    3,
    (size) =>
      wide(
        10_000,
        times(size, (rater) => `rater_${rater + 1}`),
        verdict,
      ),
  ],
  "raters, a row for each rating": [
    10,
    (size) => [
      table("results.csv", ["task", "judge", "rater", "label"], 5000 * size, (row) => {
        const task = Math.floor(row / size);
        return [`t${task}`, task % 10 ? "pass" : "fail", `rater_${row % size}`, verdict()];
      }),
    ],
  ],
  "tasks with a score": [
    20_000,
    (size) => [paired(size, ["score"], () => [(draw() % 10_000) / 10_000]), "--pass=score>=0.5"],
  ],
  "tasks with a latency and a cost": [
    20_000,
    (size) => [paired(size, ["outcome", "latency", "cost"], () => [verdict(), draw() / 1e9, (draw() % 5000) / 1e5])],
  ],
  "tasks with a class": [
    20_000,
    (size) => [
      paired(size, ["expected", "predicted"], (task) => [word(task % 12), word((draw() % 5 ? task : draw()) % 12)]),
    ],
  ],
  classes: [
    20,
    (size) => [
      paired(20_000, ["expected", "predicted"], (task) =>
        [task, draw() % 5 ? task : draw()].map((kind) => `kind-${word(kind % size)}`),
      ),
    ],
  ],
  "tasks with a threshold": [
    20_000,
    (size) => [
      paired(size, ["label", "score"], (task) => [task % 2, ((draw() % 7000) + (task % 2) * 3000) / 10_000]),
      ...["--column=expected=label", "--column=predicted=score"],
    ],
  ],
  "games between 20 models": [
    50_000,
    (size) => [
      table("results.csv", ["question_id", "model_a", "model_b", "winner"], size, (game) => {
        const first = draw() % 20;
        const second = (first + 1 + (draw() % 19)) % 20;
        return [`q${game >> 2}`, `m-${word(first)}`, `m-${word(second)}`, ["model_a", "model_b", "tie"][draw() % 3]];
      }),
    ],
  ],
  "tasks against a baseline": [
    20_000,
    (size) => [paired(size, ["outcome"], () => [verdict()]), "--system=new", "--baseline-system=old"],
  ],
  "nights under the gate": [60, (size) => [...long("date", size, 1000, day), "--no-drop"]],
  criteria: [
    10,
    (size) => {
      const criterion = (/** @type {number} */ topic) =>
        `[[criterion]]\nmeasure = "pass_rate"\nat_least = "80%"\nonly = { shelf = "kind-${topic}" }\n`;
      writeFileSync(`${FOLDER}/criteria.toml`, times(size, criterion).join("\n"));
      return [...wide(100_000, ["shelf"], (task) => `kind-${task % 100}`), "--criteria", `${FOLDER}/criteria.toml`];
    },
  ],
};

/** @type {(make: (size: number) => string[], size: number) => number} */
function timeOf(make, size) {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  const given = make(size);
  // Which metric leads is a question, and the first answer serves.
  const { out, errors } = measured(PASSBAND, "report", ...given);
  given.push(...((out + errors).match(/(--settings) '(.*)'/)?.slice(1) ?? []));
  const once = () => {
    const { ms, code, errors, out } = measured(PASSBAND, "report", "--appendix", ...given);
    strictEqual(code, 0, (errors + out).slice(0, 1500));
    return ms;
  };
  return median(times(3, once));
}

console.log("\n| Ten times the | From | ms | ms at ten times | Ratio |\n|---|---:|---:|---:|---:|");
for (const [name, [size, make]] of Object.entries(DIRECTIONS)) {
  if (process.argv.length > 2 && !process.argv.includes(name)) continue;
  const [usual, tenfold] = [timeOf(make, size), timeOf(make, size * 10)];
  console.log(
    `| ${name} | ${size} | ${Math.round(usual)} | ${Math.round(tenfold)} | ${(tenfold / usual).toFixed(1)} |`,
  );
}
