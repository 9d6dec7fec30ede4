import { createHash } from "node:crypto";
import { expect, FMEA, LABELS, Passband, RESULTS, test } from "./support.js";

async function doAReview(app) {
  await app.drop({ "results.csv": RESULTS });
  await app.drop({ "labels.csv": LABELS });
  await app.field("At random from this run").check();
  await app.drop({ "fmea.csv": FMEA });
  await app.click("Edit Leak");
  await app.dialog.getByLabel("Occurrence", { exact: true }).selectOption("4");
  await app.dialog.getByLabel("Action", { exact: true }).fill("Filter first");
  await app.click("Close");
  await app.go("review");
  await app.field("Title").fill("Spring launch");
  for (const criterion of ["Pass rate", "Judge-corrected pass rate", "High risks must have an action"])
    await app.fromMenu("Add a criterion", criterion);
  await app.field("At least").first().fill("55");
  await app.unfold("Checklist");
  await app.field("Status: A way to roll back").selectOption("In place");
  // Four labels leave both rates open.
  await expect(app.page.locator("summary", { hasText: "Acceptance criteria" })).toContainText("1 of 3 met");
  await app.saved();
}

async function everyNumber(app) {
  const texts = [];
  for (const view of ["results", "compare", "judge", "spread", "map", "risks", "review"]) {
    await app.go(view);
    if (view === "review")
      for (const part of ["Acceptance criteria", "Specification", "Checklist"]) await app.unfold(part);
    texts.push(await app.page.locator(".view").innerText());
  }
  return texts;
}

const fresh = async (browser, address) => new Passband(await (await browser.newContext()).newPage(), address).open();

test("a review survives a reload, a project file and a link, with no request leaving the page", async ({
  app,
  page,
  browser,
}) => {
  await doAReview(app);
  const numbers = await everyNumber(app);
  expect(numbers.join()).toMatch(/81\.3%.*Corrected for its errors.*Filter first/s);
  await page.reload();
  expect(await everyNumber(await app.settled())).toEqual(numbers);

  const project = await app.download(() => app.click("Save a project file"));
  const fromFile = await fresh(browser, app.address);
  await fromFile.drop({ "review.passband.json": project });
  expect(await everyNumber(fromFile)).toEqual(numbers);

  await app.click("Share a link");
  const fromLink = await fresh(browser, await app.dialog.getByRole("textbox").inputValue());
  await expect(fromLink.main).toContainText("This is a shared review");
  expect(await everyNumber(fromLink)).toEqual(numbers);
  await app.click("Close");

  const report = String(await app.download(() => app.click("With the full report")));
  expect(report).toContain(createHash("sha256").update(RESULTS).digest("hex"));
  expect(report).toMatch(/Launch review: Spring launch.*<h2>Methods/s);
  await app.unfold("What the full report holds");
  await app.field("Methods").uncheck();
  expect(String(await app.download(() => app.click("With the full report")))).not.toContain("<h2>Methods");
  expect(JSON.parse(await app.download(() => app.click("Analysis as JSON"))).systems[0]).toMatchObject({
    name: "new",
    passes: 26,
  });
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.fromMenu("Copy", "As Markdown");
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain("# Launch review: Spring launch");

  await app.click("Review new");
  await app.drop({ "next.csv": RESULTS.replaceAll("fail", "pass") });
  await expect(app.main).toContainText("Pass rate at least 55%96.9%");
  await app.go("risks");
  await expect(app.main).toContainText("Filter first");
});

test("above the stated size only the settings are saved", async ({ app, page }) => {
  await app.paste(`task,passed\n${"a,1\nb,0\n".repeat(1_000_001)}`);
  await app.field("Target").fill("42");
  await app.settled();
  await expect(page.locator("#storage")).toHaveText("Settings saved; the data is too large.");
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.accept().then(() => dialog.type()));
  await page.reload();
  expect(await asked).toBe("beforeunload");
  await expect(page.getByLabel("Saving")).toContainText("Above 2,000,000 rows new data is not saved");
  await expect(app.field("Target")).toHaveValue("42");
});

test("a crashed worker is restarted with the work intact", async ({ app, page }) => {
  await app.paste(RESULTS);
  await app.saved();
  await page.workers()[0].evaluate(() => void Promise.reject(new WebAssembly.RuntimeError("invented crash")));
  await expect(page.getByRole("alert")).toContainText("has been restarted. Your saved work is intact");
  await app.field("System").selectOption("old");
  await expect(app.answer).toContainText("old passes 65.6%");
  expect(app.faults.splice(0).every((fault) => fault.includes("invented crash"))).toBe(true);
});

test("users' text stays text in every view", async ({ app, page }) => {
  const nasty = '<img src=x onerror=alert(1)><script>"]]>';
  await app.paste(RESULTS.replaceAll(/new|dates|ordinary/g, `"${nasty.replaceAll('"', '""')}"`));
  for (const view of ["data", "results", "compare", "spread", "map", "review"]) {
    await app.go(view);
    await expect(app.main).toContainText(nasty);
    await expect(page.locator("#app :is(img, script)")).toHaveCount(0);
  }
});

test("the next run cannot pass by leaving cells out, or on counts typed for the last", async ({ app, page }) => {
  await app.paste(RESULTS);
  await app.go("review");
  await app.fromMenu("Add a criterion", "Pass rate");
  await app.click("Review new");
  await expect(app.main).not.toContainText("The system under review");
  await app.go("map");
  await page.locator(".matrix td.untested button").click();
  await app.field("Passes of tasks").fill("50 of 50");
  await app.click("Close");
  await expect(app.answer).toContainText("4 of 4 cells tested");
  await app.paste(RESULTS.replace(/.*injection.*\n/g, ""));
  await app.go("map");
  await expect(app.answer).toContainText("2 of 4 cells tested");
  await page.locator(".matrix td.untested button").first().click();
  await app.click("These were typed for an earlier run. Use them for this one");
  await app.click("Close");
  await expect(app.answer).toContainText("3 of 4 cells tested");
});

test("a typed confusion table starts empty beside loaded results", async ({ app }) => {
  await app.paste("500 of 1000");
  await app.go("judge");
  await app.field("Typed table").check();
  await expect(app.field("Both pass")).toHaveValue("0");
  await expect(app.answer).toContainText("passes 50.0%");
});
