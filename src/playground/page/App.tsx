import { useMemo, useRef } from "preact/hooks";
import { useAnalysis } from "./analysis";
import { at } from "./arrays";
import type { Picture } from "./drawing/picture";
import type { Stage } from "./drawing/stage";
import type { Engine } from "./engine";
import { useAddressedState, useDark } from "./hooks";
import { Controls } from "./panels/Controls";
import { Excerpt } from "./panels/Excerpt";
import { Formula } from "./panels/Formula";
import { GraphView } from "./panels/GraphView";
import { Header } from "./panels/Header";
import { Matrices } from "./panels/Matrices";
import { likeliest, Paths } from "./panels/Paths";
import { Race } from "./panels/Race";
import { Scores } from "./panels/Scores";
import { SurferPanel } from "./panels/SurferPanel";
import { Tabs } from "./panels/Tabs";
import type { Scene } from "./scene";
import { PACES, useSurfer } from "./surfer";

export function App({ engine, scenes }: { engine: Engine; scenes: Scene[] }) {
  const [state, update] = useAddressedState(scenes);
  const [dark, setDark] = useDark();
  const analysis = useAnalysis(engine, state);
  const surfer = useSurfer(state, analysis);
  const stage = useRef<Stage>();
  const { graph, selected, tab } = state;
  const props = { state, analysis, update };

  const search = state.search.trim().toLowerCase();
  const found = useMemo(() => {
    const matches = graph.nodes.flatMap(({ name }, i) =>
      name.toLowerCase().includes(search) ? i : [],
    );
    return search ? new Set(matches) : undefined;
  }, [graph, search]);

  const tracing = tab === "Paths" && selected !== undefined && !graph.whole;
  const routes = tracing ? likeliest(analysis.core().paths(selected)) : undefined;
  const picture: Picture = {
    graph,
    analysis,
    selected,
    found,
    linking: state.linking,
    traced:
      routes &&
      ((from, to) =>
        routes.some(({ nodes }) => nodes.at(-1) === to && at(nodes, nodes.length - 2) === from)),
    walk: surfer.walk,
    stride: 0.8 * PACES[surfer.pace ?? "Walk"],
  };

  const panels = {
    Formula: <Formula {...props} />,
    Surfer: <SurferPanel {...props} surfer={surfer} />,
    Paths: <Paths {...props} routes={routes} />,
    Race: <Race {...props} />,
    Matrices: <Matrices {...props} />,
  };
  return (
    <>
      <Header {...props} scenes={scenes} stage={stage} dark={dark} setDark={setDark} />
      <main>
        <section class="card graph" aria-label="Graph">
          <GraphView {...props} picture={picture} stage={stage} dark={dark} />
          {graph.whole ? <Excerpt {...props} whole={graph.whole} /> : <Controls {...props} />}
        </section>
        <Scores {...props} found={found} stage={stage} />
        <Tabs {...props}>
          {graph.whole && tab !== "Formula" ? (
            <p class="note">
              This needs all of a graph, and the page holds only the top of this one. Choose “Rank
              these alone” to try it on the nodes that are here.
            </p>
          ) : (
            panels[tab]
          )}
        </Tabs>
      </main>
    </>
  );
}
