// The menu of graphs, and the ways in and out of the page.
import type { RefObject } from "preact";
import { useState } from "preact/hooks";
import type { Props } from "../analysis";
import { at } from "../arrays";
import type { Stage } from "../drawing/stage";
import { writeEdgeList } from "../edgeList";
import { count } from "../format";
import { writeAddress } from "../hooks";
import type { Scene } from "../scene";
import { open, set } from "../state";
import { Paste } from "./Paste";

interface HeaderProps extends Props {
  scenes: Scene[];
  stage: RefObject<Stage | undefined>;
  dark: boolean;
  setDark: (dark: boolean) => void;
}

function download(name: string, content: Blob | null): void {
  if (!content) return;
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function Header({ scenes, stage, dark, setDark, ...props }: HeaderProps) {
  const { state, update } = props;
  const { scene, graph } = state;
  const [pasting, setPasting] = useState(false);
  const stem = scene.title.replace(/\..*/, "") || "graph";
  const summary =
    graph === scene.graph
      ? scene.summary
      : `edited: ${count(graph.nodes.length, "node")}, ${count(graph.links.length, "link")}`;

  const share = async () => {
    writeAddress(state);
    try {
      await navigator.clipboard.writeText(location.href);
      update(set({ notice: "Copied a link to what you see." }));
    } catch {
      update(set({ notice: "The address bar now holds a link to what you see." }));
    }
  };
  return (
    <header>
      <h1>Perron</h1>
      <select
        aria-label="Graph"
        value={scenes.indexOf(scene)}
        onChange={({ currentTarget }) => {
          stage.current?.fit();
          update(({ tab }) => open(at(scenes, currentTarget.selectedIndex), tab));
        }}
      >
        {scenes.map(({ title }, k) => (
          <option value={k}>{title}</option>
        ))}
      </select>
      <p class="summary">{summary}</p>
      <div class="buttons">
        <button onClick={() => setPasting(true)}>Paste links</button>
        <button onClick={() => download(`${stem}.edges`, new Blob([writeEdgeList(graph)]))}>
          Save graph
        </button>
        <button onClick={() => stage.current?.snapshot((png) => download(`${stem}.png`, png))}>
          Save picture
        </button>
        <button onClick={() => void share()}>Share</button>
        <button onClick={() => setDark(!dark)}>{dark ? "Light" : "Dark"}</button>
      </div>
      {pasting && <Paste {...props} close={() => setPasting(false)} />}
    </header>
  );
}
