// Draws the links.
import { at } from "../arrays";
import { findLink, isSmall } from "../graph";
import { arrow, arrowhead, curveOf, type Frame } from "./frame";
import { gap, heading, towards } from "./geometry";

/** In a small graph, a link is as wide as the score that it carries. */
function widthOf(frame: Frame, k: number): number {
  const { flows, fullScore } = frame.analysis;
  const carried = Math.min(at(flows.links, k).brings / fullScore, 1);
  return isSmall(frame.graph) ? (1.1 + 4.5 * carried) * Math.min(frame.scale, 1) : 1.2;
}

/** Hairlines, with the arrowheads short of the end. They do not depend on the scores, so that the
 * stage can keep them while the sliders move. */
function paintHairlines({ pen, graph, discs, palette }: Frame): void {
  pen.strokeStyle = pen.fillStyle = palette.link;
  pen.globalAlpha = Math.min(Math.max(22 / Math.sqrt(graph.links.length), 0.2), 0.8);
  pen.lineWidth = 0.7;
  for (const link of graph.links) {
    const [from, to] = [at(discs, link.source), at(discs, link.target)];
    if (from === to) continue;
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
    pen.stroke();
    const [length, angle] = [gap(from, to), heading(from, to)];
    if (length > 24) arrowhead(pen, towards(from, angle, 0.65 * length), angle, 5.5);
  }
  pen.globalAlpha = 1;
}

export function paintLinks(frame: Frame): void {
  if (!isSmall(frame.graph)) return paintHairlines(frame);
  frame.graph.links.forEach((link, k) => {
    arrow(frame.pen, curveOf(frame, link), frame.palette.link, widthOf(frame, k));
  });
}

/** Picks out the links that are traced, or else those into the selected node and out of it. */
export function paintChosenLinks(frame: Frame): void {
  const { pen, graph, palette, selected, traced } = frame;
  const own = graph.links.filter(({ source, target }) =>
    [source, target].some((i) => i === selected),
  );
  pen.globalAlpha = traced ? 1 : Math.min(5 / Math.sqrt(own.length), 1);
  graph.links.forEach((link, k) => {
    const { source, target } = link;
    const leaves = !traced && !isSmall(graph) && source === selected;
    if (traced ? traced(source, target) : leaves || target === selected) {
      arrow(pen, curveOf(frame, link), leaves ? palette.ink : palette.accent, widthOf(frame, k));
    }
  });
  pen.globalAlpha = 1;
}

/** Shows what a click on the hovered node would do. */
export function paintProposedLink(frame: Frame): void {
  const { pen, graph, palette, selected: source, hovered: target } = frame;
  if (!frame.linking || source === undefined || target === undefined || source === target) return;
  pen.setLineDash([6, 5]);
  const curve = curveOf(frame, { source, target });
  if (findLink(graph, source, target)) {
    pen.globalAlpha = 0.8;
    arrow(pen, curve, palette.paper, 6);
    pen.globalAlpha = 1;
  }
  arrow(pen, curve, palette.warm, 2);
  pen.setLineDash([]);
}
