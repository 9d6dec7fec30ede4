// What release 8406ad6 left in the browser keeps opening.
import { readFileSync } from "node:fs";
import { expect, test } from "./support.js";

const records = (name) => JSON.parse(readFileSync(`tests/fixtures/format-1/${name}.json`, "utf8"));

/** Writes as the release does, and leaves the connection open, as a tab in the middle of a save would. */
const writeAsRelease = (page, { head, data }) =>
  page.evaluate(
    ([head, data]) =>
      new Promise((resolve, reject) => {
        const opening = indexedDB.open("passband", 1);
        opening.onupgradeneeded = () => opening.result.createObjectStore("work");
        opening.onerror = () => reject(opening.error);
        opening.onsuccess = () => {
          const transaction = opening.result.transaction("work", "readwrite");
          transaction.objectStore("work").put(head, "head");
          transaction.objectStore("work").put(data, "data");
          transaction.oncomplete = () => resolve(undefined);
        };
      }),
    [head, data],
  );

test("the release's saved review opens whole", async ({ app, page }) => {
  await writeAsRelease(page, records("storage"));
  await page.reload();
  await expect(app.answer).toContainText("new passes");
  await expect(app.field("Target")).toHaveValue("75");
  await app.go("data");
  await expect(app.answer).toContainText("They hold 2 systems, 4 human labels and 2 FMEA rows");
  await app.go("risks");
  await expect(app.main).toContainText("Wrong date");
  await app.go("map");
  await expect(page.locator(".matrix")).toContainText("Not applicable");
  await app.go("review");
  await app.unfold("Acceptance criteria");
  const { criteria } = JSON.parse(records("storage").head.head).settings.review;
  await expect(page.getByRole("group", { name: /^Criterion/ })).toHaveCount(criteria.length);
});

test("the release's edited example opens as an example", async ({ app, page }) => {
  await writeAsRelease(page, records("storage-example"));
  await page.reload();
  await expect(app.field("Target")).toHaveValue("42");
  await expect(app.main).toContainText("Example. Invented data");
});

test("a tab of the release that goes on saving adds a review, and overwrites none", async ({ app, page }) => {
  await writeAsRelease(page, records("storage"));
  await page.reload();
  await expect(app.field("Target")).toHaveValue("75");
  await app.type("Target", "61");
  const later = records("storage-example");
  await writeAsRelease(page, { ...later, head: { ...later.head, revision: 2 } });
  await app.reload();
  await expect(app.field("Target")).toHaveValue("61");
  await app.click("Reviews");
  await app.click("Delete Policy assistant (invented example)");
  await app.reload();
  await app.click("Reviews");
  await expect(app.field("Name")).toHaveValue("Invented review");
});
