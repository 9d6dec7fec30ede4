// The main job, read off the screen: on the served site, and from file://.
import { execFileSync, spawnSync } from "node:child_process";
import { answers, expect, sample, samplePath, test } from "./support.js";

const shown = (cell) => Number.parseFloat(cell);
const expectShown = (cell, value) => expect(Math.abs(shown(cell) - value)).toBeLessThanOrEqual(0.0501);

test("tau-bench gives its published curve, pasted into the box", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByLabel("Paste results").focus();
  await page.evaluate((text) => navigator.clipboard.writeText(text), sample("tau-bench/gpt-4o-airline-4trials.csv"));
  await page.keyboard.press("ControlOrMeta+V");
  await expect(app.answer).toContainText("passes 42.0% of trials, but only 20.0%");
  expect((await app.rows("Chance that k trials")).slice(0, 4).map((row) => row[1])).toEqual([
    "42.0%",
    "27.3%",
    "22.0%",
    "20.0%",
  ]);
  await expect(app.main).not.toContainText("Example");
});

for (const [file, k] of [
  ["terminal-bench/leaderboard-all-agents.csv", 5],
  ["tau2-bench/grok-airline-two-models.csv", 4],
]) {
  test(`${file} needs no click`, async ({ app }) => {
    const expected = answers(file);
    await app.paste(sample(file));
    const rows = await app.rows("All systems");
    expect(rows).toHaveLength(expected.systems);
    // Where nothing is unscored, the table has no column for it.
    for (const [name, tasks, trials, rate, , repeated, , unscored = 0] of rows) {
      const system = expected.by_system[name];
      expect([tasks, trials, unscored].map(Number)).toEqual([system.tasks, system.rows, system.errors]);
      expectShown(rate, 100 * system.pass_rate);
      expectShown(repeated, 100 * system.pass_hat_k[k]);
    }
  });
}

test("judge and human labels give the confusion table", async ({ app }) => {
  const { tp, fn, fp, tn } = answers("judge/nq301-human-vs-gpt4.csv");
  await app.paste(sample("judge/nq301-human-vs-gpt4.csv"));
  expect((await app.rows("The judge against the human labels")).flatMap((row) => row.slice(1).map(shown))).toEqual([
    tp,
    fn,
    fp,
    tn,
  ]);
  await expect(app.answer).toContainText("Every trial has a human label");
  await expect(app.main).toContainText("3 labelled rows have no judge's verdict");
});

test("bare scores give each system's spread", async ({ app }) => {
  const expected = answers("scores/livebench-2025-04-25.csv").by_system;
  await app.paste(sample("scores/livebench-2025-04-25.csv"));
  const rows = await app.rows("Systems ranked by spread score");
  expect(rows).toHaveLength(57);
  for (const [name, score, mean] of rows) {
    expectShown(score, expected[name].score);
    expectShown(mean, expected[name].mean);
  }
});

test("an FMEA sheet is ranked with its ties", async ({ app }) => {
  const expected = answers("fmea/ecvt-design.csv");
  await app.paste(sample("fmea/ecvt-design.csv"));
  const rows = await app.rows("Failure modes, ranked");
  expect(rows.slice(0, 5).map((row) => [row[1].split("\n")[0], shown(row[5])])).toEqual(
    expected.top5_ties_in_file_order.map(({ mode, rpn }) => [mode, rpn]),
  );
  expect(rows.slice(0, 5).map((row) => row[0])).toEqual(["=1", "=1", "=3", "=3", "5"]);
  expect([rows.length, rows.reduce((sum, row) => sum + shown(row[5]), 0)]).toEqual([
    expected.scored_rows,
    expected.rpn_sum,
  ]);
});

test("typed counts, the judge's sliders, and the two 80% systems", async ({ app }) => {
  await app.unfold("More detail");
  await app.field("Passes of tasks").fill("180 of 200");
  await expect(app.main).toContainText("180 of 200 is 90.0%, with a 95% interval of 85.1% to 93.4%");
  await app.go("judge");
  await app.field("Sliders").check();
  await app.field("Failures caught").fill("5");
  await expect(app.answer).toContainText("no better than chance");
  await app.field("Failed by the judge").fill("8,75");
  await app.field("Failures caught").fill("80");
  await app.field("Passes wrongly failed").fill("5");
  await expect(app.tile("Pass rate, corrected")).toContainText(/^95\.0%/);
  await app.go("results");
  await app.example("Two systems, both 80%");
  await expect(app.answer).toContainText("Fails at random");
  expect((await app.rows("All systems")).map((row) => [row[3], row[5]]).sort()).toEqual([
    ["80.0%", "17.0%"],
    ["80.0%", "80.0%"],
  ]);
});

test("passband.analyze and the command give the same JSON", async ({ app, page }) => {
  const program = `${process.env.CARGO_TARGET_DIR ?? "target"}/debug/passband`;
  const analyze = (files, settings) =>
    page.evaluate(
      ([files, settings]) =>
        window.passband.analyze(
          files.map(([name, text]) => new File([text], name)),
          settings,
        ),
      [files, settings],
    );
  const names = ["judge/nq301-human-vs-gpt4.csv", "fmea/ecvt-design.csv"];
  const onPage = await analyze(names.map((name) => [name.split("/")[1], sample(name)]));
  const rounded = (json) =>
    JSON.parse(json, (_, value) => (typeof value === "number" ? Number(value.toFixed(9)) : value));
  expect(rounded(JSON.stringify(onPage))).toEqual(
    rounded(execFileSync(program, ["analyze", "--format", "json", ...names.map(samplePath)], { encoding: "utf8" })),
  );
  expect(onPage).toMatchObject({
    systems: [{ tasks: 301, trials: 1490, passes: 768, unscored: 3, spread: null }],
    judge: { both_pass: 679, both_fail: 582, missed_failures: 89, false_alarms: 137 },
  });
  expect(onPage.risks[0]).toMatchObject({
    mode: "Water and mud ingress",
    severity: 8,
    occurrence: 7,
    detection: 6,
    rpn: 336,
    priority: "H",
  });
  expect([onPage.systems[0].pass_any[0], onPage.notices[0]].map(Object.keys)).toEqual([
    ["k", "estimate", "lower", "upper"],
    ["level", "message"],
  ]);
  const cautious = await analyze([["a.csv", "passes,trials\n20,20"]], { interval: "cautious", confidence: 0.9 });
  expect(cautious.systems[0].pass_all[0].lower).toBeCloseTo(0.05 ** (1 / 20), 9);
  await expect(analyze([["empty.csv", ""]])).rejects.toThrow("empty.csv: the file is empty");
  expect(spawnSync(program, ["analyze", "Makefile"], { encoding: "utf8" })).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("Makefile"),
  });
  await expect(app.main).toContainText("Example. Invented data");
});
