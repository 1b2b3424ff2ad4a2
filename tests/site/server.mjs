// Serves the built site on this machine, under the strictest policy that docs/site.md promises.
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { SITE } from "./site.mjs";

const POLICY = "default-src 'self' 'wasm-unsafe-eval'";
const TYPES = {
  ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".mjs": "text/javascript",
  ".svg": "image/svg+xml", ".wasm": "application/wasm",
};

/** Returns the site's address and a function that stops the server. `pages` are served beside it, with no policy. */
export async function serveSite(pages = {}) {
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://127.0.0.1").pathname);
    if (path in pages) return response.writeHead(200, { "content-type": "text/html" }).end(pages[path]);
    const file = join(SITE, path.replace(/^\/site\//, ""));
    if (!path.startsWith("/site/") || !statSync(file, { throwIfNoEntry: false })?.isFile()) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream", "content-security-policy": POLICY });
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { address: `http://127.0.0.1:${server.address().port}/site/`, close: () => server.close() };
}
