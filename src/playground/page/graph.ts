// The graph on screen. An edit makes a new graph that shares the old one's nodes, so that they keep
// their places through undo.
import { at } from "./arrays";
import type { Flows, Link, Standing } from "./results";

// As in <perron/view.h>.
export const MAX_NODES = 1000;
export const MAX_LINKS = 20000;

export interface Node {
  readonly name: string;
  /** Weights in v and u. If no node has one, v is uniform, and u is v. */
  readonly teleport?: number;
  readonly dangling?: number;
  /** Its place, which is NaN until it is laid out. */
  x: number;
  y: number;
}

/** The figures of a graph that is too big for the page, for the nodes that are on it. */
export interface Whole {
  nodes: number;
  standings: Standing[];
  flows: Flows;
}

export interface Graph {
  readonly nodes: readonly Node[];
  /** Distinct, and by target and then source, as the core keeps them. */
  readonly links: readonly Link[];
  readonly whole?: Whole;
}

/** Whether there is room for every name, score and arrow. */
export function isSmall(graph: Graph): boolean {
  return graph.nodes.length <= 30 && graph.links.length <= 150;
}

export function newNode(name: string): Node {
  return { name, x: NaN, y: NaN };
}

/** Throws if the graph is empty or too big, or if a link is bad or repeated. */
export function makeGraph(nodes: readonly Node[], links: readonly Link[]): Graph {
  if (nodes.length === 0) throw new Error("A graph needs at least one node.");
  if (nodes.length > MAX_NODES || links.length > MAX_LINKS) {
    throw new Error(
      `The page holds up to ${MAX_NODES} nodes and ${MAX_LINKS} links. ` +
        "Give a larger graph to perron view.",
    );
  }
  const order = (a: Link, b: Link) => a.target - b.target || a.source - b.source;
  const sorted = [...links].sort(order);
  sorted.forEach((link, k) => {
    const joins = nodes[link.source] && nodes[link.target];
    const repeats = k > 0 && order(at(sorted, k - 1), link) === 0;
    if (!joins || repeats || !(link.weight >= 0 && link.weight < Infinity)) {
      throw new Error("A link is not valid.");
    }
  });
  return { nodes, links: sorted };
}

export function findLink(graph: Graph, source: number, target: number): Link | undefined {
  return graph.links.find((link) => link.source === source && link.target === target);
}

export function toggleLink(graph: Graph, source: number, target: number): Graph {
  const old = findLink(graph, source, target);
  const others = graph.links.filter((link) => link !== old);
  return makeGraph(graph.nodes, old ? others : [...others, { source, target, weight: 1 }]);
}

/** The next letter or number, to suit the names that there are. */
function freshName(graph: Graph): string {
  const taken = new Set(graph.nodes.map((node) => node.name));
  const letter =
    taken.has("A") && Array.from("BCDEFGHIJKLMNOPQRSTUVWXYZ").find((c) => !taken.has(c));
  if (letter) return letter;
  let number = taken.size + 1;
  while (taken.has(String(number))) number++;
  return String(number);
}

export function addNode(graph: Graph, place = { x: NaN, y: NaN }): Graph {
  return makeGraph([...graph.nodes, { name: freshName(graph), ...place }], graph.links);
}

export function removeNode(graph: Graph, node: number): Graph {
  const shift = (i: number) => (i > node ? i - 1 : i);
  return makeGraph(
    graph.nodes.filter((_, i) => i !== node),
    graph.links
      .filter((link) => link.source !== node && link.target !== node)
      .map((link) => ({ ...link, source: shift(link.source), target: shift(link.target) })),
  );
}
