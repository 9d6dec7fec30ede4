import { expect, expectNoViolation, scenario, test } from "./support.js";

// The judge fails every fifth task, and is wrong on each seventh.
const judgePasses = (task) => task % 5 !== 0;
const trulyPasses = (task) => judgePasses(task) !== (task % 7 === 0);
const rows = Array.from({ length: 300 }, (_, task) => {
  const verdict = judgePasses(task) ? "pass" : "fail";
  return `t${task},What is item ${task}?,Item ${task} is in stock.,${verdict},The grader thought: ${verdict}.\n`;
});
const RESULTS = `task,question,output,judge,judge_reason\n${rows.join("")}`;

function byHand(tasks) {
  const failing = (passed) => {
    const own = tasks.filter((task) => judgePasses(task) === passed);
    return own.filter((task) => !trulyPasses(task)).length / own.length;
  };
  return 100 * (0.2 * failing(false) + 0.8 * failing(true));
}

async function draw(app, page) {
  await app.drop({ "run.csv": RESULTS });
  await app.go("judge");
  await app.type("Within, in points", "12");
  const button = page.getByRole("button", { name: /^Draw \d+ trials/ });
  const size = Number((await button.innerText()).match(/\d+/)[0]);
  await button.click();
  await expect(page.getByText(`0 of the ${size} drawn trials`)).toBeVisible();
  return size;
}

async function start(page, link, name) {
  await page.getByRole("link", { name: link }).click();
  await page.getByLabel("Your name").pressSequentially(name);
  await page.keyboard.press("Enter");
  return page.locator(".labeller");
}

/** The failure rate, in percent. */
const correctedRate = async (app) => 100 - Number.parseFloat(await app.tile("Pass rate, corrected").innerText());

test("a judged file with no labels reaches a corrected rate, key by key, that survives a reload", async ({
  app,
  page,
}) => {
  const size = await draw(app, page);
  const screen = await start(page, "Label them here", "Ana");
  const shown = async (done) => {
    await expect(screen).toContainText(`${done} of ${size} done`);
    return Number((await screen.getByText(/is in stock/).innerText()).match(/\d+/)[0]);
  };
  const first = await shown(0);
  await expect(screen).not.toContainText("grader");
  await expectNoViolation(page, "judge");
  await page.keyboard.press(trulyPasses(first) ? "f" : "p");
  expect(await shown(1)).not.toBe(first);
  await page.keyboard.press("u");
  const tasks = [];
  for (let done = 0; done < size; done++) {
    tasks.push(await shown(done));
    await page.keyboard.press(trulyPasses(tasks[done]) ? "p" : "f");
  }
  expect([tasks[0], new Set(tasks).size]).toEqual([first, size]);
  await expect(screen).toContainText("That was the last one.");
  await app.settled();
  expect(Math.abs((await correctedRate(app)) - byHand(tasks))).toBeLessThan(0.051);
  await app.reload();
  await app.go("judge");
  expect(Math.abs((await correctedRate(app)) - byHand(tasks))).toBeLessThan(0.051);
  await expect(page.getByText("it knows how they were chosen")).toBeVisible();
});

test("the sheet for raters loads back", async ({ app, page }) => {
  await draw(app, page);
  const [header, ...lines] = String(await app.download(() => app.click("Download a sheet for raters")))
    .trim()
    .split("\n");
  const tasks = lines.map((line) => Number(line.split(",")[1].slice(1)));
  const filled = lines.map((line, at) => `${line.slice(0, -1)}${trulyPasses(tasks[at]) ? "Pass" : "FAIL"},`);
  await app.drop({ "ben.csv": [header, ...filled].join("\r\n") });
  expect(Math.abs((await correctedRate(app)) - byHand(tasks))).toBeLessThan(0.051);
});

test("three raters' disputes are listed and settled", async ({ app, page }) => {
  await app.drop({ "three-raters.csv": scenario("three-raters.csv") });
  await app.go("judge");
  await expect(page.getByText("People disagree on 38 of 120, so no judge can look perfect.")).toBeVisible();
  await expectNoViolation(page, "judge");
  const screen = await start(page, "Settle 38 disputes", "Dana");
  await expect(screen).toContainText("Passed by human_1 and human_3. Failed by human_2.");
  await page.keyboard.press("f");
  await expect(screen).toContainText("1 of 38 done");
  await app.go("judge");
  await expect(page.getByText("Settled so far: 1 of 38 disputes.")).toBeVisible();
});
