// Key by key, from a first visit.
import { expect, RESULTS, test } from "./support.js";

test("the target is what was typed, and says how it was read", async ({ app, page }) => {
  const [target, remark] = [app.field("Target"), page.locator(".top .field small")];
  await target.click();
  for (const key of ["End", "Backspace", "Backspace", "9", "0"]) await page.keyboard.press(key);
  await app.reload();
  await expect(target).toHaveValue("90");
  await app.type("Target", "0.95");
  await expect(remark).toHaveText("Read as 95%. For 0.95%, type 0.95%.");
  await page.keyboard.press("Tab");
  await expect(target).toHaveValue("95");
  await app.type("Target", "800");
  await expect(remark).toHaveText("Type a percentage above 0 and below 100. Still using 95%.");
  await expect(app.answer).toContainText("the 95% target");
  await page.keyboard.press("Tab");
  await expect(target).toHaveValue("95");
});

test("every field keeps its text and the keyboard while the page changes round it", async ({ app, page }) => {
  await app.unfold("More detail");
  await app.type("Passes of tasks", "1,350 of 1,500");
  await expect(app.main).toContainText("1,350 of 1,500 is 90.0%");
  await app.go("compare");
  await app.type("Margin, in points", "2,5");
  await app.field("Type counts in place of data").press("Space");
  await app.settled();
  await expect(app.field("Type counts in place of data")).toBeFocused();
  await app.type("Baseline", "7 of 10");
  await app.go("judge");
  await app.field("Typed table").check();
  await app.type("Both pass", "1,500");
  await app.type("Failed, of all judged trials", "40 of 400");
  await app.go("spread");
  await app.type("Share of production: Stale retrieval", "12.5");
  await app.go("map");
  await page.getByText("Edit rows, columns and targets").click();
  await app.type("Name of rule 1", "Right answers");
  await app.type("Target for Right answers", "97.5");
  await app.go("review");
  await app.unfold("Specification");
  await app.unfold("Acceptance criteria");
  await app.type("Latency limit, in seconds", "1,500");
  await expect(app.main).toContainText("Read as 1500. For 1.5, type 1.5.");
  await app.type("At least", "0.9");
  await expect(app.main).toContainText("Pass rate at least 90%");
  await app.go("data");
  await app.type("Paste results", "180 of 200");
  await app.click("Read this");
  await expect(app.answer).toContainText("passes 90.0%");
});

test("a stray paste loads nothing", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText("90%"));
  await page.keyboard.press("ControlOrMeta+V");
  await expect(page.locator(".toast")).toContainText("nothing was loaded");
  await expect(app.main).toContainText("Example. Invented data");
});

test("a plan keeps its question through other views, a pilot, new data and a reload", async ({ app, page }) => {
  await app.go("plan");
  await page.getByRole("link", { name: "Show that it clears a bar" }).click();
  await app.type("Target to beat", "0.6");
  await app.paste(RESULTS);
  await app.go("results");
  await app.field("Tasks").selectOption("Rule: tone");
  await app.go("plan");
  await app.field("Start from my results").press("Space");
  await expect(app.main).toContainText("System: new. Tasks: rule tone");
  await app.reload();
  await app.paste("19 of 20");
  await expect(app.field("Pass rate that I expect")).toHaveValue("95");
  await expect(app.field("Target to beat")).toHaveValue("60");
});

test("a look at another system leaves the review alone, and a listed risk takes a link", async ({ app }) => {
  await app.field("System").press("ArrowDown");
  await expect(app.answer).toContainText("Assistant v1 passes");
  await app.go("review");
  await expect(app.answer).toContainText("Assistant v2 is not ready");
  await app.go("risks");
  await app.click("Edit Judge criteria drift");
  await app.field("Occurrence comes from").press("ArrowDown");
  await expect(app.dialog.getByRole("button", { name: "List the tasks" })).toBeVisible();
});

test("copying starts within the click, as Safari requires", async ({ app, page }) => {
  await app.go("review");
  await page.evaluate(() => {
    navigator.clipboard.write = async ([item]) => {
      const during = window.event?.type;
      document.title = `${during}: ${await (await item.getType("text/plain")).text()}`;
    };
  });
  await page.locator("summary", { hasText: "Copy" }).press("Enter");
  await page.getByRole("button", { name: "As Markdown", exact: true }).press("Enter");
  await expect(page).toHaveTitle(/^click: # Launch review/);
});

test("a missing wasm file is named", async ({ page, address }) => {
  await page.route(/passband\.wasm/, (route) => route.fulfill({ status: 404, body: "<h1>Not found</h1>" }));
  await page.goto(address);
  await expect(page.locator(".notice.bad")).toContainText("could not fetch its program, passband.wasm");
});
