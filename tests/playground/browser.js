// What the browser tests and the benchmark share: running perron, and opening its pages.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const PERRON = resolve(process.env.PERRON ?? "build/perron");
export const DATA = resolve(process.env.PERRON_DATA ?? "../shared/data");
export const folder = mkdtempSync(join(tmpdir(), "perron-test-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function perron(words, input = "") {
  return execFileSync(PERRON, words.map(String), { cwd: folder, input, stdio: "pipe" }).toString();
}

let pages = 0;

/** The file: URL of the page that `perron view WORDS` writes. */
export function view(words = [], input = "") {
  const path = join(folder, `${++pages}.html`);
  perron(["view", ...words, "-o", path], input);
  return pathToFileURL(path).href;
}

/** Starts $CHROMIUM, or the chromium on the PATH. */
export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((bin) => join(bin, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("there is no chromium: install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Waits until the graph is laid out and drawn. */
export async function settled(page) {
  await page.locator("canvas[aria-busy=false]").waitFor();
}
