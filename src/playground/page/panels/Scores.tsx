// The table of scores, and the search for a node by name.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Props } from "../analysis";
import { at } from "../arrays";
import type { Stage } from "../drawing/stage";
import { count, score } from "../format";
import { CONVERGED, set } from "../state";

const FIRST_ROWS = 30;

interface ScoresProps extends Props {
  found?: Set<number>;
  stage: RefObject<Stage | undefined>;
}

export function Scores({ state, analysis, update, found, stage }: ScoresProps) {
  const { standings, answer, step, names } = analysis;
  const { graph, selected } = state;
  const [listed, setListed] = useState(FIRST_ROWS);
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => setListed(FIRST_ROWS), [state.scene]);
  useLayoutEffect(() => {
    const [box, row] = [scroller.current, scroller.current?.querySelector<HTMLElement>(".chosen")];
    if (!box || !row) return;
    const above = row.offsetTop - box.scrollTop;
    if (above < row.offsetHeight || above + row.offsetHeight > box.clientHeight) {
      box.scrollTop = row.offsetTop - box.clientHeight / 2;
    }
  }, [selected]);

  const { bound = Infinity } = analysis;
  const proven =
    bound < 1
      ? `The converged scores’ error is proven below 1e${Math.ceil(Math.log10(bound))}.`
      : undefined;
  const order = standings
    .flatMap((_, i) => (!found || found.has(i) ? i : []))
    .sort((a, b) => at(standings, a).rank - at(standings, b).rank);
  const choose = (node?: number) => {
    update(set({ selected: node }));
    if (node !== undefined) stage.current?.reveal(node);
  };
  const exact = (i: number) =>
    [at(names, i), at(graph.nodes, i).name].includes(state.search.trim());
  const row = (i: number) => {
    const standing = at(standings, i);
    const limit = answer?.[i];
    return (
      <tr
        key={i}
        class={i === selected ? "chosen" : ""}
        onClick={() => choose(i === selected ? undefined : i)}
      >
        <td>{standing.rank}</td>
        <th scope="row" class="name">
          <button aria-pressed={i === selected} title={at(graph.nodes, i).name}>
            {at(names, i)}
          </button>
        </th>
        <td title={String(standing.score)}>{score(standing.score)}</td>
        {step < CONVERGED && (
          <td class="faint" title={limit?.toString()}>
            {limit === undefined ? "none" : score(limit)}
          </td>
        )}
        <td
          class="faint"
          title={`${count(standing.inDegree, "link")} in, ${standing.outDegree} out`}
        >
          {standing.inDegreeRank}
        </td>
      </tr>
    );
  };
  return (
    <section class="card scores" aria-label="Scores">
      <div class="tools">
        <h2 title={proven}>
          {step < CONVERGED ? `Scores after ${count(step, "iteration")}` : "Converged scores"}
        </h2>
        <input
          type="search"
          placeholder="Find a node"
          aria-label="Find a node"
          value={state.search}
          onInput={(event) => update(set({ search: event.currentTarget.value }))}
          onKeyDown={(event) => event.key === "Enter" && choose(order.find(exact) ?? order[0])}
        />
      </div>
      {analysis.trouble && <p class="trouble">No limit to show: {analysis.trouble}</p>}
      <div class="scroller" ref={scroller}>
        <table>
          <thead>
            <tr>
              <th>Rank</th>
              <th class="name">Node</th>
              <th>Score</th>
              {step < CONVERGED && <th>Converged</th>}
              <th class="long">In‑degree rank</th>
            </tr>
          </thead>
          <tbody>{order.filter((i, k) => k < listed || i === selected).map(row)}</tbody>
        </table>
        {order.length === 0 && <p class="note">No node on the page has that in its name.</p>}
        {order.length > listed && (
          <button class="more" onClick={() => setListed(Infinity)}>
            Show all {order.length}
          </button>
        )}
      </div>
    </section>
  );
}
