// The page in Chromium, used as a person would use it, against the command line's numbers.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { DATA, launch, perron, settled, view } from "./browser.js";

const EXAMPLES = view();
const HARVARD = join(DATA, "harvard500.mat");
let browser;

/** A test on a fresh page, which must raise no error and ask for nothing beyond its own file. */
function onPage(name, url, use, { skip = false, ...options } = {}) {
  it(name, { skip }, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, ...options });
    const troubles = [];
    const address = url();
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    page.on("request", (r) => address.startsWith(r.url().split("#")[0]) || troubles.push(r.url()));
    await page.goto(address);
    await use(page);
    await page.close();
    assert.deepEqual(troubles, []);
  });
}

const example = (fragment) => () => `${EXAMPLES}#${fragment}`;
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const slide = (page, name, value) => page.getByRole("slider", { name }).fill(String(value));
const drawn = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(done)));
const pixels = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());

/** The text of each cell of these rows. */
function cells(page, selector) {
  return page.$$eval(selector, (rows) =>
    rows.map((row) => [...row.cells].map((c) => c.textContent)),
  );
}

/** Checks the table of scores against `perron rank WORDS`. Its titles hold all the digits. */
async function agrees(page, words, input) {
  await drawn(page);
  const rows = await page.$$eval(".scores tbody tr", (all) =>
    all.map(({ cells: [rank, name, score] }) => ({
      rank: Number(rank.textContent),
      node: name.firstChild.title,
      score: Number(score.title),
      shown: Number(score.textContent),
    })),
  );
  const { ranks } = JSON.parse(perron(["rank", ...words, "--all", "--format", "json"], input));
  assert.ok(rows.length >= Math.min(ranks.length, 30));
  rows.forEach((row, k) => {
    const expected = ranks.find(({ node }) => node === row.node);
    assert.ok(Math.abs(row.score - expected.score) < 2e-10, `${row.node}: ${row.score}`);
    assert.ok(Math.abs(row.shown - expected.score) < 6e-7);
    if (k < 10) assert.equal(row.rank, expected.rank);
  });
}

async function save(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path());
}

async function paste(page, text) {
  await press(page, "Paste links");
  await page.getByLabel("Edge list").fill(text);
  await press(page, "Use this graph");
}

describe("the playground", () => {
  before(async () => (browser = await launch()));
  after(() => browser.close());

  onPage("ranks each example, and follows the sliders", example(""), async (page) => {
    await agrees(page, ["example:six-node"]);
    for (const alpha of [0, 0.5, 0.99, 1]) {
      await slide(page, "Damping", alpha);
      await agrees(page, ["example:six-node", "--alpha", alpha]);
    }
    await slide(page, "Damping", 0.6);
    await slide(page, "Iteration", 3);
    await agrees(page, ["example:six-node", "--alpha", 0.6, "--solver", "power", "--steps", 3]);
    for (const label of await page.locator("option").allTextContents()) {
      await page.locator("select").selectOption({ label });
      await agrees(page, [`example:${label}`]);
    }
  });

  onPage("steps and plays", example("graph=three-node&step=0"), async (page) => {
    await press(page, "Step");
    assert.deepEqual(await cells(page, ".scores tbody tr"), [
      ["1", "3", "0.475000", "0.397400", "1"],
      ["2", "1", "0.333333", "0.387790", "2"],
      ["3", "2", "0.191667", "0.214811", "2"],
    ]);
    await press(page, "Play");
    await page.getByText("Scores after 3 iterations").waitFor();
  });

  const inLine = "graph=three-node&places=-100_0_0_0_100_0";
  onPage("edits by mouse, undoes and shares", example(inLine), async (page) => {
    await settled(page);
    const box = await page.locator("canvas").boundingBox();
    const click = (node) =>
      page.mouse.click(box.x + box.width / 2 + 150 * (node - 2), box.y + box.height / 2);
    await click(2);
    await click(1);
    await agrees(page, ["-"], "1 2\n1 3\n2 3\n3 1\n2 1\n");
    await click(3);
    await click(1);
    await agrees(page, ["-"], "1 2\n1 3\n2 3\n2 1\n");
    await press(page, "Undo");
    await slide(page, "Damping", 0.7);
    await press(page, "Share");
    await page.reload();
    await page.locator("table").waitFor();
    await agrees(page, ["-", "--alpha", 0.7], "1 2\n1 3\n2 3\n3 1\n2 1\n");
  });

  onPage("drags a node, pans and zooms", example(inLine), async (page) => {
    await settled(page);
    const box = await page.locator("canvas").boundingBox();
    const move = (right, down) =>
      page.mouse.move(box.x + box.width / 2 + right, box.y + box.height / 2 + down, { steps: 2 });
    const drag = async (from, to) => {
      await move(...from);
      await page.mouse.down();
      await move(...to);
      await page.mouse.up();
      await drawn(page);
    };
    await drag([150, 0], [150, 120]);
    await page.waitForURL(/places=-100_0_0_0_100_80/);
    await drag([0, -150], [0, -200]);
    await press(page, "Zoom in"); // 1.4 times, so node 1 goes from (-150, -50) to here:
    await drawn(page);
    await move(-210 - 60, -70);
    await page.getByRole("status").getByText("1: rank 2").waitFor();
  });

  onPage("edits by keyboard, and saves", example("graph=three-node"), async (page) => {
    await page.locator("canvas").focus();
    const keys = "ArrowRight Enter ArrowLeft Enter n"; // links the best node to the worst
    for (const key of keys.split(" ")) await page.keyboard.press(key, { delay: 20 });
    await agrees(page, ["-"], "1 2 1\n1 3 1\n2 3 1\n3 1 1\n3 2 1\n4 4 0\n");
    await agrees(page, ["-"], await save(page, "Save graph"));
    await page.locator("canvas").focus();
    for (const key of ["Control+z", "ArrowRight", "Delete"])
      await page.keyboard.press(key, { delay: 20 });
    await agrees(page, ["-"], "1 2\n");
    assert.equal((await save(page, "Save picture")).toString("latin1", 1, 4), "PNG");
  });

  onPage("reads pasted links as perron does", example(""), async (page) => {
    for (const text of [
      "# a comment\r\na b\r\nb  c\r\na b\r\na c",
      'source,target,weight\n"x, y",z,2\nz,"x, y",1\nz,w,1\nz,w,2\n',
      "New York\tBoston\nBoston\tSan Jose\n",
    ]) {
      await paste(page, text);
      await agrees(page, ["-"], text);
      await agrees(page, ["-"], await save(page, "Save graph"));
    }
    await paste(page, "a b\nb c heavy");
    assert.match(await page.getByRole("alert").textContent(), /Line 2 .*heavy/);
    await page.getByLabel("Edge list").fill("a,b\nb c");
    await press(page, "Use this graph");
    await page.getByText("Line 2 is not separated").waitFor();
  });

  onPage("works a node's formula", example("graph=dangling&node=1"), async (page) => {
    await settled(page);
    assert.deepEqual(await cells(page, ".working tr"), [
      ["from A0.85 × 0.184417 × 1", "0.156754"],
      ["dangling nodes0.85 × 0.474412 × 1/3", "+ 0.134417"],
      ["random jumps0.15 × 1/3", "+ 0.050000"],
      ["score of B", "= 0.341171"],
    ]);
  });

  onPage("surfs towards PageRank", example("graph=tiny-web&tab=Surfer"), async (page) => {
    await page.getByText("The surfer starts").waitFor();
    await drawn(page);
    const still = await pixels(page);
    await press(page, "Run");
    await page.getByText("Followed the link").waitFor();
    await drawn(page);
    assert.notEqual(await pixels(page), still);
    await press(page, "Run");
    for (let k = 0; k < 5; k++) await press(page, "10,000 steps");
    const published = { 1: 0.321, 2: 0.1705, 3: 0.1066, 4: 0.1368, 5: 0.0643, 6: 0.2007 };
    const rows = await cells(page, ".bars tbody tr");
    assert.equal(rows.length, 6);
    for (const [name, , visits, limit] of rows) {
      assert.ok(Math.abs(visits - published[name]) < 0.01, `${name}: ${visits}`);
      assert.equal(Number(limit), published[name]);
    }
  });

  onPage("shows paths, matrices and the race", example("graph=three-node&node=0"), async (page) => {
    const open = (name) => page.getByRole("tab", { name }).click();
    await open("Paths");
    assert.deepEqual(await cells(page, ".lesson tbody tr"), [
      ["1 → 2", "0.425000"],
      ["1 → 3", "0.425000"],
    ]);
    await open("Matrices");
    const matrix = async (name) =>
      (await cells(page, `[aria-label=${name}] tbody tr`)).map((row) => row.slice(1).join(" "));
    assert.deepEqual(await matrix("A"), ["0 0 1", "1 0 0", "1 1 0"]);
    assert.deepEqual(await matrix("P"), ["0 0 1", "1/2 0 0", "1/2 1 0"]);
    assert.deepEqual(await matrix("G"), [
      "0.050 0.050 0.900",
      "0.475 0.050 0.050",
      "0.475 0.900 0.050",
    ]);
    await open("Race");
    const [power] = (await page.locator("li.runner-0").textContent()).match(/\d+/);
    const exact = { 1: 686 / 1769, 2: 380 / 1769, 3: 703 / 1769 };
    const error = (steps) =>
      JSON.parse(
        perron(["rank", "example:three-node", "--solver=power", "--steps", steps, "--format=json"]),
      ).ranks.reduce((sum, { node, score }) => sum + Math.abs(score - exact[node]), 0);
    assert.ok(error(power) <= 1e-10 && error(power - 1) > 1e-10);
    assert.equal(await page.locator("polyline").count(), 3);
    await page.goto(example("graph=four-node&node=3&tab=Paths")());
    await page.getByText("Likeliest paths from D").waitFor();
    assert.deepEqual((await cells(page, ".lesson tbody tr")).at(-1), ["D → A → B", "0.180625"]);
  });

  onPage("says when there is no limit", example("graph=link-farm&alpha=1"), async (page) => {
    assert.match(await page.locator(".scores .trouble").textContent(), /closed/);
    for (const tab of await page.getByRole("tab").all()) await tab.click();
  });

  const posed = ["example:tiny-web", "--from", 2, "--dangling", "uniform", "--alpha", 0.9];
  onPage(
    "keeps the problem as posed",
    () => view(posed),
    async (page) => {
      await settled(page);
      await agrees(page, posed);
    },
  );

  onPage(
    "shows the top of a graph",
    () => view(["example:campus", "--top", 40]),
    async (page) => {
      await page.getByText("The top 40 of 500 nodes").waitFor();
      await agrees(page, ["example:campus"]);
      await press(page, "Rank these alone");
      await agrees(page, ["-"], await save(page, "Save graph"));
      await slide(page, "Damping", 0.5);
      await press(page, "Undo");
      await agrees(page, ["example:campus"]);
    },
  );

  onPage(
    "finds a page of harvard500",
    () => view([HARVARD]),
    async (page) => {
      await slide(page, "Damping", 0.95);
      await agrees(page, [HARVARD, "--alpha", 0.95]);
      await page.getByLabel("Find a node").fill("hbs.edu");
      await page.keyboard.press("Enter");
      await page.getByText("21 links in, 18 out").waitFor();
    },
    { skip: !existsSync(HARVARD) },
  );

  const hostile = "</script><b>x</b>\tjavascript:alert(1)\n<img/src=x>\t</script><b>x</b>\n";
  onPage(
    "keeps labels as text",
    () => `${view(["-"], hostile)}#node=0`,
    async (page) => {
      for (const name of ["Surfer", "Paths", "Matrices", "Formula"]) {
        await page.getByRole("tab", { name }).click();
        assert.equal(await page.locator("a, img, .lesson th b, .scores b").count(), 0);
      }
      await agrees(page, ["-"], hostile);
    },
  );

  onPage("survives a damaged link", example("edit=AAAA&alpha=7&node=99"), async (page) => {
    await page.getByText("damaged").waitFor();
    await agrees(page, ["example:six-node"]);
  });

  onPage(
    "fits a phone, in the dark",
    example("graph=campus&node=0&step=2"),
    async (page) => {
      for (const name of ["Surfer", "Paths", "Race", "Formula"]) {
        await page.getByRole("tab", { name }).click();
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      }
      const red = () =>
        page.locator("canvas").evaluate((c) => c.getContext("2d").getImageData(0, 0, 1, 1).data[0]);
      assert.ok((await red()) < 64);
      await press(page, "Light");
      await drawn(page);
      assert.ok((await red()) > 192);
    },
    { viewport: { width: 360, height: 700 }, colorScheme: "dark" },
  );
});
