// Where the tests find the built site and the native programs.
import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const SOURCE = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = resolve(process.env.SNAKE_SITE_DIR ?? join(SOURCE, "build/site"));

export function filesUnder(folder) {
  return readdirSync(folder)
    .map((name) => join(folder, name))
    .flatMap((path) => (statSync(path).isDirectory() ? filesUnder(path) : [path]));
}

/** Runs a program of build/bin, and returns its status, stdout and stderr. */
export function native(program, words, folder = SOURCE) {
  return spawnSync(join(SOURCE, "build/bin", program), words, { cwd: folder, encoding: "utf8" });
}
