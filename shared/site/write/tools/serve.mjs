// ./run site --serve: node serve.mjs FOLDER [PORT] serves a site to this machine alone.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png", ".json": "application/json" };
const [folder, port = "8000"] = process.argv.slice(2);

const server = createServer(async (request, response) => {
  try {
    const path = normalize(decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname)).replace(/\/$/, "/index.html");
    const contents = await readFile(join(folder, path));
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "text/plain", "Cache-Control": "no-cache" }).end(contents);
  } catch {
    response.writeHead(404).end("There is no such file in the site.\n");
  }
});

// A browser keeps work by address, so another port would seem to have lost it.
server.on("error", (error) => {
  console.error(`Cannot serve on port ${port}: ${error.message}. Give another with --port.`);
  process.exitCode = 1;
});
server.listen(Number(port), "127.0.0.1", () => {
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Serving the site at http://localhost:${address.port}/ until you press Ctrl-C.`);
});
