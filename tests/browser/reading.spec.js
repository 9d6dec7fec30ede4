import AxeBuilder from "@axe-core/playwright";
import { expect, RESULTS, test, VIEWS } from "./support.js";

const UNCLEAR = "task,zork\na,1\nb,1\nc,0\n";

test("every view says how the file was read, and links to where that is changed", async ({ app, page }) => {
  await app.paste("task,trial,solved\na,1,true\na,2,false\nb,1,true\nb,2,true\n");
  for (const view of VIEWS.filter((view) => view !== "methods")) {
    await app.go(view);
    await expect(app.main).toContainText(
      "Read as: 1 system × 2 tasks × 2 trials; a trial passes when “solved” is true.",
    );
  }
  await page.getByRole("link", { name: "Change how it is read" }).click();
  await expect(app.field("Role of solved")).toHaveValue("outcome");
});

test("a question holds back every result, outlasts a reload, and is answered from the keyboard", async ({
  app,
  page,
}) => {
  await app.paste(UNCLEAR);
  await expect(app.question.getByRole("button")).toHaveText([
    "Yes, it passed 2 of 3 pass",
    "No, it failed 1 of 3 pass",
    "It is no verdict no pass rate",
  ]);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await app.go("review");
  await app.reload();
  await expect(app.question).toBeVisible();
  await expect(app.answer).toHaveCount(0);
  await app.go("results");
  await app.question.getByRole("button").first().focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(app.answer).toContainText("33.3%");
  await expect(app.main).toBeFocused();
});

test("an answer serves the next file with the same columns, and Undo takes it back", async ({ app }) => {
  await app.paste(UNCLEAR);
  await app.choose("No, it failed");
  await app.click("Undo");
  await app.choose("No, it failed");
  await app.reload();
  await app.paste("task,zork\na,0\nb,0\nc,0\nd,1\n");
  await expect(app.answer).toContainText("75.0%");
});

test("arrow keys in a role menu leave the other columns their roles", async ({ app, page }) => {
  await app.paste(RESULTS.replaceAll(/\n(?=.)/g, "\nx,").replace(/^/, "remark,"));
  await app.go("data");
  await expect(page.locator(".preview th > span").last()).toHaveText("remark");
  await app.field("Role of remark").focus();
  for (const key of [...Array(5).fill("ArrowDown"), ...Array(5).fill("ArrowUp")]) {
    await page.keyboard.press(key);
    await app.settled();
  }
  await expect(app.field("Role of remark")).toHaveValue("no role");
  for (const role of ["system", "task", "trial", "outcome"])
    await expect(app.field(`Role of ${role}`)).toHaveValue(role);
});

test("the header, two equal columns and the system are set by hand", async ({ app, page }) => {
  await app.paste("task,passed,left,right\na,1,x,x\nb,1,x,y\nc,1,y,z\nd,0,w,v\n");
  await app.go("data");
  await app.field("Role of left").selectOption("expected");
  await app.settled();
  await app.field("Role of right").selectOption("predicted");
  await page.getByText("Other ways to read this file").click();
  await app.type("System of this file", "Candidate 7");
  await app.click("Use this name");
  await app.go("results");
  await expect(app.answer).toContainText("Candidate 7 passes 25.0%");
  await app.go("data");
  await app.field("Header").selectOption("none");
  await expect(page.locator(".preview tbody tr")).toHaveCount(5);
});

test("a sheet with misleading names is read through the picker, by keyboard on a phone", async ({ app, page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await app.paste(
    "passed,model,task\n1,q1,teal\n1,q2,amber\n1,q3,teal\n1,q4,teal\n0,q1,teal\n0,q2,amber\n0,q3,amber\n0,q4,amber\n",
  );
  await page.getByRole("link", { name: /Something else|Change how it is read/ }).focus();
  await page.keyboard.press("Enter");
  const type = async (label, keys) => {
    await app.field(label).focus();
    await page.keyboard.type(keys);
    await app.settled();
  };
  await type("A trial passes when", "task");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.type("teal");
  await page.keyboard.press("Enter");
  await app.settled();
  await type("Role of passed", "sy");
  await type("Role of model", "task");
  await expect(page.locator(".picker .result")).toContainText("“1” passes 3 of 4 and “0” passes 1 of 4");
  await page.getByText("Other ways to read this file").click();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
});

test("a shape is picked by its picture, and a JSON list by its name", async ({ app, page }) => {
  await app.paste(
    '{"old": [{"id": "a", "x": 1, "y": 1}], "rows": [{"id": "a", "x": 1, "y": 0}, {"id": "b", "x": 1, "y": 1}]}',
  );
  await app.go("data");
  await app.field("The rows are in").selectOption("old");
  await expect(page.locator(".preview tbody tr")).toHaveCount(1);
  await app.field("The rows are in").selectOption("rows");
  await expect(page.locator(".preview tbody tr")).toHaveCount(2);
  await page.getByText("Other ways to read this file").click();
  await page.getByRole("radio", { name: "Checks that must all pass" }).check();
  for (const name of ["x", "y"]) await page.getByRole("checkbox", { name, exact: true }).check();
  await app.click("Use this shape");
  await expect(page.locator(".picker .result")).toContainText("passes 1 of 2");
});

test("a pass rule takes a word that looks like a bound, and outlasts a reload", async ({ app, page }) => {
  await app.paste("task,solved,edits\na,1,<5\nb,1,>5\nc,0,<5\nd,1,5\ne,1,<5\n");
  await page.getByRole("link", { name: "Change how it is read" }).click();
  await app.field("A trial passes when").selectOption("edits");
  await app.type("Passing value", "<5");
  await app.click("Use this rule");
  await expect(page.locator(".picker .result")).toContainText("3 of 5");
  await app.reload();
  await app.go("results");
  await expect(app.answer).toContainText("60");
});
