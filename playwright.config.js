import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./scripts/browsers.js";

const PORT = 8391;
const SITE = `http://127.0.0.1:${PORT}/some/path/`;

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: "list",
  use: { launchOptions: chromiumOptions(), viewport: { width: 1360, height: 800 }, actionTimeout: 15_000 },
  webServer: { command: `node scripts/serve.js ${PORT} /some/path/`, url: SITE },
  projects: [
    { name: "served", use: { baseURL: SITE } },
    { name: "file", testMatch: ["main-job.spec.js", "firefox.spec.js", "single-file.spec.js"] },
  ],
});
