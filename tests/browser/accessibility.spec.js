import { expect, expectNoViolation, FMEA, RESULTS, test, VIEWS } from "./support.js";

const openDrawers = (page) =>
  page.locator("details.card").evaluateAll((drawers) => drawers.map((drawer) => drawer.toggleAttribute("open", true)));

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in any view, dialog or error, ${colorScheme}`, async ({ app, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    for (const view of VIEWS) {
      await app.go(view);
      await openDrawers(page);
      await expectNoViolation(page, view);
    }
    await app.go("map");
    await page.locator(".matrix td").first().click();
    await expect(app.dialog.locator("tbody")).toHaveCount(2);
    await expectNoViolation(page, "dialog");
    await app.click("Close");
    await app.paste("task,rating\na,4\nb,2");
    await app.click("Reviews");
    await expectNoViolation(page, "reviews");
    await app.click("Close");
    await app.paste('a,"b');
    await expectNoViolation(page, "question and error");
  });
}

test("no view scrolls sideways at 390 px, full or empty", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  for (const data of [null, FMEA, RESULTS.replaceAll("new", "a_very_long_system_name_".repeat(4))]) {
    if (data) await app.paste(data);
    await page
      .locator(".toast button")
      .last()
      .click({ timeout: 500 })
      .catch(() => {});
    for (const view of VIEWS) {
      await app.go(view);
      await openDrawers(page);
      await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth), view).toBeLessThanOrEqual(390);
    }
  }
});

test("a whole review by keyboard", async ({ app, page }) => {
  async function tabTo(target, key = "Tab") {
    await target.waitFor();
    for (
      let presses = 0;
      presses < 150 && !(await target.evaluate((element) => element === document.activeElement));
      presses++
    )
      await page.keyboard.press(key);
    await expect(target).toBeFocused();
  }
  async function press(target, key) {
    await tabTo(target, key);
    await page.keyboard.press("Enter");
  }
  const button = (name) => page.getByRole("button", { name, exact: true });
  const open = (view) => press(page.locator(`nav a[href="#${view}"]`), "Shift+Tab");

  await tabTo(page.getByLabel("Paste results"));
  await page.keyboard.insertText(RESULTS);
  await press(button("Read this"));
  await expect(app.answer).toContainText("new, the highest-scoring of 2 systems, passes 81.3%");
  await tabTo(page.locator(".point").first());
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".point:focus .tip")).toBeVisible();
  await open("risks");
  await press(button("Add a failure mode"));
  await tabTo(app.dialog.getByLabel("Failure mode", { exact: true }));
  await page.keyboard.type("Leak");
  for (const rating of ["Severity", "Occurrence", "Detection"]) {
    await tabTo(app.dialog.getByLabel(rating, { exact: true }));
    await page.keyboard.press("3");
  }
  await page.keyboard.press("Escape");
  await expect(app.answer).toContainText("Fix Leak first");
  await open("review");
  await press(page.locator("summary", { hasText: "Add a criterion" }));
  await press(button("Pass rate"));
  await expect(app.main).toContainText("Pass rate at least 80%");
  expect(String(await app.download(() => press(button("With the full report"))))).toContain("Pass rate at least 80%");
});
