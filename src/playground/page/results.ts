// The rows in which results arrive from C. flow.h and module/module.h say what the fields mean.

export const LINK = ["source", "target", "weight"] as const;
export const STANDING = ["score", "rank", "inDegreeRank", "inDegree", "outDegree"] as const;
export const NODE_FLOW = ["before", "stuck", "u", "v", "links", "dangling", "jump"] as const;
export const LINK_FLOW = ["chance", "brings"] as const;
export const LAP = ["passes", "error"] as const;
export const ENTRY = ["A", "P", "G"] as const;
export const PATH = ["chance", "before"] as const;

type Row<Fields extends readonly string[]> = Record<Fields[number], number>;
export type Link = Row<typeof LINK>;
export type Standing = Row<typeof STANDING>;
export type NodeFlow = Row<typeof NODE_FLOW>;
export type LinkFlow = Row<typeof LINK_FLOW>;
export type Lap = Row<typeof LAP>;
export type Entry = Row<typeof ENTRY>;
export type Path = Row<typeof PATH>;

export interface Flows {
  nodes: NodeFlow[];
  /** In the order of the graph's links. */
  links: LinkFlow[];
}

export const MOVES = ["link", "jump", "dangling"] as const;

/** The surfer's last step, and its record so far. */
export interface Walk {
  from: number;
  to: number;
  move: (typeof MOVES)[number];
  steps: number;
  distance: number;
  frequencies: Float64Array;
}
