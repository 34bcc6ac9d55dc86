// The graphs in the menu, as scene.c writes them into the page.
import { rows } from "./arrays";
import { type Graph, makeGraph, newNode } from "./graph";
import { LINK, LINK_FLOW, NODE_FLOW, STANDING } from "./results";

export interface PackedGraph {
  names: string[];
  links: number[];
  teleport?: number[];
  dangling?: number[];
}

interface PackedScene extends PackedGraph {
  title: string;
  summary: string;
  alpha: number;
  whole?: { nodes: number } & Record<"standings" | "nodeFlows" | "linkFlows", number[]>;
}

export interface Scene {
  title: string;
  summary: string;
  alpha: number;
  graph: Graph;
}

export function packGraph({ nodes, links }: Graph): PackedGraph {
  const vector = (field: "teleport" | "dangling") =>
    nodes.some((node) => node[field]) ? nodes.map((node) => node[field] ?? 0) : undefined;
  return {
    names: nodes.map((node) => node.name),
    links: links.flatMap((link) => LINK.map((field) => link[field])),
    teleport: vector("teleport"),
    dangling: vector("dangling"),
  };
}

export function unpackGraph({ names, links, teleport, dangling }: PackedGraph): Graph {
  return makeGraph(
    names.map((name, i) => ({
      ...newNode(name),
      teleport: teleport?.[i],
      dangling: dangling?.[i],
    })),
    rows(links, LINK),
  );
}

function graphOf(scene: PackedScene): Graph {
  const { whole } = scene;
  if (!whole) return unpackGraph(scene);
  return {
    nodes: scene.names.map(newNode),
    links: rows(scene.links, LINK),
    whole: {
      nodes: whole.nodes,
      standings: rows(whole.standings, STANDING),
      flows: { nodes: rows(whole.nodeFlows, NODE_FLOW), links: rows(whole.linkFlows, LINK_FLOW) },
    },
  };
}

export function readScenes(json: string): Scene[] {
  return (JSON.parse(json) as PackedScene[]).map((scene) => {
    const { title, summary, alpha } = scene;
    return { title, summary, alpha, graph: graphOf(scene) };
  });
}
