// Runs the `passband` command, or any program, for its time and peak memory.
import { spawnSync } from "node:child_process";

export const PASSBAND = process.env.PASSBAND ?? `${process.env.CARGO_TARGET_DIR ?? "target"}/release/passband`;

/** @type {(values: number[]) => number} */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** GNU time reports the peak, on the last line of standard error.
 * @type {(...command: string[]) => {ms: number, mb: number, code: number | null, out: string, errors: string}} */
export function measured(...command) {
  const start = performance.now();
  const ran = spawnSync("time", ["--quiet", "--format=%M", ...command], { encoding: "utf8", maxBuffer: 2 ** 29 });
  if (ran.error) throw ran.error;
  const lines = ran.stderr.trimEnd().split("\n");
  const mb = (Number(lines.pop()) * 1024) / 1e6;
  return { ms: performance.now() - start, mb, code: ran.status, out: ran.stdout, errors: lines.join("\n") };
}

/** The public JSON, from a command that must succeed.
 * @type {(...flags: string[]) => {ms: number, mb: number, json: any}} */
export function analysed(...flags) {
  const { code, out, errors, ms, mb } = measured(PASSBAND, "analyze", "--format=json", ...flags);
  if (code !== 0)
    throw new Error(`passband analyze ${flags[0]}: ${errors || JSON.stringify(JSON.parse(out).questions)}`);
  return { ms, mb, json: JSON.parse(out) };
}
