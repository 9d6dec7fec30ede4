// Serves a folder on loopback: node scripts/serve.js [PORT] [PREFIX]
import { createReadStream, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";
import { createGzip } from "node:zlib";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

/**
 * @param {Record<string, string>} folders by the URL path that each is served under; paths end in a slash
 * @param {number} port 0 for any free one
 * @param {{gzip?: boolean}} options whether to compress, as a static host does
 * @returns {Promise<{address: string, close: () => void}>}
 */
export function serve(folders, port, { gzip = false } = {}) {
  const server = createServer((request, response) => {
    const path = (request.url ?? "/").split("?")[0].replace(/\/$/, "/index.html");
    const prefix = Object.keys(folders).find((prefix) => path.startsWith(prefix));
    const file = prefix && join(folders[prefix], normalize(`/${path.slice(prefix.length)}`));
    if (!file || !statSync(file, { throwIfNoEntry: false })?.isFile()) return response.writeHead(404).end("Not found");
    response.writeHead(200, {
      "content-type": TYPES[extname(file)] ?? "application/octet-stream",
      "cache-control": "no-cache",
      "content-encoding": gzip ? "gzip" : "identity",
    });
    const content = createReadStream(file);
    (gzip ? content.pipe(createGzip()) : content).pipe(response);
  });
  return new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, "127.0.0.1", () => {
      const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ address: `http://127.0.0.1:${bound.port}`, close: () => server.close().closeAllConnections() });
    });
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [port = "8080", prefix = "/"] = process.argv.slice(2);
  const { address } = await serve({ [prefix]: "dist" }, Number(port));
  console.log(`Passband is at ${address}${prefix}`);
}
