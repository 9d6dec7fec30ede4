import { expect, Passband, RESULTS, sample, test } from "./support.js";

// Each answer is SciPy's.
const CALCULATORS = [
  ["See a rare failure", "Failure rate to stay under", "5", "Run 73 tasks"],
  ["Measure it closely", "To within (± points)", "3", "Run 712 tasks"],
  ["Show that it clears a bar", "Target to beat", "85", "Run 83 tasks"],
  ["Tell A from B", "Difference to detect, in points", "10", "the same 121 tasks"],
  ["More tasks, or more trials?", "Price of a new task, in $", "0", "2,000 tasks, with 1 trial each"],
  ["Labels for results that I have", "To within (± points)", "3.0", "Label 137 trials"],
  ["What a rate means in use", "Requests a day", "20,000", "about 200 failures"],
];

for (const [name, label, value, expected] of CALCULATORS) {
  test(`${name}: answers as typed, reopens from its link, and takes any value`, async ({ app, page, browser }) => {
    await app.go("plan");
    await page.getByRole("link", { name, exact: true }).click();
    for (const fold of await page.locator(".planner summary", { hasText: /^(Prices|More)/ }).all()) await fold.click();
    await app.field(label).fill(value);
    await expect(app.answer).toContainText(expected);
    await expect(page.locator(".plot svg")).toBeVisible();
    expect(page.url().length - app.address.length).toBeLessThan(130);
    const other = await new Passband(await browser.newPage(), page.url()).open();
    await expect(other.answer).toHaveText(await app.answer.innerText());
    await other.page.close();
    for (const input of await page.locator(".inputs input").all()) {
      const usual = await input.inputValue();
      for (const odd of ["0", "1", "100%", "", "-3", "1e12", "0,95", usual]) {
        await input.fill(odd);
        expect(await app.main.innerHTML()).not.toMatch(/NaN|Infinity|\binf\b/);
      }
    }
    await expect(app.answer).toContainText(expected);
  });
}

test("$2,000 and a judge that errs give one plan, which moves as it is dragged", async ({ app, page }) => {
  await app.go("plan");
  await app.type("Pass rate that I expect", "94");
  await app.type("Budget, in $", "2000");
  await app.field("Trials are scored by").selectOption({ label: "A judge that makes mistakes" });
  // SciPy: at most 20 failures in 303 at 6% has a chance of 0.72, and 398 tasks at $6.50 cost $2,587.
  await expect(app.answer).toContainText("Run 303 tasks, with 1 trial each, and have people label every one");
  await expect(app.answer).toContainText("The chance is 72%");
  await expect(app.answer).toContainText("A chance of 80% or more costs $2,587");
  await app.field("Spend").press("End");
  await expect(app.answer).toContainText("costs only $2,587");
  await expect(app.field("Spend")).toBeFocused();
  await app.field("True pass rate").press("ArrowRight");
  await expect(app.answer).toContainText("if it is truly 94.1%");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.click("Copy for a proposal");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("new tasks at $4 ($");
});

test("a “Why?” shows 90% a trial as 59 of 100, changes nothing, and is live in Present", async ({ app, page }) => {
  const before = await app.answer.innerText();
  await page.getByRole("button", { name: /^Why.*in a row/ }).press("Enter");
  await app.field("Pass rate of one trial").fill("90");
  await expect(app.dialog).toContainText("59 of 100 see no failure");
  await page.keyboard.press("Escape");
  await expect(app.answer).toHaveText(before);
  await expect(page.getByRole("button", { name: "Undo", exact: true })).toHaveCount(0);
  await app.open("#review/present");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Launch review");
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await app.field("How often the first happens").press("Home");
  await expect(app.main).toContainText("7 × 1 × 8 = 56");
});

test("not enough evidence links to its plan, and results serve as the pilot", async ({ app, page }) => {
  await app.paste("19 of 20");
  await app.field("Target").fill("90");
  await page.getByRole("link", { name: "See the plan" }).click();
  await expect(app.answer).toContainText("Run 254 tasks");
  await app.field("Pass rate that I expect").fill("85");
  await expect(app.answer).toContainText("is not above the target");
  await app.paste(RESULTS);
  await page.getByRole("link", { name: "Tell A from B" }).click();
  await app.field("Start from my results").check();
  await expect(app.field("Tasks that I have")).toHaveValue("16");
  await expect(app.answer).toContainText(/the same [\d,]+ tasks, with 2 trials each/);
  expect((await app.rows("Other plans")).flat()).toContain("If tasks vary more than they did");
});

test("a comparison gives its verdict, its margin, and the tasks that broke", async ({ app }) => {
  await app.paste(RESULTS);
  await app.go("compare");
  await expect(app.answer).toContainText("new is not distinguishable from old");
  await app.field("Baseline").selectOption({ label: "new" });
  // 21 of 32 against 27: the baseline's one error is not its failure, and the task's other trial passes.
  await expect(app.answer).toContainText("old is not distinguishable from new. Its pass rate differs by −18.8 points");
  await app.field("Margin, in points").fill("45");
  await expect(app.answer).toContainText("no worse than new by more than the 45-point margin");
  await app.tile("Did worse").getByRole("button").click();
  await expect(app.dialog.locator("tbody th")).toHaveText(["t3", "t4", "t2", "t5"]);
  await app.click("Close");
  await app.field("Type counts in place of data").check();
  await expect(app.answer).toContainText("+10.0 points, and the true difference probably lies from +1.7 to +19.5");
});

test("13 agents are ranked, with those that cannot be told from the leader", async ({ app }) => {
  await app.paste(sample("terminal-bench/leaderboard-all-agents.csv"));
  await app.go("compare");
  await expect(app.answer.first()).toContainText("leads the 13 systems, but 4 others cannot be told from it");
  const ranking = await app.rows("Systems ranked by pass rate");
  expect([ranking.length, ranking[0][0], ranking[1][4], ranking[12][4]]).toEqual([
    13,
    "1. 20250923_droid_claude-4-1-opus",
    "rank 1 to 8",
    "rank 11 to 13",
  ]);
  await expect(app.main).toContainText("18 of 80 tasks are passed by no system");
});

test("a plan's link may hold a plus sign, an escape and a key without a value", async ({ app }) => {
  await app.open("#plan/tolerance?under=5e+0&true=0%2C5&failures");
  await expect(app.field("Failure rate to stay under")).toHaveValue("5e+0");
  await expect(app.field("Failure rate that I expect")).toHaveValue("0,5");
  await expect(app.field("Failures allowed")).toHaveValue("0");
});
