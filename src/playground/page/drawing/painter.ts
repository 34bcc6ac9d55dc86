// Puts the layers of a frame together.
import { isSmall } from "../graph";
import type { Frame } from "./frame";
import { paintChosenLinks, paintLinks, paintProposedLink } from "./links";
import { paintFlow, paintSurfer } from "./motion";
import { paintLabels, paintNodes } from "./nodes";

export type Still = Omit<Frame, "pen">;

/** How far each animation has got, from 0 to 1. */
export interface Times {
  flow: number;
  hop: number;
}

function blank(canvas: HTMLCanvasElement, still: Still, density: number): Frame {
  const [width, height] = [Math.ceil(still.width * density), Math.ceil(still.height * density)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d", { alpha: false });
  if (!pen) throw new Error("This browser cannot draw the graph.");
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.fillStyle = still.palette.paper;
  pen.fillRect(0, 0, width, height);
  return { ...still, pen };
}

export class Painter {
  /** A big graph's links take most of the time, and change only when something moves. */
  private readonly links = document.createElement("canvas");
  private linksAreFresh = false;

  constructor(readonly canvas: HTMLCanvasElement) {}

  moved(): void {
    this.linksAreFresh = false;
  }

  paint(still: Still, times: Times, density: number): void {
    if (!still.width || !still.height) return;
    const frame = blank(this.canvas, still, density);
    if (isSmall(still.graph)) {
      paintLinks(frame);
    } else {
      if (!this.linksAreFresh) paintLinks(blank(this.links, still, density));
      this.linksAreFresh = true;
      frame.pen.globalAlpha = still.selected === undefined && !still.found ? 1 : 0.5;
      frame.pen.drawImage(
        this.links,
        0,
        0,
        this.links.width / density,
        this.links.height / density,
      );
      frame.pen.globalAlpha = 1;
    }
    paintChosenLinks(frame);
    paintProposedLink(frame);
    paintNodes(frame);
    paintLabels(frame);
    if (times.flow < 1) paintFlow(frame, times.flow);
    paintSurfer(frame, times.hop);
  }
}
