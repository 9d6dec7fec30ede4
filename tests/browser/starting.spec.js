import { expect, expectNoViolation, Passband, test } from "./support.js";

const RESULTS = "task,passed\na,1\nb,0\nc,1\nd,1\n";

for (const [way, type] of [
  ["pasted", "paste"],
  ["dropped", "drop"],
])
  test(`results that are ${way} while the module loads are read once it has`, async ({ page, address }) => {
    const arrive = await withoutTheModule(page);
    await page.goto(address);
    await expect(page.getByText("Paste your AI evaluation results")).toBeVisible();
    await expect(page.getByRole("progressbar", { name: "Loading Passband" })).toBeVisible();
    await expectNoViolation(page, "loading");
    await page.evaluate(
      ([type, text]) => {
        const data = new DataTransfer();
        if (type === "paste") data.setData("text/plain", text);
        else data.items.add(new File([text], "early.csv"));
        const fields = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
        document.body.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, fields));
      },
      [type, RESULTS],
    );
    await expect(page.getByRole("status")).toContainText("Your results are kept");
    await expect(page.locator(".answer")).toBeHidden();
    arrive();
    const app = await new Passband(page, address).settled();
    await expect(app.main).toContainText("75.0%");
    await app.reload();
    await expect(app.main).toContainText("75.0%");
  });

/** Holds the module back until the function that this gives is called. */
async function withoutTheModule(page) {
  let arrive;
  const arrived = new Promise((resolve) => {
    arrive = resolve;
  });
  await page.route("**/passband.wasm*", (route) => arrived.then(() => route.continue()));
  return arrive;
}

for (const width of [1280, 390])
  test(`a first visit shows the example before the module has come, at ${width} px`, async ({ page, address }) => {
    await page.setViewportSize({ width, height: 720 });
    const arrive = await withoutTheModule(page);
    await page.goto(address);
    await expect(page.locator(".plot svg:visible")).toHaveCount(1);
    await expectNoViolation(page, "the example, while loading");
    const words = () => page.locator(".view h1, .view > .note, .view > .answer").allTextContents();
    const before = await words();
    expect(before.join()).toContain("Example. Invented data");
    arrive();
    await new Passband(page, address).settled();
    expect(await words()).toEqual(expect.arrayContaining(before));
  });

test("the example is not shown ahead of someone's own work, or of another view", async ({ app, context }) => {
  const loading = async (fragment) => {
    const tab = await context.newPage();
    await withoutTheModule(tab);
    await tab.goto(app.address + fragment);
    await expect(tab.getByRole("status")).toContainText("You can paste");
    // Long enough for the browser's store to answer.
    await tab.waitForTimeout(300);
    return tab.locator(".answer");
  };
  await expect(await loading("")).toBeVisible();
  await expect(await loading("#plan")).toBeHidden();
  await app.paste(RESULTS);
  await app.saved();
  await expect(await loading("")).toBeHidden();
});
