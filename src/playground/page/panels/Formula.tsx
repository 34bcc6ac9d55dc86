// One node's equation, with the numbers put in.
import type { Props } from "../analysis";
import { at } from "../arrays";
import { brief, chance, clip, count, score } from "../format";
import { isSmall } from "../graph";
import { CONVERGED, removeNode, toggleLink } from "../state";

const LINKS_LISTED = { small: 8, big: 3 };

function Rule() {
  return (
    <p class="rule">
      <span>
        <i>x</i>
        <sub>i</sub> =
      </span>
      <span class="term by-link">
        <span>
          α Σ <i>x</i>
          <sub>j</sub> <i>P</i>
          <sub>ij</sub>
        </span>
        <small>links in</small>
      </span>
      +
      <span class="term by-dangling">
        <span>
          α <i>d</i> <i>u</i>
          <sub>i</sub>
        </span>
        <small>dangling nodes</small>
      </span>
      +
      <span class="term by-jump">
        <span>
          (1 − α) <i>v</i>
          <sub>i</sub>
        </span>
        <small>random jumps</small>
      </span>
    </p>
  );
}

interface Term {
  kind: "link" | "dangling" | "jump";
  from: string;
  working: string;
  brings: number;
}

function termsOf({ state: { graph, alpha }, analysis }: Props, node: number): Term[] {
  const { flows, names, standings } = analysis;
  const flow = at(flows.nodes, node);
  const listed = graph.links
    .flatMap(({ source, target }, k) => (target === node ? { source, ...at(flows.links, k) } : []))
    .sort((a, b) => b.brings - a.brings)
    .slice(0, isSmall(graph) ? LINKS_LISTED.small : LINKS_LISTED.big);
  const terms: Term[] = listed.map((link) => ({
    kind: "link",
    from: `from ${at(names, link.source)}`,
    working: `${alpha} × ${score(at(flows.nodes, link.source).before)} × ${chance(link.chance)}`,
    brings: link.brings,
  }));
  const others = at(standings, node).inDegree - listed.length;
  if (others > 0) {
    const brings = Math.max(
      listed.reduce((rest, link) => rest - link.brings, flow.links),
      0,
    );
    terms.push({ kind: "link", from: count(others, "other link"), working: "", brings });
  }
  return terms.concat(
    {
      kind: "dangling",
      from: "dangling nodes",
      working: `${alpha} × ${flow.stuck ? score(flow.stuck) : 0} × ${chance(flow.u)}`,
      brings: flow.dangling,
    },
    {
      kind: "jump",
      from: "random jumps",
      working: `${brief(1 - alpha)} × ${chance(flow.v)}`,
      brings: flow.jump,
    },
  );
}

function Working({ node, ...props }: Props & { node: number }) {
  const { step, standings, names } = props.analysis;
  const total = at(standings, node).score;
  if (step === 0) {
    return (
      <p class="note">At the start, it has its share of the jumps: {score(total)}. Press Step.</p>
    );
  }
  return (
    <table class="working">
      <tbody>
        {termsOf(props, node).map((term, k) => (
          <tr class={`by-${term.kind}`}>
            <th scope="row" class="name">
              <div>
                <span title={term.from}>{term.from}</span>
                <span class="faint">{term.working}</span>
              </div>
            </th>
            <td>
              {k > 0 && "+ "}
              {score(term.brings)}
            </td>
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row" class="name">
            score of {at(names, node)}
            {step < CONVERGED && ` at iteration ${step}`}
          </th>
          <td>= {score(total)}</td>
        </tr>
      </tfoot>
    </table>
  );
}

export function Formula(props: Props) {
  const { state, analysis, update } = props;
  const node = state.selected;
  if (node === undefined) {
    return (
      <>
        <Rule />
        <p class="note">
          A node’s score is what flows into it. Each node <i>j</i> passes on the part α of its
          score, shared among its links. Dangling nodes have none, so their total, <i>d</i>, is
          spread over the graph, as is the part 1 − α that jumps.
        </p>
        <p class="note">Click a node, or a row of the table, to put its numbers in.</p>
      </>
    );
  }
  const { inDegree, outDegree } = at(analysis.standings, node);
  return (
    <>
      <div class="heading">
        <h2 title={at(state.graph.nodes, node).name}>{clip(at(analysis.names, node), 60)}</h2>
        <span class="note">
          {count(inDegree, "link")} in, {outDegree} out
        </span>
      </div>
      <Rule />
      <Working {...props} node={node} />
      {!state.graph.whole && (
        <div class="buttons">
          <button onClick={() => update(toggleLink(node, node))}>Self-link</button>
          <button onClick={() => update(removeNode(node))}>Remove node</button>
        </div>
      )}
    </>
  );
}
