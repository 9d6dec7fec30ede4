// One Chromium, with the built page and its peers served to it.
import { mkdirSync, writeFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { build } from "esbuild";
import { chromiumOptions } from "../scripts/browsers.js";
import { serve } from "../scripts/serve.js";

/** @typedef {import("@playwright/test").Page} Page */

mkdirSync("bench/data", { recursive: true });
await build({ entryPoints: ["bench/peers.js"], bundle: true, format: "esm", outdir: "bench/data", logLevel: "error" });
writeFileSync("bench/data/index.html", '<script type="module" src="peers.js"></script>');
const server = await serve(
  { "/peers/": "bench/data", "/duckdb/": "bench/node_modules/@duckdb/duckdb-wasm/dist", "/": "dist" },
  0,
);
export const browser = await chromium.launch(chromiumOptions());

/** A fresh page, ready, with `path` in a file input of its own.
 * @type {(address: string, path: string) => Promise<Page>} */
export async function open(address, path) {
  const page = await browser.newPage();
  // Lets the worker's wasm memory be read: it only grows, so its size is its peak.
  await page.route("**/passband.js*", async (route) => {
    const body = await (await route.fetch()).text();
    await route.fulfill({
      contentType: "text/javascript",
      body: body.replace(/\w+\.initSync\(/, "self.wasm = $&"),
    });
  });
  await page.goto(server.address + address);
  await page.waitForFunction(() => window.peers || document.querySelector("main[aria-busy=false]"));
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement("input"), { type: "file", id: "bench" })),
  );
  await page.setInputFiles("#bench", path);
  return page;
}

export async function close() {
  await browser.close();
  server.close();
}
