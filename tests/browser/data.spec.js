import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, largeFile, RESULTS, test } from "./support.js";

test("five run files dropped together become one system with one click", async ({ app }) => {
  const run = (number) =>
    JSON.stringify({
      results: ["a", "b", "c"].map((task_id, index) => ({
        task_id,
        trial_name: `${task_id}.1-of-1`,
        is_resolved: index === 0 || (index === 1 && number > 2),
      })),
    });
  await app.drop(Object.fromEntries([1, 2, 3, 4, 5].map((number) => [`agent-run-${number}.json`, run(number)])));
  await expect(app.question).toContainText("Each file is a system 5 systems");
  await app.choose("Each file is a run of one system");
  await expect(app.answer).toContainText(
    "agent passes 53.3% of trials, but only 33.3% of tasks pass 5 trials in a row",
  );
});

test("a dropped .eval log names its tool, and offers its other scorer", async ({ app }) => {
  await app.drop({ "log.eval": readFileSync("tests/fixtures/tools/inspect.eval") });
  await expect(app.answer.last()).toContainText("mockllm/model passes 58.3%");
  await app.click("“scores.includes.value”");
  await expect(app.answer.last()).toContainText("passes 91.7%");
  await app.go("data");
  await expect(app.main).toContainText("Inspect AI · .eval log");
});

test("a folder loads, and so does a workbook's other sheet", async ({ app }, info) => {
  mkdirSync(info.outputPath("runs/old"), { recursive: true });
  writeFileSync(info.outputPath("runs/old/readme.md"), "Notes");
  writeFileSync(info.outputPath("runs/old/sheets.xlsx"), readFileSync("tests/fixtures/sheets.xlsx"));
  await app.go("data");
  await app.field("Choose a folder").setInputFiles(info.outputPath("runs"));
  await app.choose("Only “Run 1”");
  await expect(app.answer).toContainText("sheets passes 75.0%");
  await app.go("data");
  await app.field("Sheet").selectOption("Run 2");
  await expect(app.answer).toContainText("2 of 2 rows");
});

test("bad input names its place, loses nothing, and offers what could be read", async ({ app, page }) => {
  await app.paste(RESULTS);
  await app.paste('task,answer,passed\na,x,1\nb,"never closed,0\n');
  await expect(page.getByRole("alert")).toContainText(
    "line 3, column 2: a quote opens here and is never closed. Close it",
  );
  await expect(app.answer).toContainText("new, the highest-scoring of 2 systems, passes 81.3%");
  await app.click("Use the 1 row that could be read");
  await app.click("Replace them");
  await expect(app.main).toContainText("Partial: only part of the file could be read");
  await app.click("Undo that");
  await expect(app.answer).toContainText("new, the highest-scoring of 2 systems, passes 81.3%");
});

test("a scale, a direction, a role and a word are each one choice", async ({ app }) => {
  await app.paste("task,group,rating\na,x,5\nb,x,4\nc,y,1\nd,y,4\ne,y,dunno\n");
  await app.choose("“rating”");
  await app.choose("None: count them as not passing");
  await expect(app.question).toContainText(/What passes\?.*4 or more, on 1 to 5.*use its mean, on 1 to 5/);
  await app.choose("Only 5, on 1 to 5");
  await app.go("data");
  await app.field("Meaning of dunno").selectOption("no trial");
  await app.field("Role of group").selectOption("system");
  await expect(app.answer).toContainText(
    "4 of 5 rows in 1 file are used; the receipt accounts for the other 1. They hold 2 systems",
  );
  await app.go("results");
  await expect(app.tile("Mean score")).toContainText(/^4\.5/);
  await app.field("Pass at a score of at least").fill("4");
  await expect(app.answer).toContainText("x, the highest-scoring of 2 systems, passes 100.0%");
  await app.go("data");
  await app.field("Outcome").selectOption("True means fail");
  await app.go("results");
  await app.field("System").selectOption("x");
  await expect(app.answer).toContainText("x passes 0.0%");
});

test("aggregates open their tasks, figures download, and Back works", async ({ app, page }) => {
  await app.paste(RESULTS);
  await app.field("Unscored trials are").selectOption("left out");
  await expect(app.answer).toContainText("passes 84.4%");
  await app.click("List the tasks that never pass");
  await expect(app.dialog.locator("tbody th")).toHaveText(["t0", "t1"]);
  await page.keyboard.press("Escape");
  await app.field("Unscored trials are").selectOption("counted as failures");
  await expect(app.answer).toContainText("passes 81.3%");
  const figure = page.locator("figure");
  const saved = (format) => app.download(() => app.fromMenu("Table or download", format, figure));
  expect(String(await saved("SVG"))).toMatch(
    /^<svg xmlns.*Chance that k trials.*System: new.*16 tasks.*scaled.*Wilson/s,
  );
  expect((await saved("PNG")).subarray(1, 4).toString()).toBe("PNG");
  expect(String(await saved("CSV"))).toMatch(/\nnew,1,0.8125,.*Tasks: normal use/);
  await app.go("compare");
  await page.goBack();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Does it work every time?");
});

test("new results ask whether they replace the old or join them", async ({ app }) => {
  await app.drop({ "first.csv": "task,passed\na,1\nb,0" });
  await app.drop({ "second.csv": "task,passed\na,1\nb,1" }, "Close");
  await expect(app.answer).toContainText("first passes 50.0%");
  await app.drop({ "second.csv": "task,passed\na,1\nb,1" }, "Replace them");
  await expect(app.answer).toContainText("second passes 100.0%");
  await expect(app.field("System")).toHaveCount(0);
  await app.click("Undo that");
  await app.drop({ "second.csv": "task,passed\na,1\nb,1" }, "Keep both");
  await app.choose("Each file is a system");
  expect((await app.rows("All systems")).map((row) => row[0])).toEqual(["second", "first"]);
});

test("a column of 100,000 values is refused as the system, and a long import can be cancelled", async ({
  app,
  page,
}) => {
  await app.paste(`task,passed\n${Array.from({ length: 100_000 }, (_, task) => `t${task},1`).join("\n")}`);
  await app.go("data");
  await app.field("Role of task").selectOption("system");
  await expect(page.getByRole("alert")).toContainText("more than 500 systems");
  await expect(app.field("Role of task")).toHaveValue("task");
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    const part = new Blob(['{"task":"a","trace":[1,2,3,4,5,6,7,8],"passed":true}\n'.repeat(100_000)]);
    dataTransfer.items.add(new File(Array(150).fill(part), "huge.jsonl"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await app.click("Cancel");
  await expect(page.locator(".toast")).toContainText("Import cancelled");
  await expect(app.answer).toContainText("100,000 of 100,000 rows");
});

test("blanks under merged cells continue the row above, once the user says so", async ({ app }) => {
  const rows = ["a,en,t1,1", ",,t2,1", ",fr,t1,0", ",,t2,1", "b,en,t1,0", ",,t2,0", ",fr,t1,0", ",,t2,0"];
  await app.paste(`system,condition,task,passed\n${rows.join("\n")}\n`);
  await expect(app.main).toContainText("There is no system name on lines 3, 4, 5, 7, 8");
  await app.click("A blank continues the row above");
  await app.go("review");
  await app.unfold("What the full report holds");
  const { systems } = JSON.parse(await app.download(() => app.click("Analysis as JSON")));
  expect(systems).toMatchObject([
    { name: "a", tasks: 2, trials: 4, passes: 3, spread: { score: 50 } },
    { name: "b", tasks: 2, trials: 4, passes: 0, spread: { score: 100 } },
  ]);
});

test("a file after the thirtieth can be reached", async ({ app }) => {
  const file = (_, run) => [`run-${run}.csv`, `system,task,passed\ns,t${run},1`];
  await app.drop(Object.fromEntries(Array.from({ length: 32 }, file)));
  await app.go("data");
  await app.click("Next");
  await app.click("Remove run-31.csv");
  await expect(app.answer).toContainText("in 31 files");
});

for (const readsAhead of [true, false])
  test(`a file of several chunks is counted whole ${readsAhead ? "from a stream" : "where blobs have no BYOB reader"}`, async ({
    app,
    page,
  }, info) => {
    if (!readsAhead) await page.workers()[0].evaluate(() => delete self.ReadableStreamBYOBReader);
    writeFileSync(info.outputPath("large.csv"), largeFile());
    await page.locator(".intake input").first().setInputFiles(info.outputPath("large.csv"));
    await expect(app.answer).toContainText("75.0% of trials");
    await app.go("data");
    await expect(app.answer).toContainText("250,000 of 250,000 rows");
  });

test("many small files, which are read side by side, each give their own rows", async ({ app }) => {
  const file = (index) => `model,task,passed\n${`m,t${index},${Number(index % 4 > 0)}\n`.repeat(1 + (index % 3))}`;
  await app.drop(Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`part ${index}.csv`, file(index)])));
  await app.go("data");
  await expect(app.answer).toContainText("120 of 120 rows in 60 files");
  await app.go("results");
  await expect(app.answer).toContainText("75.0%");
});
