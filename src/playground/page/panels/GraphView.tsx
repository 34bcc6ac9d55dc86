// The canvas with its tools, its keys and a line that says what a click would do.
import { type MutableRef, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Props } from "../analysis";
import { at, descending } from "../arrays";
import type { Picture } from "../drawing/picture";
import { Stage } from "../drawing/stage";
import { clip, score } from "../format";
import { findLink, isSmall } from "../graph";
import { addNode, CONVERGED, pick, redo, removeNode, set, undo } from "../state";

const ZOOM = 1.4;
const KEYS =
  "Arrow keys move between nodes, Enter clicks one, Delete removes it, N adds one, + and − zoom.";

interface GraphViewProps extends Props {
  picture: Picture;
  stage: MutableRef<Stage | undefined>;
  dark: boolean;
}

function hint({ state, analysis }: Props, hovered?: number): string {
  const { graph, selected, linking, step } = state;
  const name = (i: number) => clip(at(analysis.names, i), 40);
  if (linking && selected !== undefined) {
    if (hovered === undefined || hovered === selected) {
      return `Click another node to add or remove a link from ${name(selected)}.`;
    }
    const verb = findLink(graph, selected, hovered) ? "remove" : "add";
    return `Click to ${verb} the link ${name(selected)} → ${name(hovered)}.`;
  }
  if (hovered !== undefined) {
    const standing = at(analysis.standings, hovered);
    return `${name(hovered)}: rank ${standing.rank}, score ${score(standing.score)}.`;
  }
  if (step > 0 && step < CONVERGED) {
    return `Drops carry rank along the links${isSmall(graph) ? "; rings are random jumps" : ""}.`;
  }
  return "Click a node for its formula. Drag to move; scroll or pinch to zoom.";
}

export function GraphView({ picture, stage, dark, ...props }: GraphViewProps) {
  const { state, analysis, update } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [pointed, setPointed] = useState<number>();
  const hovered = pointed !== undefined && pointed < analysis.names.length ? pointed : undefined;
  useLayoutEffect(() => {
    if (!canvas.current) return;
    stage.current ??= new Stage(canvas.current, picture, {
      pick: (node) => update(pick(node)),
      add: (place) => update(addNode(place)),
      hover: setPointed,
      moved: () => update((old) => ({ ...old })),
    });
    stage.current.show(picture);
  }, [picture]);
  useLayoutEffect(() => stage.current?.recolour(), [dark]);

  const point = (move: number) => {
    const order = descending(analysis.standings.map((standing) => standing.score));
    const from = hovered ?? state.selected;
    const node =
      order.at(from === undefined ? 0 : (order.indexOf(from) + move) % order.length) ?? 0;
    stage.current?.hover(node);
    stage.current?.reveal(node);
  };
  const remove = (node?: number) => {
    if (node !== undefined) update(removeNode(node));
  };
  const keys: [string[], () => void][] = [
    [["ArrowRight", "ArrowDown"], () => point(1)],
    [["ArrowLeft", "ArrowUp"], () => point(-1)],
    [["Enter", " "], () => update(pick(hovered))],
    [["Escape"], () => update(pick())],
    [["Delete", "Backspace"], () => remove(state.selected ?? hovered)],
    [["n", "N"], () => update(addNode())],
    [["+", "="], () => stage.current?.zoomBy(ZOOM)],
    [["-"], () => stage.current?.zoomBy(1 / ZOOM)],
  ];
  const onKeyDown = (event: KeyboardEvent) => {
    const action = keys.find(([names]) => names.includes(event.key))?.[1];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };

  const fixed = state.graph.whole !== undefined;
  return (
    <>
      <div class="tools">
        <div class="buttons">
          <button
            aria-pressed={state.linking}
            disabled={fixed}
            title="Click one node and then another to add or remove a link"
            onClick={() => update(set({ linking: !state.linking }))}
          >
            Edit links
          </button>
          <button disabled={fixed} onClick={() => update(addNode())}>
            Add node
          </button>
          <button disabled={state.past.length === 0} onClick={() => update(undo)}>
            Undo
          </button>
          <button disabled={state.future.length === 0} onClick={() => update(redo)}>
            Redo
          </button>
        </div>
        <div class="buttons">
          <button
            class="zoom"
            aria-label="Zoom out"
            onClick={() => stage.current?.zoomBy(1 / ZOOM)}
          >
            −
          </button>
          <button class="zoom" aria-label="Zoom in" onClick={() => stage.current?.zoomBy(ZOOM)}>
            +
          </button>
          <button onClick={() => stage.current?.fit()}>Fit</button>
        </div>
      </div>
      <div class="stage">
        <canvas
          ref={canvas}
          role="application"
          tabIndex={0}
          aria-label={`The graph. ${KEYS}`}
          onKeyDown={onKeyDown}
        />
        <p class="keys note" aria-hidden>
          {KEYS}
        </p>
      </div>
      <div class="caption">
        <p role="status">
          {state.notice && <b>{clip(state.notice, 120)} </b>}
          {hint(props, hovered)}
        </p>
        <p class="legend">
          score 0 <span class="ramp" /> {analysis.fullScore.toPrecision(2)}
        </p>
      </div>
    </>
  );
}
