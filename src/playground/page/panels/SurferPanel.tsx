// The surfer's buttons, and its visit frequencies drawn against PageRank.
import type { Props } from "../analysis";
import { at, descending } from "../arrays";
import { clip, count } from "../format";
import type { Walk } from "../results";
import { type Pace, PACES, type Surfer } from "../surfer";

const BARS = 12;
const LEAP = 10_000;

function story({ from, to, move, steps }: Walk, names: string[]): string {
  const [source, target] = [clip(at(names, from), 24), clip(at(names, to), 24)];
  if (steps === 0) return `The surfer starts at ${target}.`;
  return {
    link: `Followed the link ${source} → ${target}.`,
    jump: `Got bored at ${source}, and jumped to ${target}.`,
    dangling: `Found no way out of ${source}, and jumped to ${target}.`,
  }[move];
}

export function SurferPanel({ analysis, surfer }: Props & { surfer: Surfer }) {
  const { answer, names } = analysis;
  const { walk } = surfer;
  if (!answer) return <p class="note">There is no single answer to surf towards. Lower α.</p>;
  const best = descending(answer).slice(0, BARS);
  const frequency = (i: number) => walk?.frequencies[i] ?? 0;
  const percent = (value: number) => `${Math.min((75 * value) / at(answer, at(best, 0)), 100)}%`;
  return (
    <>
      <div class="buttons">
        {(Object.keys(PACES) as Pace[]).map((pace) => (
          <button
            aria-pressed={pace === surfer.pace}
            onClick={() => surfer.setPace(pace === surfer.pace ? undefined : pace)}
          >
            {pace}
          </button>
        ))}
        <button onClick={() => surfer.take(1)}>1 step</button>
        <button onClick={() => surfer.take(LEAP)}>{count(LEAP, "step")}</button>
        <button onClick={surfer.restart}>Restart</button>
      </div>
      <div>
        <p class="story">{walk && story(walk, names)}</p>
        <p class="note">
          {walk?.steps
            ? `${count(walk.steps, "step")}; error in the 1-norm ${walk.distance.toFixed(4)}`
            : "It follows a link with chance α, or else jumps."}
        </p>
      </div>
      <table class="bars">
        <thead>
          <tr>
            <th class="name">Node</th>
            <th class="track" />
            <th>
              <span class="bar" /> Visits
            </th>
            <th>
              <span class="mark" /> PageRank
            </th>
          </tr>
        </thead>
        <tbody>
          {best.map((i) => (
            <tr>
              <th scope="row" class="name" title={at(names, i)}>
                {at(names, i)}
              </th>
              <td class="track">
                <div>
                  <span class="bar" style={{ width: percent(frequency(i)) }} />
                  <span class="mark" style={{ left: percent(at(answer, i)) }} />
                </div>
              </td>
              <td>{frequency(i).toFixed(4)}</td>
              <td class="faint">{at(answer, i).toFixed(4)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
