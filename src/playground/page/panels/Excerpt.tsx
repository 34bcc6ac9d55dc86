// Takes the sliders' place when the page holds only the top of a big graph.
import type { Props } from "../analysis";
import { count } from "../format";
import { makeGraph, type Whole } from "../graph";
import { replaceGraph } from "../state";

export function Excerpt({ state, update, whole }: Props & { whole: Whole }) {
  const { nodes, links } = state.graph;
  const notice = "These scores now come from the links on screen alone.";
  return (
    <div class="controls excerpt">
      <p>
        <b>
          The top {nodes.length.toLocaleString("en")} of {count(whole.nodes, "node")}
        </b>
        , and the {count(links.length, "link")} among them. Scores and ranks are from the whole
        graph, at α = {state.alpha}.
      </p>
      <button onClick={() => update(replaceGraph(makeGraph(nodes, links), notice))}>
        Rank these alone
      </button>
    </div>
  );
}
