// A, P and G, with a column for each source.
import type { Props } from "../analysis";
import { at } from "../arrays";
import { brief, chance, clip } from "../format";

const MAX_NODES = 12;

const MATRICES = [
  { name: "A", spell: brief, about: "the links, from each column to each row" },
  { name: "P", spell: chance, about: "each column scaled to sum 1, and dangling ones filled in" },
  {
    name: "G",
    spell: (value: number) => value.toFixed(3),
    about: "αP + (1 − α)v1ᵀ, for which x = Gx",
  },
] as const;

export function Matrices({ state, analysis: { core, names } }: Props) {
  const n = names.length;
  if (n > MAX_NODES) {
    return (
      <p class="note">
        Matrices are shown for up to {MAX_NODES} nodes. This graph has {n}.
      </p>
    );
  }
  const entries = core().matrices();
  const header = (i: number) => ({
    class: i === state.selected ? "chosen" : "",
    title: at(names, i),
  });
  return (
    <div class="matrices">
      {MATRICES.map(({ name, spell, about }) => {
        const largest = Math.max(...entries.map((entry) => entry[name]), 1);
        const cell = (value: number) => (
          <td class={value ? "" : "faint"} style={{ "--level": value / largest }}>
            {spell(value)}
          </td>
        );
        return (
          <table aria-label={name}>
            <caption>
              <b>{name}</b> <span class="note">{about}</span>
            </caption>
            <thead>
              <tr>
                <td />
                {names.map((label, j) => (
                  <th {...header(j)}>{clip(label, 6)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {names.map((label, i) => (
                <tr>
                  <th scope="row" {...header(i)}>
                    {clip(label, 6)}
                  </th>
                  {names.map((_, j) => cell(at(entries, j * n + i)[name]))}
                </tr>
              ))}
            </tbody>
          </table>
        );
      })}
    </div>
  );
}
