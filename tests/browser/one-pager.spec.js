import { expect, expectNoViolation, FMEA, RESULTS, scenario, test } from "./support.js";

/** Exports the review, prints it on both papers, and returns its words. */
async function expectOnePage(app) {
  const html = String(await app.download(() => app.click("Export review")));
  const paper = await app.page.context().newPage();
  await paper.setContent(html);
  for (const format of ["A4", "Letter"])
    expect(String(await paper.pdf({ format })).match(/\/Type \/Page\b/g), format).toHaveLength(1);
  await expectNoViolation(paper, "the one page");
  const words = await paper.locator("body").innerText();
  await paper.close();
  return words;
}

test("each example prints on one page", async ({ app, page }) => {
  const menu = page.locator("details", { has: page.locator("> summary", { hasText: "Examples" }) });
  const titles = await menu.locator("button").allTextContents();
  expect(titles.length).toBeGreaterThan(1);
  for (const title of titles) {
    await app.example(title);
    await app.settled();
    expect(await expectOnePage(app), title).toContain("What could go wrong");
  }
});

for (const name of ["five-models.csv", "nightly.csv", "rag.csv", "three-raters.csv"])
  test(`${name} prints on one page`, async ({ app }) => {
    await app.drop({ [name]: scenario(name) });
    while (await app.question.count()) {
      await app.question.getByRole("button").first().click();
      await app.settled();
    }
    await app.go("review");
    await app.fromMenu("Add a criterion", "Pass rate");
    expect(await expectOnePage(app)).toContain("What the tests found");
  });

test("40 criteria with long names print on one page, which counts those that it leaves out", async ({ app }) => {
  const topic = (index) => `Questions about WAREHOUSE returns, exchanges and store credit in region number ${index}`;
  const system = "Customer assistant with retrieval and the new escalation policy, candidate build";
  const rows = Array.from(
    { length: 4000 },
    (_, row) => `"${system}",t${row},"${topic(row % 40)}",${Number(row >= 40 * (row % 40))}`,
  );
  await app.drop({ "results.csv": `system,task,topic,passed\n${rows.join("\n")}\n` });
  const risks = Array.from({ length: 9 }, (_, index) => `"${topic(index)} get a wrong answer",9,5,5`);
  await app.drop({ "fmea.csv": `${FMEA}${risks.join("\n")}\n` });
  await app.go("review");
  const project = JSON.parse(await app.download(() => app.click("Save a project file")));
  Object.assign(project.settings.review, {
    intended_use: topic(0).repeat(5),
    cost_of_error: topic(1).repeat(5),
    criteria: Array.from({ length: 40 }, (_, index) => ({
      measure: "pass_rate",
      target: 0.85,
      only: ["task type", topic(index)],
    })),
  });
  await app.drop({ "review.passband.json": JSON.stringify(project) });
  const words = await expectOnePage(app);
  // Of 100 tasks, topic n fails n. Wilson's interval is below 85% from 22 failures, and above it up to 8.
  // The risks without an action add a miss, and the whole pass rate has no target.
  expect(words).toContain("19 missed, 14 not yet shown and 9 met");
  expect(words).toContain("number 39” is 61.0%, but must be at least 85%");
  expect(words).toMatch(/The full report has \d+ more targets: \d+ missed, 14 not yet shown and 9 met/);
  expect(words).toContain("8 more risks");
});

test("the page copies as an image", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.go("review");
  await app.fromMenu("Copy", "As an image");
  const copiedHeight = async () => {
    const [item] = await navigator.clipboard.read();
    return item?.types.includes("image/png") ? (await createImageBitmap(await item.getType("image/png"))).height : 0;
  };
  await expect.poll(() => page.evaluate(copiedHeight)).toBeGreaterThan(900);
});

test("Present goes point by point by keys, and a number opens its failures", async ({ app, page }) => {
  await app.paste(RESULTS);
  await app.go("review");
  await app.fromMenu("Add a criterion", "Pass rate");
  await app.click("Review new");
  await app.click("Present");
  const heading = page.getByRole("heading", { level: 1 });
  await expect(heading).toHaveText("Launch review: new");
  await expectNoViolation(page, "the decision");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".plot svg")).toBeVisible();
  await expectNoViolation(page, "the chart");
  for (let slide = 3; (await heading.textContent()) !== "What the tests found"; slide++) {
    await page.keyboard.press("ArrowRight");
    await expect(page.locator(".present > .actions")).toContainText(`${slide} of`);
  }
  await page.locator(".point-made button").first().press("Enter");
  await expect(app.dialog).toContainText("t0");
  // Sent together, so that End arrives before any task that Escape has queued.
  await Promise.all([page.keyboard.press("Escape"), page.keyboard.press("End")]);
  await expect(heading).toHaveText("Where this comes from");
  await page.keyboard.press("Escape");
  await expect(page).toHaveURL(/#review$/);
});

test("Present loses no key that comes before the slides, or before the last key is drawn", async ({ app, page }) => {
  await app.go("review");
  await page.evaluate(() => {
    const send = Worker.prototype.postMessage;
    const held = [];
    Worker.prototype.postMessage = function (...message) {
      held.push(() => send.apply(this, message));
    };
    window.letWorkerAnswer = () => {
      Worker.prototype.postMessage = send;
      for (const deliver of held) deliver();
    };
    window.isWorkerAsked = () => held.length > 0;
  });
  await app.click("Present");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Opening…");
  await page.waitForFunction(() => window.isWorkerAsked());
  await page.keyboard.press("ArrowRight");
  await page.evaluate(() => window.letWorkerAnswer());
  const place = page.locator(".present > .actions span");
  await expect(place).toHaveText(/^2 of/);
  // In one task, as on a machine that is too busy to draw between them.
  await page.evaluate(() => {
    for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"])
      dispatchEvent(new KeyboardEvent("keydown", { key }));
  });
  await expect(place).toHaveText(/^4 of/);
});

test("a team with one criterion reaches Ready by following the list", async ({ app, page }) => {
  await app.paste("190 of 200");
  await app.go("review");
  const reasons = page.locator(".reasons li");
  await app.fromMenu("Add a criterion", "Pass rate");
  for (const label of ["Owner", "Intended use", "Cost of a wrong output"]) await app.type(label, "Support");
  await expect(reasons).toHaveCount(1);
  await reasons.getByRole("link").click();
  const unanswered = page.locator("select", { has: page.locator("option:checked", { hasText: "Unanswered" }) });
  await expect(unanswered.first()).toBeInViewport();
  while (await unanswered.count()) {
    await unanswered.first().selectOption("In place");
    await app.settled();
  }
  await expect(reasons).toHaveCount(0);
  await expect(app.answer).toContainText("is ready to launch");
});
