// Draws the nodes, and as many of their names as have room.
import { at, descending } from "../arrays";
import { clip } from "../format";
import { isSmall } from "../graph";
import { circle, curveOf, type Frame } from "./frame";
import { along, type Disc } from "./geometry";

const FONT = "system-ui, sans-serif";
const LINE = 15;
const AREA_FOR_A_LABEL = 20000;
// Counts of the best nodes.
const KEPT_CLEAR = 40;
const ALWAYS_NAMED = 5;

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

const overlap = (a: Box, b: Box) =>
  a.left < b.left + b.width &&
  b.left < a.left + a.width &&
  a.top < b.top + b.height &&
  b.top < a.top + a.height;

function fillOf({ palette, scores, analysis, graph }: Frame, i: number): string {
  const share = Math.min(at(scores, i) / analysis.fullScore, 1);
  return palette.ramp(isSmall(graph) ? share : Math.sqrt(share));
}

/** Black or white, whichever shows on an "rgb(r, g, b)". */
function inkOn(fill: string): string {
  const [r = 0, g = 0, b = 0] = (fill.match(/\d+/g) ?? []).map(Number);
  return 0.3 * r + 0.59 * g + 0.11 * b > 135 ? "#10202b" : "#fff";
}

export function paintNodes(frame: Frame): void {
  const { pen, palette, found } = frame;
  for (const i of descending(frame.scores).reverse()) {
    const disc = at(frame.discs, i);
    pen.globalAlpha = !found || found.has(i) ? 1 : 0.2;
    circle(pen, disc, disc.r);
    pen.fillStyle = fillOf(frame, i);
    pen.fill();
    if (disc.r < 4) continue;
    pen.strokeStyle = palette.paper;
    pen.lineWidth = 1;
    pen.stroke();
  }
  pen.globalAlpha = 1;
  const ring = (i: number | undefined, colour: string, width: number) => {
    if (i === undefined) return;
    circle(pen, at(frame.discs, i), at(frame.discs, i).r + 3.5);
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.stroke();
  };
  ring(frame.hovered, palette.ink, 1.5);
  ring(frame.selected, palette.accent, 3);
}

/** Writes the name, and the score if that fits too, inside the disc. Returns the lines left over. */
function writeInside(frame: Frame, i: number, lines: string[]): string[] {
  const { pen } = frame;
  const { x, y, r } = at(frame.discs, i);
  const [name = "", score] = lines;
  if (r < 10) return lines;
  pen.font = `600 12px ${FONT}`;
  const fits = (12 * 1.6 * r) / pen.measureText(name).width;
  if (fits < 12) return lines;
  const size = Math.floor(Math.min(Math.max(0.55 * r, 12), 24, fits));
  pen.font = `600 ${size}px ${FONT}`;
  const both = score !== undefined && r >= 25;
  pen.fillStyle = inkOn(fillOf(frame, i));
  pen.fillText(name, x, both ? y - 0.2 * r : y + 1);
  if (!both) return lines.slice(1);
  pen.font = `${Math.round(Math.max(0.6 * size, 11))}px ${FONT}`;
  pen.fillText(score, x, y + 0.38 * r);
  return [];
}

/** Below the disc, above it, to its right and to its left. */
function boxesAround({ x, y, r }: Disc, width: number, height: number): Box[] {
  return [
    { left: x - width / 2, top: y + r + 4 },
    { left: x - width / 2, top: y - r - 4 - height },
    { left: x + r + 4, top: y - height / 2 },
    { left: x - r - 4 - width, top: y - height / 2 },
  ].map((corner) => ({ ...corner, width, height }));
}

/** Puts first the boxes that hide the least of a small graph's links. */
function clearOfLinks(frame: Frame, boxes: Box[]): Box[] {
  if (!isSmall(frame.graph)) return boxes;
  const dots = frame.graph.links
    .map((link) => curveOf(frame, link))
    .flatMap((curve) => [0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95].map((t) => along(curve, t)))
    .map(({ x, y }) => ({ left: x - 4, top: y - 4, width: 8, height: 8 }));
  const shown = boxes.map((box) => dots.filter((dot) => !overlap(box, dot)).length);
  return descending(shown).map((k) => at(boxes, k));
}

/** The room that is spoken for. A label never covers another, but one that matters may cover discs. */
interface Taken {
  labels: Box[];
  discs: Box[];
}

/** Returns whether there was room. */
function writeBeside(frame: Frame, i: number, lines: string[], taken: Taken, matters: boolean) {
  const { pen, palette } = frame;
  const wanted = i === frame.selected || i === frame.hovered;
  pen.font = `${wanted ? 600 : 400} 12px ${FONT}`;
  const width = Math.max(...lines.map((line) => pen.measureText(line).width)) + 8;
  const boxes = boxesAround(at(frame.discs, i), width, LINE * lines.length + 1).filter(
    ({ left, top, height }) =>
      left >= 0 && top >= 0 && left + width <= frame.width && top + height <= frame.height,
  );
  const avoiding = (others: Box[]) => (b: Box) => !others.some((other) => overlap(b, other));
  const free = boxes.filter(avoiding(taken.labels));
  const box = clearOfLinks(frame, free.filter(avoiding(taken.discs)))[0] ?? (matters && free[0]);
  if (!box) return false;
  taken.labels.push({
    left: box.left - 3,
    top: box.top - 2,
    width: width + 6,
    height: box.height + 4,
  });
  pen.fillStyle = palette.paper;
  pen.globalAlpha = 0.85;
  pen.beginPath();
  pen.roundRect(box.left, box.top, width, box.height, 4);
  pen.fill();
  pen.globalAlpha = 1;
  pen.fillStyle = palette.ink;
  lines.forEach((line, k) => pen.fillText(line, box.left + width / 2, box.top + LINE * (k + 0.6)));
  return true;
}

/** The best nodes have first choice of the room. */
export function paintLabels(frame: Frame): void {
  const { pen, discs, found, width, height } = frame;
  const small = isSmall(frame.graph);
  const pointed = [frame.selected, frame.hovered].filter((i) => i !== undefined);
  const others = descending(frame.analysis.answer ?? frame.scores).filter(
    (i) => !found || found.has(i),
  );
  const clear = others
    .map((i) => at(discs, i))
    .filter(({ r }, k) => k < KEPT_CLEAR || r >= 9)
    .map(({ x, y, r }) => ({ left: x - r, top: y - r, width: 2 * r, height: 2 * r }));
  const taken = { labels: [], discs: clear };
  const best = [...pointed, ...others.slice(0, ALWAYS_NAMED)];
  let room = small ? Infinity : (width * height) / AREA_FOR_A_LABEL;
  let tries = 5 * room;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  for (const i of new Set([...pointed, ...others])) {
    const { x, y } = at(discs, i);
    if (x < 0 || y < 0 || x > width || y > height) continue;
    if (room <= 0 || tries-- <= 0) break;
    const name = clip(at(frame.analysis.names, i), pointed.includes(i) ? 48 : 26);
    const rest = writeInside(frame, i, small ? [name, at(frame.scores, i).toFixed(3)] : [name]);
    if (rest.length > 0 && writeBeside(frame, i, rest, taken, small || best.includes(i))) room--;
  }
}
