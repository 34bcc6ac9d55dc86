// The state in the URL's fragment, as in #graph=six-node&alpha=0.5&step=3&node=2. An edited graph
// goes with it, deflated.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { at } from "./arrays";
import { type Graph, isSmall } from "./graph";
import { type PackedGraph, packGraph, type Scene, unpackGraph } from "./scene";
import { CONVERGED, LAST_STEP, open, replaceGraph, type State, TABS } from "./state";

const MAX_GRAPH_BYTES = 4 << 20;

function encode(graph: Graph): string {
  const bytes = deflateSync(strToU8(JSON.stringify(packGraph(graph))));
  return btoa(strFromU8(bytes, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function decode(text: string): Graph {
  if (text.length > MAX_GRAPH_BYTES / 8) throw new Error("it is too long");
  const bytes = strToU8(atob(text.replaceAll("-", "+").replaceAll("_", "/")), true);
  const json = strFromU8(inflateSync(bytes, { out: new Uint8Array(MAX_GRAPH_BYTES) }));
  const packed = JSON.parse(json) as PackedGraph;
  const numbers = [packed.links, packed.teleport ?? [], packed.dangling ?? []].flat();
  const valid =
    packed.names.every((name) => typeof name === "string") &&
    numbers.every((value) => Number.isFinite(value) && value >= 0);
  if (!valid) throw new Error("it is not a graph");
  return unpackGraph(packed);
}

export function writeFragment(state: State): string {
  const { scene, graph, step, selected } = state;
  const fields = new URLSearchParams({ graph: scene.title, alpha: String(state.alpha) });
  if (step !== CONVERGED) fields.set("step", String(step));
  if (selected !== undefined) fields.set("node", String(selected));
  fields.set("tab", state.tab);
  if (isSmall(graph)) {
    fields.set("places", graph.nodes.flatMap(({ x, y }) => [x, y].map(Math.round)).join("_"));
  }
  if (graph !== scene.graph) fields.set("edit", encode(graph));
  return `#${fields.toString()}`;
}

function place(graph: Graph, text: string): void {
  const numbers = text.split("_").map(Number);
  if (numbers.length !== 2 * graph.nodes.length || !numbers.every((v) => Math.abs(v) < 1e5)) return;
  graph.nodes.forEach((node, i) => {
    node.x = at(numbers, 2 * i);
    node.y = at(numbers, 2 * i + 1);
  });
}

/** Fields that are missing or make no sense keep their defaults. */
export function readFragment(fragment: string, scenes: Scene[]): State {
  const fields = new URLSearchParams(fragment.slice(1));
  const scene = scenes.find(({ title }) => title === fields.get("graph")) ?? at(scenes, 0);
  let state = open(
    scene,
    TABS.find((tab) => tab === fields.get("tab")),
  );
  const edit = fields.get("edit");
  if (!edit && (fields.get("graph") ?? scene.title) !== scene.title) {
    return { ...state, notice: "The link is to a graph that this page does not have." };
  }
  try {
    if (edit) state = replaceGraph(decode(edit), "")(state);
  } catch {
    return { ...state, notice: "The graph in the link is damaged, perhaps cut short." };
  }
  const upTo = (name: string, most: number, whole: boolean) => {
    const value = parseFloat(fields.get(name) ?? "");
    return value >= 0 && value <= most && (!whole || Number.isInteger(value)) ? value : undefined;
  };
  place(state.graph, fields.get("places") ?? "");
  state.selected = upTo("node", state.graph.nodes.length - 1, true);
  if (!state.graph.whole) {
    state.alpha = upTo("alpha", 1, false) ?? state.alpha;
    state.step = upTo("step", LAST_STEP, true) ?? CONVERGED;
  }
  return state;
}
