// Puts dist/ together from index.html, www/, docs/methods.md and the compiled wasm in the folder given.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { transformSync } from "esbuild";
import { marked } from "marked";

/** @type {(path: string) => string} */
const read = (path) => readFileSync(path, "utf8");
/** @type {(content: string | Buffer, encoding: "base64" | "hex") => string} */
const sha256 = (content, encoding) => createHash("sha256").update(content).digest(encoding);
/** A changed file gets a new address, so that a cached script never meets a newer module.
 * @type {(name: string, content: string | Buffer) => string} */
const versioned = (name, content) => `${name}?v=${sha256(content, "hex").slice(0, 10)}`;

/** @type {(source: string, loader: "css" | "js") => string} */
const minified = (source, loader) => transformSync(source, { loader, minify: true, legalComments: "inline" }).code;

const built = process.argv[2];
const wasm = readFileSync(`${built}/passband_bg.wasm`);
const glue = read(`${built}/passband.js`);
const sheets = readdirSync("www/styles").sort();
const styles = minified(sheets.map((name) => read(`www/styles/${name}`)).join("\n"), "css");
const icon = `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(read("www/icon.svg"))}">`;
const methods = marked
  .parse(read("docs/methods.md").replace(/^# .*\n/, ""), { async: false })
  .replaceAll("<pre>", '<pre tabindex="0">')
  .replaceAll("<table>", '<div class="scroller" tabindex="0" role="group" aria-label="Table"><table>')
  .replaceAll("</table>", "</table></div>");

const bindings = new Function(`${glue}; return wasm_bindgen;`)();
bindings.initSync({ module: wasm });
/** @type {string} */
const firstScreen = bindings.first_screen();

/** @type {(wasmBytes: string) => string} */
const source = (wasmBytes) => `(() => {
"use strict";
function glue() {
${glue}
return wasm_bindgen;
}
const wasmBytes = ${wasmBytes};
${read("www/host.js")}
${read("www/boot.js")}
})();
`;
/** @type {(wasmBytes: string) => string} */
const script = (wasmBytes) => minified(source(wasmBytes), "js");

/** @type {(scripts: string, connections: string, head: string, body: string) => string} */
function page(scripts, connections, head, body) {
  const policy = [
    "default-src 'none'",
    `script-src ${scripts} 'wasm-unsafe-eval'`,
    `connect-src ${connections}`,
    "worker-src blob:",
    `style-src 'sha256-${sha256(styles, "base64")}'`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return read("index.html")
    .replace(
      /<!-- head:.*-->/,
      () => `<meta http-equiv="Content-Security-Policy" content="${policy}">\n${icon}\n${head}`,
    )
    .replace(/<!-- example:.*-->/, () => firstScreen)
    .replace(/<!-- body:.*-->/, () => `<template id="methods-page">${methods}</template>\n${body}`);
}

const style = `<style>${styles}</style>`;
const served = script(`() => fetchedWithProgress("${versioned("passband.wasm", wasm)}", ${wasm.length})`);
const inline = script(`async () => {
  const text = atob(document.getElementById("wasm").textContent);
  const packed = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}`);
// No host compresses a file that is opened from disk.
const wasmElement = `<script id="wasm" type="application/octet-stream">${gzipSync(wasm).toString("base64")}</script>`;
const site = {
  "index.html": page("'self'", "'self'", style, `<script src="${versioned("passband.js", served)}"></script>`),
  "passband.js": served,
  "passband.wasm": wasm,
};

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
for (const [name, content] of Object.entries(site)) writeFileSync(`dist/${name}`, content);
writeFileSync(
  "dist/passband.html",
  page(`'sha256-${sha256(inline, "base64")}'`, "'none'", style, `${wasmElement}\n<script>${inline}</script>`),
);

const gzipped = Object.values(site).reduce((sum, content) => sum + gzipSync(content).length, 0);
console.log(`dist/ is ${Math.round(gzipped / 1000)} kB gzipped.`);
