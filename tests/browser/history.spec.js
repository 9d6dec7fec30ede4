import { expect, expectNoViolation, scenario, test } from "./support.js";

/** The scenario as a file for each night. */
function nights() {
  const [header, ...rows] = scenario("nightly.csv").trim().split("\n");
  const files = {};
  for (const row of rows) {
    const name = `nightly-${row.slice(0, 10)}.csv`;
    files[name] = `${files[name] ?? header}\n${row}`;
  }
  return files;
}

for (const layout of ["one file", "twelve"]) {
  test(`the nightly team sees when it broke, and what, from ${layout}`, async ({ app, page }) => {
    await app.drop(layout === "twelve" ? nights() : { "nightly.csv": scenario("nightly.csv") });
    await app.go("results");
    await expect(app.main).toContainText("Results are of the latest of 12 dated runs, 2026-12-21");
    await app.field("Run").selectOption("All since the last change");
    await expect(app.answer).toContainText("83.7%");
    await app.go("history");
    await expect(app.answer).toContainText(
      /fell at 2026-12-17.*from 90\.0% to 83\.7%\. 12 tasks broke\. All have “refund”/,
    );
    await expectNoViolation(page, "history");
    await page.getByRole("button", { name: "refund-025", exact: true }).click();
    await app.click("Read the 5 failures");
    await expect(app.dialog).toContainText("https://traces.example.com/8f06a89/refund-025");
  });
}

test("tonight's file is added to a saved review as the next run", async ({ app, page }) => {
  const files = Object.entries(nights());
  await app.drop(Object.fromEntries(files.slice(0, 7)));
  await app.go("history");
  await expect(app.answer).toContainText("Nothing changed over 7 runs");
  await app.reload();
  await app.drop(Object.fromEntries(files.slice(7, 8)), "Add as the next run");
  await expect(app.answer).toContainText("fell at 2026-12-17");
  await page.setViewportSize({ width: 390, height: 800 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
});

test("a run that is watched is told to go on, and then to stop", async ({ app, page }) => {
  await app.paste("passes,trials\n18,20");
  await app.field("Target").fill("80");
  await app.unfold("Method");
  await app.field("Interval method").selectOption("Anytime (to stop early)");
  await expect(app.main).toContainText(/Go on.*random order/);
  await app.paste("passes,trials\n180,200");
  await expect(app.main).toContainText("Stop: it meets the 80% target");
  await page.getByRole("link", { name: "Compare with a fixed plan" }).click();
  await expect(app.answer).toContainText("Stopping early is cheaper");
});
