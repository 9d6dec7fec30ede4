import { expect, expectNoViolation, Passband, test } from "./support.js";

const RESULTS = "task,passed\na,1\nb,0\nc,1\nd,1\n";

for (const [way, type] of [
  ["pasted", "paste"],
  ["dropped", "drop"],
])
  test(`results that are ${way} while the module loads are read once it has`, async ({ page, address }) => {
    let arrive;
    const arrived = new Promise((resolve) => {
      arrive = resolve;
    });
    await page.route("**/passband.wasm*", (route) => arrived.then(() => route.continue()));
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
    arrive();
    const app = await new Passband(page, address).settled();
    await expect(app.main).toContainText("75.0%");
    await app.reload();
    await expect(app.main).toContainText("75.0%");
  });
