// Playwright drives only its own build of Firefox, so the installed one is driven over WebDriver BiDi.
import { writeFileSync } from "node:fs";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "../../scripts/browsers.js";
import { expect, FMEA, largeFile, RESULTS, test } from "./support.js";

test("the main job in Firefox", async ({ address }, info) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefoxPath(), timeout: 90_000 });
  try {
    const page = await browser.newPage();
    const answer = () =>
      page.evaluate(() => document.querySelector("main[aria-busy=false] .answer")?.textContent ?? "").catch(() => "");
    const files = Object.entries({ "results.csv": RESULTS, "fmea.csv": FMEA }).map(([name, text]) => {
      writeFileSync(info.outputPath(name), text);
      return info.outputPath(name);
    });
    await page.goto(address);
    await (await page.waitForSelector("input[type=file]", { timeout: 60_000 })).uploadFile(...files);
    await expect.poll(answer).toContain("new, the highest-scoring of 2 systems, passes 81.3% of trials in normal use");
    expect(await page.$$eval(".plot .point", (points) => points.length)).toBeGreaterThan(3);
    await expect.poll(() => page.$eval("#storage", (status) => status.textContent)).toBe("Saved in this browser.");
    await page.click('nav a[href="#risks"]');
    await page.reload();
    await expect.poll(answer, { timeout: 60_000 }).toContain("Fix Wrong date first");
    const { systems } = await page.evaluate(
      (text) => window.passband.analyze([new File([text], "a.csv")]),
      largeFile(),
    );
    expect([systems[0].passes, systems[0].trials]).toEqual([187_500, 250_000]);
  } finally {
    await browser.close();
  }
});
