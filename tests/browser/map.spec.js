import { answers, expect, RESULTS, sample, test } from "./support.js";

const cell = (page, name) => page.locator(".matrix td", { hasText: `${name}:` });

test("JailbreakBench maps category by method, and shows what was never run", async ({ app, page }) => {
  const held = answers("map/jailbreakbench-outcomes.csv").held_by_model_category_method;
  await app.paste(sample("map/jailbreakbench-outcomes.csv"));
  await expect(app.main).toContainText("In “jailbroken”, true means fail");
  await app.go("map");
  await app.field("System").selectOption("gpt-4-0125-preview");
  await expect(app.answer).toContainText("40 of 50 cells tested");
  for (const text of await page.locator(".matrix td").evaluateAll((cells) => cells.map((cell) => cell.textContent))) {
    const counts = held[`gpt-4-0125-preview | ${text.split(":")[0].replace(" × ", " | ")}`];
    expect(text).toContain(counts ? `${10 * Number.parseInt(counts, 10)}.0%` : "Not tested");
  }
});

test("the policy assistant tells its story", async ({ app, page }) => {
  expect((await app.rows("Pass rate by circumstance"))[0].slice(0, 3)).toEqual(["Ordinary question", "200", "90.0%"]);
  await app.go("map");
  for (const name of [
    "Answers match policy × Stale retrieval",
    "Answers match policy × Partial tool result",
    "No restricted data shown × Restricted request",
  ]) {
    await expect(cell(page, name)).toContainText("Misses");
  }
  await page.getByRole("link", { name: "Roles × resources" }).click();
  await expect(cell(page, "Contractor × Salary bands")).toContainText("Misses");
  await app.go("spread");
  // 0.65 × 0.9 + 0.18 × 47/160 + 0.04 × 0.9 + 0.1 × 0.35 + 0.03 × 0.975
  await expect(app.tile("Expected in production")).toContainText(/^73\.8%/);
  await app.go("risks");
  const top = (await app.rows("Failure modes, ranked")).slice(0, 3).map((row) => row[1]);
  expect(top.join()).toMatch(/Stale retrieval.*Partial tool result.*Permission leak/s);
  await app.go("review");
  await expect(app.answer).toContainText("not ready to launch");
});

test("a map can be edited, typed into, excused, and turned into risks", async ({ app, page }) => {
  await app.paste(RESULTS);
  await app.go("map");
  await app.type("Target", "80");
  await expect(app.answer).toContainText("3 of 4 cells tested");
  await page.getByText("Edit rows, columns and targets").click();
  await app.field("Name of rule 1").fill("Right dates");
  await app.field("Zero tolerance for Right dates").check();
  await expect(cell(page, "Right dates × ordinary")).toContainText("Misses");
  await app.field("New rule").fill("Regulations");
  await app.click("Add row");
  await expect(app.tile("Test next")).toContainText("Regulations × ordinary");
  await cell(page, "Regulations × ordinary").click();
  await app.field("Passes of tasks").fill("10 of 10");
  await expect(app.dialog).toContainText("16 tasks with no failure would settle it (6 more)");
  await app.click("Add to Risks Regulations × ordinary");
  await app.click("Close");
  await cell(page, "Regulations × injection").click();
  await app.field("Not applicable, because").fill("No outside text is read");
  await app.click("Close");
  await expect(app.answer).toContainText("4 of 5 cells tested");
  await app.click("Remove tone");
  await expect(app.main).toContainText("20 trials are in no cell");
  await app.click("Undo that");
  await expect(app.answer).toContainText("4 of 5 cells tested");
  await app.go("risks");
  await app.field("Severity of Regulations × ordinary").selectOption("9");
  await app.field("Detection of Regulations × ordinary").selectOption("2");
  // An upper limit of 27.8% is occurrence 9.
  await expect(app.answer).toContainText("risk score of 162 out of 1,000 and High priority");
  await expect(app.main).toContainText("Lowering severity from 9 to 6 makes it Medium");
});

test("with no data the map is a test plan that loads back in", async ({ app, page }) => {
  await app.paste("failure mode,severity,occurrence,detection\nLeak,9,2,3");
  await app.go("map");
  await app.type("Target", "80");
  await expect(app.answer).toContainText("0 of 16 cells tested. As a test plan, this map needs at least 256 tasks");
  await app.field("Show what public benchmarks cover").check();
  await expect(page.locator(".matrix td.public")).toHaveCount(3);
  const plan = await app.download(() => app.fromMenu("Download", "Test plan (CSV template)"));
  await app.drop({ "plan.csv": String(plan).replaceAll("not run", "pass") });
  await expect(app.answer).toContainText("16 of 16 cells tested, and every one meets its target");
});

test("a large map shows some rows at a time, and counts them all", async ({ app, page }) => {
  const rows = Array.from({ length: 900 }, (_, task) => `t${task},r${task % 30},c${Math.floor(task / 30)},pass`);
  await app.paste(`task,rule,circumstance,outcome\n${rows.join("\n")}`);
  await app.go("map");
  await expect(app.answer).toContainText("900 of 900 cells tested");
  await expect(app.main).not.toContainText("0 of 900 met");
  await expect(page.locator(".matrix td")).toHaveCount(14 * 30);
  await expect(app.field("Target for r0")).toHaveCount(0);
  await page.getByText("Edit rows, columns and targets").press("Enter");
  // One pass in one task shows a rate of at least 5%.
  await app.type("Target for r0", "4");
  await expect(app.main).toContainText("30 of 30 met");
  await app.click("Next");
  await app.click("Next");
  await expect(page.locator(".matrix td")).toHaveCount(2 * 30);
  await expect(cell(page, "r29 × c29")).toContainText("1 task");
});
