// Edge lists, as people paste them and as the page exports them.
import { dsvFormat } from "d3-dsv";
import { at } from "./arrays";
import { type Graph, makeGraph, newNode } from "./graph";
import { LINK, type Link } from "./results";

const MAX_CHARACTERS = 4 << 20;
const HEADER = /^(source|from|src) (target|to|dst|destination)\b/i;
const ARROW = /\s*(?:->|→)\s*/;

/** The first line with a link decides what separates the names. */
function splitter(lines: string[]): (line: string) => string[] {
  const sample = lines.find((line) => /[\s,;→]|->/.test(line)) ?? "";
  const bare = sample.replace(/"[^"]*"/g, "");
  if (ARROW.test(bare)) return (line) => line.split(ARROW);
  const separator = ["\t", ";", ","].find((mark) => bare.includes(mark)) ?? " ";
  const format = dsvFormat(separator);
  return (line) => {
    const fields = (format.parseRows(line)[0] ?? []).map((field) => field.trim());
    return separator === " " ? fields.filter(Boolean) : fields;
  };
}

/** Lines `source target [weight]`, or one name for a node alone. Repeats merge, or add if there are
 * weights, as in perron rank. */
export function readEdgeList(text: string): Graph {
  if (text.length > MAX_CHARACTERS) throw new Error("That is too long. Give it to perron view.");
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim().replace(/^[#%].*/, ""));
  const split = splitter(lines);
  const first = lines.findIndex(Boolean);
  const nodes = new Map<string, number>();
  const links = new Map<string, Link>();
  const node = (name: string) => nodes.get(name) ?? nodes.set(name, nodes.size).size - 1;
  const weights = new Set<string>();
  lines.forEach((line, k) => {
    const fields = split(line);
    const [from, to, weight] = fields;
    if (!line || (k === first && HEADER.test(fields.join(" ")))) return;
    if (!from || fields.length > 3) {
      throw new Error(`Line ${k + 1} should be a source, a target and perhaps a weight.`);
    }
    if (weight && !(Number(weight) >= 0 && Number(weight) < Infinity)) {
      throw new Error(`Line ${k + 1} has the weight “${weight}”, which is not a number from 0 up.`);
    }
    if (!to && !line.startsWith('"') && /[\s,;]/.test(from)) {
      throw new Error(
        `Line ${k + 1} is not separated as the others are. If it is one name, quote it.`,
      );
    }
    const source = node(from);
    if (!to || (to === from && weight === "0")) return;
    const key = `${source} ${node(to)}`;
    const total = (links.get(key)?.weight ?? 0) + (weight ? Number(weight) : 1);
    links.set(key, { source, target: node(to), weight: total });
    if (weight) weights.add(weight);
  });
  return makeGraph(
    [...nodes.keys()].map(newNode),
    [...links.values()].map((link) => (weights.size ? link : { ...link, weight: 1 })),
  );
}

/** perron's edge lists have no line for a node alone, so one gets a link to itself of weight 0. */
export function writeEdgeList({ nodes, links }: Graph): string {
  const name = (i: number) => {
    const text = at(nodes, i).name;
    return /^[\p{L}\p{N}_./:-]+$/u.test(text) ? text : `"${text.replaceAll('"', '""')}"`;
  };
  const linked = new Set(links.flatMap((link) => [link.source, link.target]));
  const all = nodes
    .flatMap((_, i) => (linked.has(i) ? [] : { source: i, target: i, weight: 0 }))
    .concat(links)
    .sort((a, b) => a.source - b.source);
  const columns = all.some((link) => link.weight !== 1) ? 3 : 2;
  return [LINK, ...all.map((link) => [name(link.source), name(link.target), link.weight])]
    .map((fields) => fields.slice(0, columns).join() + "\n")
    .join("");
}
