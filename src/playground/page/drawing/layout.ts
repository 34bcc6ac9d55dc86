// Gives places to the nodes that have none. The same graph always gets the same layout.
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { at } from "../arrays";
import { type Graph, isSmall } from "../graph";
import { gap, heading, type Point, towards } from "./geometry";

const TICKS = 160;
const ATTEMPTS = 12;
const SPACING = 170;

/** A simulation that pulls `places` into shape, in TICKS ticks. */
function simulate(graph: Graph, places: Point[], radii: number[]) {
  const small = isSmall(graph);
  const ends = graph.links.map(({ source, target }) => [source, target].sort((a, b) => a - b));
  const springs = [...new Map(ends.map((pair) => [pair.join(), pair])).values()]
    .map((pair) => ({ source: at(pair, 0), target: at(pair, 1) }))
    .filter(({ source, target }) => source !== target);
  const lengths = springs.map(({ source, target }) =>
    small ? SPACING : 25 + 2.2 * (at(radii, source) + at(radii, target)),
  );
  const joined = new Set(springs.flatMap(({ source, target }) => [source, target]));
  const pull = (strength: number) => (_: unknown, i: number) =>
    small ? 0.06 : strength * (joined.has(i) ? 1 : 1.8);
  return forceSimulation(places)
    .stop()
    .alphaDecay(1 - 0.005 ** (1 / TICKS))
    .force(
      "links",
      forceLink(springs).distance((_, k) => at(lengths, k)),
    )
    .force(
      "repel",
      forceManyBody()
        .strength(small ? -1400 : -90)
        .theta(1.2),
    )
    .force(
      "apart",
      forceCollide((_, i) => (small ? at(radii, i) + 24 : 1.7 * at(radii, i) + 2)),
    )
    .force("x", forceX().strength(pull(0.06)))
    .force("y", forceY().strength(pull(0.11)));
}

/** Counts the links that cross another, or pass close to a node. */
function clutter({ links }: Graph, places: Point[]): number {
  const side = (a: Point, b: Point, p: Point) =>
    (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
  const lines = links.map((link) => [at(places, link.source), at(places, link.target)] as const);
  let total = 0;
  for (const [a, b] of lines) {
    const grazes = (p: Point) => p !== a && p !== b && gap(a, p) + gap(p, b) < gap(a, b) + 25;
    total += 4 * places.filter(grazes).length;
    total += lines.filter(
      ([c, d]) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0,
    ).length;
  }
  return total;
}

/** Turns the layout so that it lies along the screen, with the first node on the left. */
function level(places: Point[]): Point[] {
  const moment = (term: (p: Point) => number) => places.reduce((sum, p) => sum + term(p), 0);
  const axis =
    Math.atan2(
      moment((p) => 2 * p.x * p.y),
      moment((p) => p.x ** 2 - p.y ** 2),
    ) / 2;
  const origin = { x: 0, y: 0 };
  const turned = places.map((p) => towards(origin, heading(origin, p) - axis, gap(origin, p)));
  return at(turned, 0).x > 0 ? turned.map(({ x, y }) => ({ x: -x, y })) : turned;
}

/** The clearest of several layouts, each from another order around a circle. */
function clearest(graph: Graph, radii: number[]): Point[] {
  let best = { clutter: Infinity, places: [] as Point[] };
  for (let attempt = 0; attempt < ATTEMPTS && best.clutter > 0; attempt++) {
    const turn = (2 * Math.PI) / graph.nodes.length + attempt * 0.77;
    const places = graph.nodes.map((_, i) => towards({ x: 0, y: 0 }, i * turn, SPACING + i));
    simulate(graph, places, radii).tick(TICKS);
    const layout = { clutter: clutter(graph, places), places };
    if (layout.clutter < best.clutter) best = layout;
  }
  return level(best.places);
}

/** The free place nearest to the middle of the others. */
function vacancy(others: Point[]): Point {
  const mean = (axis: "x" | "y") => others.reduce((sum, p) => sum + p[axis], 0) / others.length;
  const middle = { x: mean("x"), y: mean("y") };
  for (let k = 0; ; k++) {
    const place = towards(middle, k * 2.4, SPACING + 4 * k);
    if (others.every((other) => gap(other, place) > 0.85 * SPACING)) return place;
  }
}

/** Yields after each short piece of work, so that a big graph can be seen while it settles. */
export function* layOut(graph: Graph, radii: number[]): Generator<undefined, void> {
  const placed = graph.nodes.filter((node) => !Number.isNaN(node.x));
  const move = (places: Point[]) => {
    graph.nodes.forEach((node, i) =>
      Object.assign(node, { x: at(places, i).x, y: at(places, i).y }),
    );
  };
  if (placed.length > 0) {
    for (const node of graph.nodes) if (Number.isNaN(node.x)) Object.assign(node, vacancy(placed));
  } else if (isSmall(graph)) {
    move(clearest(graph, radii));
  } else {
    const places = graph.nodes.map(() => ({ x: NaN, y: NaN }));
    const simulation = simulate(graph, places, radii);
    for (let tick = 0; tick < TICKS; tick++) {
      simulation.tick();
      move(places);
      yield;
    }
  }
}
