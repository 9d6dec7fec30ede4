import { expect, expectNoViolation, table, test } from "./support.js";

const TEXTS = "task,passed,output\na,0,One\nb,0,Two\nc,0,Three\nd,1,Four\n";

test("Undo after a refusal keeps the data, and Redo brings back what Undo took", async ({ app }) => {
  await app.paste("180 of 200");
  await app.drop({ "bad.json": '[{"task":' });
  await app.click("Undo");
  await expect(app.page.getByRole("alert")).toHaveCount(0);
  await expect(app.answer).toContainText("90.0%");
  await app.click("Undo");
  await expect(app.answer.first()).not.toContainText("Pasted data");
  await app.click("Redo");
  await expect(app.answer).toContainText("Pasted data passes 90.0%");
});

test("a double click acts once, but Undo can be pressed twice", async ({ app, page }) => {
  const run = "task,passed\na,1\nb,0\n";
  await app.drop({ "gpt-4o.csv": run, "claude-3.csv": run, "llama-3.csv": run });
  await app.go("data");
  const remove = page.getByRole("button", { name: /^Remove/ });
  await remove.first().dblclick({ delay: 150 });
  await app.settled();
  await expect(remove).toHaveCount(2);
  await remove.first().click();
  await expect(remove).toHaveCount(1);
  await page.getByRole("button", { name: "Undo", exact: true }).dblclick();
  await expect(remove).toHaveCount(3);
});

test("Back closes the reader, and after Close it leads to the view before", async ({ app, page }) => {
  await app.paste(TEXTS);
  await app.go("data");
  await app.go("results");
  await app.click("Read the failures");
  await expect(app.dialog).toContainText("One");
  await page.goBack();
  await expect(app.dialog).toHaveCount(0);
  await expect(page).toHaveTitle(/^Results/);
  await app.click("Read the failures");
  await app.click("Close");
  await page.evaluate(() => history.back());
  await expect(page).toHaveTitle(/^Data/);
});

test("a sheet shows what it would change before it does", async ({ app, page }) => {
  const sheet = (severity) => `failure mode,severity,occurrence,detection\nLeak,${severity},2,3\n`;
  await app.drop({ "risks.csv": sheet(10) });
  await app.go("data");
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles({
      name: "risks.csv",
      mimeType: "text/csv",
      buffer: Buffer.from(`${sheet(7)}Rude,3,3,3\n`),
    });
  await expect(app.dialog).toContainText("1 value changed, 0 rows removed, 1 row added");
  await expect(app.dialog).toContainText("Severity: from 10 to 7");
  await expectNoViolation(page, "preview");
  await page.keyboard.press("Enter");
  await expect(app.field("Severity of Leak").locator("option:checked")).toHaveText("7");
});

test("a risk stays put while it is edited, and moves when the keyboard leaves", async ({ app, page }) => {
  await app.paste(table("failure mode,severity,occurrence,detection", 100, (at) => `m${at},6,5,5`));
  const severity = app.field("Severity of m0");
  await severity.focus();
  for (const rating of ["5", "4"]) {
    await page.keyboard.press("ArrowUp");
    await app.settled();
    await expect(severity).toBeFocused();
    await expect(severity.locator("option:checked")).toHaveText(rating);
  }
  await app.field("Target").focus();
  await expect(severity).toHaveCount(0);
});

test("the browser's store holds the data compressed, and no prompt or key", async ({ app, page }) => {
  await app.paste("prompt,output,api_key,passed\nCANARY my PIN?,CANARY,CANARY,0\nCANARY hello,CANARY,CANARY,1\n");
  await app.saved();
  const stored = await page.evaluate(async () => {
    const result = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await result(indexedDB.open("passband-reviews"));
    const all = (store) => result(database.transaction(store).objectStore(store).getAll());
    const [packed] = await all("data");
    const data = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
    return JSON.stringify(await all("heads")) + data;
  });
  expect(stored).toContain("passed");
  expect(stored).not.toContain("CANARY");
  await app.reload();
  await expect(app.answer).toContainText("50.0%");
});

test("Back to a plan with a pilot follows the results as they are now", async ({ app, page }) => {
  await app.paste("90 of 100");
  await app.type("Target", "80");
  await app.open("#plan/threshold");
  await app.field("Start from my results").check();
  await expect(app.answer).toContainText("truly 90%");
  await app.go("results");
  await app.paste("60 of 100");
  await expect(app.answer).toContainText("60.0%");
  await page.evaluate(() => history.back());
  await expect(app.answer).toContainText("The expected rate, 60%");
  await expect(app.field("Start from my results")).toBeChecked();
});

test("a link's interval has a control, and the sliders read decimals alike", async ({ app }) => {
  await app.open("#plan/threshold?rate=70&target=60&interval=anytime");
  await app.type("Target to beat", "85");
  await app.type("Pass rate that I expect", "93");
  await app.main.getByLabel("Interval method").selectOption({ label: "Default" });
  await expect(app.answer).toContainText("135 tasks");

  await app.go("judge");
  await app.page.getByText("Sliders", { exact: true }).click();
  await app.type("Failures caught", "0.8");
  await app.type("Passes wrongly failed", "0.05");
  await expect(app.tile("Failures that it catches")).toContainText("80.0%");
  await expect(app.tile("Passes that it wrongly fails")).toContainText("5.0%");
});

test("a skipped dispute comes round for another rater, and can be brought back", async ({ app, page }) => {
  await app.paste("task,judge,human_1,human_2\nt1,pass,pass,fail\nt2,pass,pass,pass\nt3,fail,fail,fail\n");
  for (const name of ["First", "Second"]) {
    await app.go("judge");
    await page.getByRole("link", { name: "Settle 1 dispute" }).click();
    await app.type("Your name", name);
    await app.click("Start");
    await expect(app.main).toContainText("Passed by human_1");
    await page.keyboard.press("s");
    await expect(app.main).toContainText("1 of 1 done");
  }
  await app.click("Bring back the skipped");
  await expect(app.main).toContainText("0 of 1 done");
});

test("the one page's chart can be read on a phone", async ({ app, context }) => {
  await app.paste("190 of 200");
  await app.type("Target", "80");
  const html = String(await app.download(() => app.click("Export review")));
  const phone = await context.newPage();
  await phone.setViewportSize({ width: 390, height: 800 });
  await phone.setContent(html);
  const heights = await phone
    .locator("svg:visible text")
    .evaluateAll((texts) => texts.map((text) => text.getBoundingClientRect().height));
  expect(heights.length).toBeGreaterThan(3);
  expect(Math.min(...heights)).toBeGreaterThanOrEqual(12);
});
