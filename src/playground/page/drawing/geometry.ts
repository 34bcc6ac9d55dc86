// Discs and the curves between them, in pixels.

export interface Point {
  x: number;
  y: number;
}

export interface Disc extends Point {
  r: number;
}

/** A cubic Bézier curve. */
export type Curve = [Point, Point, Point, Point];

export const mix = (a: number, b: number, t: number) => a + (b - a) * t;
export const gap = (a: Point, b: Point) => Math.hypot(b.x - a.x, b.y - a.y);
export const heading = (a: Point, b: Point) => Math.atan2(b.y - a.y, b.x - a.x);

export function towards(from: Point, angle: number, distance: number): Point {
  return { x: from.x + distance * Math.cos(angle), y: from.y + distance * Math.sin(angle) };
}

export function along([a, b, c, d]: Curve, t: number): Point {
  const s = 1 - t;
  const blend = (axis: "x" | "y") =>
    s * s * (s * a[axis] + 3 * t * b[axis]) + t * t * (3 * s * c[axis] + t * d[axis]);
  return { x: blend("x"), y: blend("y") };
}

/** From rim to rim, leaving and arriving `bend` radians off the straight line. */
export function between(from: Disc, to: Disc, bend: number): Curve {
  const loop = from === to;
  const out = loop ? -Math.PI / 2 - 0.55 : heading(from, to) - bend;
  const back = loop ? -Math.PI / 2 + 0.55 : heading(to, from) + bend;
  const reach = loop ? 14 + from.r : Math.max(gap(from, to) - from.r - to.r, 3) / 3;
  const start = towards(from, out, from.r);
  const end = towards(to, back, to.r && to.r + 2);
  return [start, towards(start, out, reach), towards(end, back, reach), end];
}

/** From centre to centre. */
export function flight(from: Disc, to: Disc, bend: number): Curve {
  const [, b, c] = between(from, to, bend);
  return [from, b, c, to];
}
