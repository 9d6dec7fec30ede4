import { expect, test } from "./support.js";

test("the policy forbids requests to any other origin", async ({ page, app }) => {
  const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  expect(policy).toMatch(/^default-src 'none';/);
  expect(policy).toContain(`connect-src ${app.address.startsWith("file:") ? "'none'" : "'self'"};`);
  expect(policy).not.toMatch(/https?:|\*/);
});

test("sharing gives a link when served, and the project file from file://", async ({ app }) => {
  await app.go("review");
  await app.click("Share a link");
  await expect(app.dialog).toContainText(
    app.address.startsWith("file:") ? "Send the project file in its place" : "Anyone with this link",
  );
  expect(
    JSON.parse(await app.download(() => app.dialog.getByRole("button", { name: "Save a project file" }).click())),
  ).toMatchObject({
    format: "passband-project",
    version: 3,
  });
});

test("the methods page is part of the page", async ({ app }) => {
  await app.go("methods");
  await expect(app.main).toContainText("supported by simulation");
});
