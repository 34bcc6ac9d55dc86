// Draws what moves: rank on its way along the links, and the surfer. Time runs from 0 to 1.
import { at, descending } from "../arrays";
import { isSmall } from "../graph";
import { bendOf, circle, curveOf, type Frame } from "./frame";
import { along, flight, type Point } from "./geometry";

const MOST_DROPS = 500;
const JUMP_BEND = 0.9;

/** A drop's area is in proportion to the score that it carries. Jumps fall in from above. */
export function paintFlow(frame: Frame, time: number): void {
  const { pen, palette, graph } = frame;
  const { flows, fullScore } = frame.analysis;
  const size = (isSmall(graph) ? 20 : 45) * frame.scale;
  const drop = (place: Point, carried: number) => {
    const r = size * Math.sqrt(carried / fullScore);
    circle(pen, place, carried > 0 ? Math.min(Math.max(r, 1.5), 22) : 0);
  };
  pen.globalAlpha = Math.min(8 * time, 8 * (1 - time), 0.95);
  pen.fillStyle = pen.strokeStyle = palette.warm;
  for (const k of descending(flows.links.map((link) => link.brings)).slice(0, MOST_DROPS)) {
    drop(along(curveOf(frame, at(graph.links, k)), time), at(flows.links, k).brings);
    pen.fill();
  }
  pen.lineWidth = 2;
  (isSmall(graph) ? frame.discs : []).forEach(({ x, y, r }, i) => {
    const { dangling, jump } = at(flows.nodes, i);
    drop({ x, y: y - r - 50 * (1 - time) }, dangling + jump);
    pen.stroke();
  });
  pen.globalAlpha = 1;
}

/** It walks along a link, and jumps in a dashed arc. It rests on its node's shoulder. */
export function paintSurfer(frame: Frame, time: number): void {
  const { pen, palette, walk } = frame;
  if (!walk) return;
  const [from, to] = [at(frame.discs, walk.from), at(frame.discs, walk.to)];
  const jumps = walk.move !== "link";
  const path = flight(from, to, jumps ? JUMP_BEND : bendOf(frame, walk.from, walk.to));
  const progress = walk.steps > 0 ? time : 1;
  pen.strokeStyle = pen.fillStyle = palette.warm;
  pen.lineWidth = jumps ? 2 : 4;
  pen.setLineDash(jumps ? [3, 6] : []);
  pen.beginPath();
  for (let t = 0; walk.steps > 0 && t <= progress; t += 0.02) {
    const point = along(path, t);
    const inside = [from, to].some(({ x, y, r }) => Math.hypot(point.x - x, point.y - y) < r);
    pen[inside ? "moveTo" : "lineTo"](point.x, point.y);
  }
  pen.stroke();
  pen.setLineDash([]);
  const { x, y } = along(path, progress);
  const lift = from.r * Math.max(1 - 5 * progress, 0) + to.r * Math.max(5 * progress - 4, 0);
  circle(pen, { x: x + 0.7 * lift, y: y - 0.7 * lift }, 10);
  pen.fill();
  pen.strokeStyle = palette.paper;
  pen.lineWidth = 3;
  pen.stroke();
}
