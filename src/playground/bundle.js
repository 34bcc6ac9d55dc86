// node bundle.js MODULE.wasm PAGE.c: makes one page of page/ and the module, as page.h declares it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const [module, output] = process.argv.slice(2);
const root = fileURLToPath(new URL("../..", import.meta.url));
const page = join(root, "src/playground/page");

function bundle(entry) {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: root,
    entryPoints: [join(page, entry)],
    alias: { "module.wasm": resolve(module) },
    loader: { ".wasm": "binary" },
    target: "es2022",
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
  });
  return { text: outputFiles[0].text, inputs: Object.values(metafile.outputs)[0].inputs };
}

/** The licences of the bundled packages, which ask to travel with their code. */
function licences(inputs) {
  const folders = Object.keys(inputs).map((path) => /^(.*node_modules\/)([^/]+)/.exec(path));
  const packages = new Map(folders.filter(Boolean).map(([folder, , name]) => [name, folder]));
  return [...packages].map(([name, folder]) => {
    const file = readdirSync(join(root, folder)).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name}\n\n${readFileSync(join(root, folder, file), "utf8")}`;
  });
}

const script = bundle("main.tsx");
const parts = {
  style: `<style>${bundle("style.css").text}</style>`,
  script: `<script>${script.text}</script>`,
  licences: `<!--\n${licences(script.inputs).join("\n")}-->`,
};
const [head, tail] = readFileSync(join(page, "index.html"), "utf8")
  .split("<!--scenes-->")
  .map((half) => half.replace(/<!--(\w+)-->/g, (_, name) => parts[name]));

const array = (name, text) => `const unsigned char ${name}[] = {${Buffer.from(text).join()},0};\n`;
writeFileSync(
  output,
  '#include "playground/page.h"\n' +
    array("perron_page_head", head) +
    array("perron_page_tail", tail),
);
