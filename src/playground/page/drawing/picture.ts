// What there is to draw, and the colours to draw it in.
import { interpolateRgbBasis } from "d3-interpolate";
import type { Analysis } from "../analysis";
import type { Graph } from "../graph";
import type { Walk } from "../results";

export interface Picture {
  graph: Graph;
  analysis: Analysis;
  selected?: number;
  /** Whether to show the link that a click would add or remove. */
  linking: boolean;
  /** Nodes that match a search. */
  found?: Set<number>;
  /** Whether to pick out a link, if any are: by default, those of the selected node. */
  traced?: (source: number, target: number) => boolean;
  walk?: Walk;
  /** Milliseconds that the surfer's step may take. */
  stride: number;
}

export interface Palette {
  paper: string;
  ink: string;
  link: string;
  accent: string;
  warm: string;
  /** From the lowest score, at 0, to the highest. */
  ramp: (level: number) => string;
}

/** The colours are the style sheet's, so that they follow the theme. */
export function readPalette(element: Element): Palette {
  const style = getComputedStyle(element);
  const colour = (name: string) => style.getPropertyValue(`--${name}`).trim();
  return {
    paper: colour("paper"),
    ink: colour("ink"),
    link: colour("link"),
    accent: colour("accent"),
    warm: colour("warm"),
    ramp: interpolateRgbBasis(colour("ramp").split(/\s*,\s*/)),
  };
}
