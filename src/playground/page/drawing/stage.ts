// The canvas: its view of the graph, its animations, and the pointer.
import { type D3DragEvent, drag } from "d3-drag";
import { pointer, select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { at } from "../arrays";
import { isSmall } from "../graph";
import { radius } from "./frame";
import { type Disc, gap, mix, type Point } from "./geometry";
import { layOut } from "./layout";
import { Painter, type Still } from "./painter";
import { type Picture, readPalette } from "./picture";

export const FLOW_MILLISECONDS = 1000;
const LAYOUT_MILLISECONDS = 25; // in each frame
const REACH = 8; // how far a pointer may miss a disc

export interface Listeners {
  pick: (node?: number) => void;
  add: (place: Point) => void;
  hover: (node?: number) => void;
  moved: () => void;
}

export class Stage {
  private readonly painter;
  private readonly zoom = zoom<HTMLCanvasElement, unknown>().scaleExtent([0.05, 12]);
  private palette;
  private view = zoomIdentity;
  /** Until the user pans or zooms, the view keeps the whole graph in sight. */
  private fitting = true;
  private layout?: Iterator<undefined>;
  private began = { flow: -Infinity, hop: -Infinity };
  private discs: Disc[] = [];
  private hovered?: number;
  private requested = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private picture: Picture,
    private readonly listeners: Listeners,
  ) {
    this.painter = new Painter(canvas);
    this.palette = readPalette(canvas);
    this.listen();
    this.arrange();
    new ResizeObserver(() => this.reframe()).observe(canvas);
  }

  show(picture: Picture): void {
    const old = this.picture;
    this.picture = picture;
    if (picture.graph !== old.graph) {
      this.arrange();
    } else if (picture.analysis !== old.analysis) {
      const stepped = picture.analysis.step === old.analysis.step + 1;
      this.began.flow = stepped ? performance.now() : -Infinity;
    }
    if (picture.walk !== old.walk) this.began.hop = performance.now();
    this.redraw();
  }

  recolour(): void {
    this.palette = readPalette(this.canvas);
    this.reframe();
  }

  hover(node?: number): void {
    if (node === this.hovered) return;
    this.hovered = node;
    this.canvas.style.cursor = node === undefined ? "" : "pointer";
    this.listeners.hover(node);
    this.redraw();
  }

  fit(): void {
    this.fitting = true;
    this.reframe();
  }

  zoomBy(factor: number): void {
    this.fitting = false;
    this.zoom.scaleBy(select(this.canvas), factor);
  }

  /** Pans to a node if it is out of sight. */
  reveal(node: number): void {
    const { x, y } = at(this.picture.graph.nodes, node);
    const [left, top] = this.view.apply([x, y]);
    const { clientWidth, clientHeight } = this.canvas;
    if (left > 20 && top > 20 && left < clientWidth - 20 && top < clientHeight - 20) return;
    this.fitting = false;
    this.zoom.translateTo(select(this.canvas), x, y);
  }

  /** The picture at twice the size, as a PNG. */
  snapshot(receive: BlobCallback): void {
    const painter = new Painter(document.createElement("canvas"));
    painter.paint({ ...this.still(1), hovered: undefined }, { flow: 1, hop: 1 }, 2);
    painter.canvas.toBlob(receive);
  }

  private arrange(): void {
    const { picture } = this;
    const unplaced = picture.graph.nodes.some((node) => Number.isNaN(node.x));
    this.hover(undefined);
    this.began.flow = -Infinity;
    this.discs = [];
    if (unplaced) {
      const { standings, answer } = picture.analysis;
      const radii = standings.map(({ score }, i) => radius(picture, answer?.[i] ?? score));
      this.layout = layOut(picture.graph, radii);
      this.layout.next();
    }
    this.fitting ||= unplaced;
    this.reframe();
  }

  private reframe(): void {
    const { graph } = this.picture;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (this.fitting && width > 0) {
      const margin = isSmall(graph) ? 80 : 50;
      const extent = (axis: "x" | "y") => {
        const values = graph.nodes.map((node) => node[axis]);
        const [least, most] = [Math.min(...values), Math.max(...values)];
        return { middle: (least + most) / 2, size: most - least + 2 * margin };
      };
      const [x, y] = [extent("x"), extent("y")];
      const scale = Math.min(width / x.size, height / y.size, 1.5);
      const view = zoomIdentity.translate(width / 2, height / 2).scale(scale);
      this.zoom.transform(select(this.canvas), view.translate(-x.middle, -y.middle));
    }
    this.painter.moved();
    this.redraw();
  }

  private nodeAt(point: Point): number | undefined {
    const misses = this.discs.map((disc) => gap(disc, point) - disc.r);
    const least = Math.min(...misses);
    return least <= REACH ? misses.indexOf(least) : undefined;
  }

  private placeOf({ x, y }: Point): Point {
    return { x: this.view.invertX(x), y: this.view.invertY(y) };
  }

  private listen(): void {
    type Held = Point & { node: number };
    const pointOf = (event: Event) => {
      const [x, y] = pointer(event, this.canvas);
      return { x, y };
    };
    const dragging = drag<HTMLCanvasElement, unknown, Held | undefined>()
      .container(this.canvas)
      .clickDistance(4)
      .subject((point: Point) => {
        const node = this.nodeAt(point);
        return node === undefined ? undefined : { ...at(this.discs, node), node };
      })
      .on("drag", (event: D3DragEvent<HTMLCanvasElement, unknown, Held>) => {
        Object.assign(at(this.picture.graph.nodes, event.subject.node), this.placeOf(event));
        this.fitting = false;
        this.layout = undefined;
        this.reframe();
      })
      .on("end", this.listeners.moved);
    this.zoom.clickDistance(4).on("zoom", (event: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
      if (event.sourceEvent) this.fitting = false;
      this.view = event.transform;
      this.painter.moved();
      this.redraw();
    });
    select(this.canvas)
      .call(dragging)
      .call(this.zoom)
      .on("click", (event: Event) => this.listeners.pick(this.nodeAt(pointOf(event))))
      .on("mousemove", (event: Event) => this.hover(this.nodeAt(pointOf(event))))
      .on("mouseleave", () => this.hover(undefined))
      .on("dblclick.zoom", null)
      .on("dblclick", (event: Event) => {
        const point = pointOf(event);
        if (this.nodeAt(point) === undefined) this.listeners.add(this.placeOf(point));
      });
  }

  /** The discs take their new sizes as the flow reaches them. Zooming in parts them. */
  private still(flow: number): Still {
    const { picture, view, palette, hovered } = this;
    const { standings, flows } = picture.analysis;
    const arrived = Math.max(2.5 * flow - 1.5, 0);
    const scores = standings.map(({ score }, i) => mix(at(flows.nodes, i).before, score, arrived));
    const scale = Math.min(view.k, Math.sqrt(view.k));
    const discs = picture.graph.nodes.map(({ x, y }, i) => ({
      x: view.applyX(x),
      y: view.applyY(y),
      r: Math.max(scale * radius(picture, at(scores, i)), 2),
    }));
    const { clientWidth: width, clientHeight: height } = this.canvas;
    return { ...picture, width, height, palette, scale, scores, discs, hovered };
  }

  private redraw(): void {
    if (!this.requested) requestAnimationFrame(() => this.draw());
    this.requested = true;
  }

  private draw(): void {
    const now = performance.now();
    if (this.layout) {
      while (this.layout && performance.now() < now + LAYOUT_MILLISECONDS) {
        if (this.layout.next().done) this.layout = undefined;
      }
      this.reframe();
    }
    const flow = Math.min((now - this.began.flow) / FLOW_MILLISECONDS, 1);
    const hop = Math.min((now - this.began.hop) / this.picture.stride, 1);
    const still = this.still(flow);
    this.discs = still.discs;
    this.painter.paint(still, { flow, hop }, devicePixelRatio);
    this.canvas.ariaBusy = String(this.layout !== undefined);
    this.requested = false;
    if (this.layout || flow < 1 || hop < 1) this.redraw();
  }
}
