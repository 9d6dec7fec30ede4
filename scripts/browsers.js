// Finds the installed browsers, for tests and benchmarks.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** @type {(setting: string, names: string[]) => string} */
function find(setting, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found =
    process.env[setting] || names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`No ${names[0]} is on PATH. Install it, or set ${setting} to its program.`);
  return found;
}

/** @type {() => {executablePath: string, args: string[]}} */
export const chromiumOptions = () => ({
  executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});

/** @type {() => string} */
export const firefoxPath = () => find("FIREFOX", ["firefox-esr", "firefox"]);
