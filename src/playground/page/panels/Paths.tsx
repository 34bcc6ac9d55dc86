// The likeliest paths from the selected node.
import type { Props } from "../analysis";
import { at, descending } from "../arrays";
import { clip, score } from "../format";
import type { Path } from "../results";

const ROUTES = 12;

export interface Route {
  nodes: number[];
  chance: number;
}

/** The best few paths, each followed back to its start. Each extends an earlier one. */
export function likeliest(paths: Path[]): Route[] {
  return descending(paths.map((path) => path.chance))
    .filter((end) => at(paths, end).before >= 0)
    .slice(0, ROUTES)
    .map((end) => {
      const nodes = [];
      for (let node = end; node >= 0; node = at(paths, node).before) nodes.unshift(node);
      return { nodes, chance: at(paths, end).chance };
    });
}

export function Paths({ analysis: { names }, routes }: Props & { routes?: Route[] }) {
  if (!routes)
    return <p class="note">Click a node to see where a surfer is likeliest to go from it.</p>;
  if (routes.length === 0) return <p class="note">A surfer can leave this node only by a jump.</p>;
  const start = at(names, at(at(routes, 0).nodes, 0));
  return (
    <>
      <table>
        <thead>
          <tr>
            <th class="name">Likeliest paths from {start}</th>
            <th>Chance</th>
          </tr>
        </thead>
        <tbody>
          {routes.map(({ nodes, chance }) => (
            <tr>
              <th scope="row" class="name route">
                {nodes
                  .map((node, k) => (k > 0 || start.length < 9 ? clip(at(names, node), 28) : ""))
                  .join(" → ")}
              </th>
              <td>{score(chance)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="note">
        A path’s chance is that of the surfer’s next steps following it: the product, over its
        links, of α and the link’s share.
      </p>
    </>
  );
}
