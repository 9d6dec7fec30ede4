import { expect, RESULTS, test } from "./support.js";

test("Review exports its criteria once it has one, and says what the file leaves out", async ({ app, page }) => {
  await app.drop({ "results.csv": RESULTS });
  await app.go("review");
  const download = page.getByRole("button", { name: "Download the criteria file" });
  await expect(app.main).not.toContainText("Gate a pull request");

  await app.fromMenu("Add a criterion", "Pass rate");
  await app.click("Review new");
  await app.field("At least").fill("55");
  await app.fromMenu("Add a criterion", "No worse than a baseline");
  await app.fromMenu("Add a criterion", "Map coverage");
  await app.unfold("Gate a pull request");
  await expect(app.main).toContainText("The file leaves out maps and risks");
  const file = String(await app.download(() => download.click()));
  expect(file).toContain('system = "new"\n\n[[criterion]]\nmeasure = "pass_rate"\nat_least = "55%"\n');
  expect(file).toContain('measure = "no_worse"\nbaseline = "old"\nmargin = "2%"\n');
  expect(file).toContain('# Left out, since it needs the project file: the criterion "coverage".');
});
