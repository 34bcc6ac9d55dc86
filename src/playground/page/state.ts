// All that the user has chosen, and the changes that they can make to it.
import { at } from "./arrays";
import { messageOf } from "./format";
import * as graphs from "./graph";
import type { Scene } from "./scene";

/** The iteration slider's last stop stands for the limit. */
export const LAST_STEP = 40;
export const CONVERGED = LAST_STEP + 1;

export const TABS = ["Formula", "Surfer", "Paths", "Race", "Matrices"] as const;
export type Tab = (typeof TABS)[number];

export interface State {
  scene: Scene;
  graph: graphs.Graph;
  past: graphs.Graph[];
  future: graphs.Graph[];
  alpha: number;
  step: number;
  playing: boolean;
  selected?: number;
  /** Whether a click on a second node adds or removes a link. */
  linking: boolean;
  tab: Tab;
  search: string;
  /** What has just happened. */
  notice: string;
}

export type Change = (state: State) => State;
export type Update = (change: Change) => void;

export function open(scene: Scene, tab: Tab = "Formula"): State {
  const { graph, alpha } = scene;
  const linking = graphs.isSmall(graph) && !graph.whole;
  const rest = { step: CONVERGED, playing: false, search: "", notice: "" };
  return { scene, graph, alpha, linking, tab, past: [], future: [], ...rest };
}

export const set =
  (fields: Partial<State>): Change =>
  (state) => ({ ...state, notice: "", ...fields });

/** The top of a big graph has figures only for the limit, and at one damping factor. */
function show(state: State, graph: graphs.Graph, notice: string): State {
  const fixed = { alpha: state.scene.alpha, step: CONVERGED, playing: false, linking: false };
  return { ...state, ...(graph.whole && fixed), graph, notice, selected: undefined };
}

function edit(state: State, notice: string, make: (graph: graphs.Graph) => graphs.Graph): State {
  try {
    const graph = make(state.graph);
    return show({ ...state, past: [...state.past, state.graph], future: [] }, graph, notice);
  } catch (error) {
    return { ...state, notice: messageOf(error) };
  }
}

export const undo: Change = (state) => {
  const graph = state.past.at(-1);
  const history = { past: state.past.slice(0, -1), future: [...state.future, state.graph] };
  return graph ? show({ ...state, ...history }, graph, "Undone.") : state;
};

export const redo: Change = (state) => {
  const graph = state.future.at(-1);
  const history = { past: [...state.past, state.graph], future: state.future.slice(0, -1) };
  return graph ? show({ ...state, ...history }, graph, "Redone.") : state;
};

export const replaceGraph =
  (graph: graphs.Graph, notice: string): Change =>
  (state) => ({ ...edit(state, notice, () => graph), linking: graphs.isSmall(graph), search: "" });

export const toggleLink =
  (source: number, target: number): Change =>
  (state) => {
    const { nodes } = state.graph;
    const verb = graphs.findLink(state.graph, source, target) ? "Removed" : "Added";
    const notice = `${verb} the link ${at(nodes, source).name} → ${at(nodes, target).name}.`;
    return edit(state, notice, (graph) => graphs.toggleLink(graph, source, target));
  };

export const addNode =
  (place?: { x: number; y: number }): Change =>
  (state) =>
    state.graph.whole
      ? state
      : edit(state, "Added a node.", (graph) => graphs.addNode(graph, place));

export const removeNode =
  (node: number): Change =>
  (state) => {
    const notice = `Removed ${at(state.graph.nodes, node).name}.`;
    return state.graph.whole
      ? state
      : edit(state, notice, (graph) => graphs.removeNode(graph, node));
  };

/** A click on a node, or on none. */
export const pick =
  (node?: number): Change =>
  (state) => {
    const { selected } = state;
    if (node === undefined || node === selected) return set({ selected: undefined })(state);
    const links = state.linking && selected !== undefined;
    return (links ? toggleLink(selected, node) : set({ selected: node }))(state);
  };

/** One iteration on. After the limit comes the start. */
export const advance: Change = (state) => {
  const step = state.step === CONVERGED ? 0 : state.step + 1;
  return set({ step, playing: state.playing && step !== CONVERGED })(state);
};
