// Several reviews in one browser.
import { readFileSync } from "node:fs";
import { expect, Passband, test } from "./support.js";

const fixture = (name) => readFileSync(`tests/fixtures/format-1/${name}`, "utf8").trim();

async function startWith(app, counts) {
  await app.type("Paste results", counts);
  await app.page.keyboard.press("Enter");
  await app.saved();
}

test("a link, a project file and an example open beside the reader's work, and keep their edits", async ({
  app,
  page,
}) => {
  await startWith(app, "7 of 10");
  await app.open(fixture("link.txt").slice(0, -20));
  await expect(page.getByRole("alert")).toContainText("damaged or cut short");
  await app.open(fixture("link.txt"));
  await expect(app.main).toContainText("This is a shared review");
  await app.unfold("Specification");
  await app.type("Title", "Scribbled on");
  await app.reload();
  await app.unfold("Specification");
  await expect(app.field("Title")).toHaveValue("Scribbled on");
  await app.drop({ "review.passband.json": fixture("review.passband.json") });
  await app.example("tau-bench airline");
  await app.click("Back to my work");
  await app.unfold("Specification");
  await expect(app.field("Title")).toHaveValue("Invented review");
  await app.click("Reviews");
  await expect(app.dialog.getByRole("listitem")).toHaveCount(3);
  await expect(app.dialog).toContainText("Safari does so after seven days");
  await app.click("Open Pasted data");
  await app.go("results");
  await expect(app.answer).toContainText("passes 70.0%");
});

test("a review is renamed, copied, deleted and brought back", async ({ app, page }) => {
  await startWith(app, "7 of 10");
  await app.click("Reviews");
  await app.type("Name", "Spring");
  await app.click("Copy Spring");
  await expect(page.getByLabel("Saving")).toContainText("Spring (copy)");
  await app.click("Reviews");
  await app.click("Delete Spring");
  await app.click("Bring it back");
  await app.reload();
  await app.click("Reviews");
  await app.click("Delete Spring");
  await app.click("Delete Spring (copy)");
  await expect(page.locator("#storage")).toHaveText("Work is saved here as it changes.");
  await page.reload();
  await expect(app.main).toContainText("Example. Invented data");
});

test("two tabs that change one review both keep their work", async ({ app, context }) => {
  await startWith(app, "7 of 10");
  const second = await new Passband(await context.newPage(), app.address).open();
  await app.paste("8 of 10");
  await app.saved();
  await second.paste("9 of 10");
  await expect(second.main).toContainText("This tab's work is kept as a review of its own");
  await expect((await app.reload()).answer).toContainText("passes 80.0%");
  await expect((await second.reload()).answer).toContainText("passes 90.0%");
});

test("a blocked store is in sight however far the page is scrolled, and saving resumes", async ({ app, page }) => {
  await page.evaluate(() => {
    navigator.storage.persist = async () => Boolean(sessionStorage.setItem("asked to persist", "yes"));
    Object.defineProperty(indexedDB, "open", { value: undefined, configurable: true });
  });
  await app.go("review");
  await app.unfold("Checklist");
  await app.unfold("settled items");
  await app.field("Status: A way to roll back").selectOption("Gap");
  await app.type("Note: A way to roll back", "One switch");
  await expect(page.getByText("storage is blocked or full")).toBeInViewport();
  await page.evaluate(() => Reflect.deleteProperty(indexedDB, "open"));
  await app.reload();
  await app.unfold("Checklist");
  await expect(app.field("Note: A way to roll back")).toHaveValue("One switch");
  expect(await page.evaluate(() => sessionStorage.getItem("asked to persist"))).toBe("yes");
});
