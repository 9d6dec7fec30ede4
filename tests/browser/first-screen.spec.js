import { expect, scenario, test } from "./support.js";

test("at 1280 × 720 a newcomer sees the purpose, a place for a file, one answer and a whole chart", async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await expect(app.main).toContainText("Example. Invented data");
  const purpose = page.getByText("see whether you can rely on them");
  for (const part of [purpose, page.getByLabel("Paste results"), app.answer, page.locator(".plot svg").first()])
    await expect(part).toBeInViewport({ ratio: 1 });
  const controls = await page.locator("a, button, input, select, textarea, summary").evaluateAll((all) =>
    all
      .filter((control) => {
        const { top, width, bottom } = control.getBoundingClientRect();
        return control.checkVisibility() && width > 1 && bottom > 0 && top < innerHeight && !control.closest("nav");
      })
      .map((control) => control.ariaLabel ?? control.textContent),
  );
  expect(controls.length, controls.join(" | ")).toBeLessThanOrEqual(10);
});

test("a leaderboard gets no verdict until a target is typed", async ({ app, page }) => {
  await app.paste(scenario("five-models.csv"));
  await app.go("results");
  await expect(app.field("Target")).toHaveValue("");
  await expect(app.main).not.toContainText(/Misses|Meets|80% target/);
  await app.type("Target", "99");
  await expect(app.answer).toContainText("misses the 99% target");
  await app.type("Target", "");
  await page.keyboard.press("Tab");
  await expect(app.main).not.toContainText(/Misses|Meets/);
});

/** The labels of every chart that leave their picture, or lie on another label. */
const clashes = (page) =>
  page.locator(".plot svg").evaluateAll((charts) =>
    charts.flatMap((chart) => {
      const frame = chart.getBoundingClientRect();
      const labels = [...chart.querySelectorAll("text")]
        .filter((text) => !text.closest(".tip") && text.textContent.trim())
        .map((text) => ({ words: text.textContent, box: text.getBoundingClientRect() }));
      const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
      return labels.flatMap(({ words, box }, index) => [
        ...(box.left < frame.left - 1 || box.right > frame.right + 1 || box.bottom > frame.bottom + 1
          ? [`cut: ${words}`]
          : []),
        ...labels
          .slice(index + 1)
          .filter((other) => shared(box, other.box, "left", "right") > 1 && shared(box, other.box, "top", "bottom") > 4)
          .map((other) => `${words} lies on ${other.words}`),
      ]);
    }),
  );

for (const width of [1280, 390])
  test(`no label overlaps or is cut off with 30 systems of long names, at ${width} px`, async ({ app, page }) => {
    await page.setViewportSize({ width, height: 800 });
    const rows = Array.from({ length: 30 * 120 }, (_, row) => {
      const [system, task] = [Math.floor(row / 120), (row % 120) >> 1];
      const passed = Number((task * 7 + system * 3 + (row % 2) * 5) % 60 > system / 3);
      const topic = `Questions about WAREHOUSE returns and exchanges ${task % 4}`;
      return `research-lab/Mixture-Of-Experts-235B-instruct-quantised-${system}x,t${task},${row % 2},${topic},${passed},${0.01 + system / 900}`;
    });
    await app.paste(`system,task,trial,condition,passed,cost\n${rows.join("\n")}\n`);
    await app.field("Target").fill("90");
    for (const view of ["results", "compare", "spread"]) {
      await app.go(view);
      await expect(page.locator(".plot svg").first()).toBeVisible();
      expect(await clashes(page), view).toEqual([]);
    }
  });
