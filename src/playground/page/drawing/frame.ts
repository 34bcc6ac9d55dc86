// One frame of the picture, and the strokes that all of its layers use.
import { at } from "../arrays";
import { findLink, isSmall } from "../graph";
import type { Link } from "../results";
import { along, between, type Curve, type Disc, heading, type Point, towards } from "./geometry";
import type { Palette, Picture } from "./picture";

export interface Frame extends Picture {
  pen: CanvasRenderingContext2D;
  width: number;
  height: number;
  palette: Palette;
  /** Pixels for each unit of a radius. */
  scale: number;
  scores: number[];
  discs: Disc[];
  /** The node under the pointer, or the keyboard's. */
  hovered?: number;
}

export const BEND = 0.3;

/** A disc's area is in proportion to its score, but none vanishes. */
export function radius({ graph, analysis }: Picture, score: number): number {
  const level = Math.min(Math.sqrt(score / analysis.fullScore), 1.6);
  if (isSmall(graph)) return Math.max(46 * level, 7);
  return Math.max(Math.min(2.6 * Math.sqrt(graph.nodes.length), 38) * level, 3);
}

/** In a small graph, a link bends to make way for the one that comes back. */
export function bendOf({ graph }: Frame, source: number, target: number): number {
  return isSmall(graph) && findLink(graph, target, source) ? BEND : 0;
}

export function curveOf(frame: Frame, { source, target }: Omit<Link, "weight">): Curve {
  return between(at(frame.discs, source), at(frame.discs, target), bendOf(frame, source, target));
}

export function circle(pen: CanvasRenderingContext2D, { x, y }: Point, r: number): void {
  pen.beginPath();
  pen.arc(x, y, r, 0, 2 * Math.PI);
}

export function arrowhead(pen: CanvasRenderingContext2D, tip: Point, angle: number, size: number) {
  pen.beginPath();
  pen.moveTo(tip.x, tip.y);
  for (const side of [-0.42, 0.42]) {
    const corner = towards(tip, angle + side, -size);
    pen.lineTo(corner.x, corner.y);
  }
  pen.fill();
}

export function arrow(pen: CanvasRenderingContext2D, curve: Curve, colour: string, width: number) {
  const [a, b, c, tip] = curve;
  const size = 5 + 2.6 * width;
  const angle = heading(along(curve, 0.9), tip);
  const end = towards(tip, angle, -0.8 * size);
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineWidth = width;
  pen.beginPath();
  pen.moveTo(a.x, a.y);
  pen.bezierCurveTo(b.x, b.y, c.x, c.y, end.x, end.y);
  pen.stroke();
  arrowhead(pen, tip, angle, size);
}
