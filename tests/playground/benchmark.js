// node tests/playground/benchmark.js [GRAPH]: the page's size, how soon it is ready, and its frame
// rate while the damping slider moves in every frame. Times are medians.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { launch, settled, view } from "./browser.js";

const RUNS = 5;
const graph = process.argv[2] ?? "example:six-node";
const url = view([graph.startsWith("example:") ? graph : resolve(graph)]);

/** Notes when the first frame is drawn, and when the layout is at rest. */
function watch() {
  window.times = {};
  new MutationObserver(([{ target }]) => {
    window.times.ready ??= performance.now();
    if (target.ariaBusy === "false") window.times.settled ??= performance.now();
  }).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
}

async function dragSlider(slider) {
  const began = performance.now();
  for (let step = 1; step <= 100; step++) {
    slider.value = step / 100;
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
  return 100_000 / (performance.now() - began);
}

const browser = await launch();
const runs = [];
while (runs.length < RUNS) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
  await page.addInitScript(watch);
  await page.goto(url);
  await settled(page);
  const run = await page.evaluate(() => window.times);
  for (const tab of ["Formula", "Race"]) {
    await page.getByRole("tab", { name: tab }).click();
    run[tab] = await page.getByRole("slider", { name: "Damping" }).evaluate(dragSlider);
  }
  runs.push(run);
  await page.close();
}
await browser.close();

const median = (key) => runs.map((run) => Math.round(run[key])).sort((a, b) => a - b)[RUNS >> 1];
console.log(
  `${graph}: ${Math.round(statSync(new URL(url)).size / 1000)} kB, ready in ${median("ready")} ms, ` +
    `at rest in ${median("settled")} ms, ${median("Formula")} frames a second ` +
    `(${median("Race")} with the race open)`,
);
