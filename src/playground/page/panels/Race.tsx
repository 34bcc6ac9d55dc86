// The error of three methods against their work, on a log plot.
import { scaleLinear, scaleLog } from "d3-scale";
import { useMemo } from "preact/hooks";
import type { Props } from "../analysis";
import { RUNNERS } from "../engine";
import { count } from "../format";
import type { Lap } from "../results";

const MAX_PASSES = 200;
const GOAL = 1e-10;
const FLOOR = 1e-12;
const [WIDTH, HEIGHT, LEFT, BOTTOM] = [420, 235, 50, 34];

function finish(laps: Lap[]): string {
  const lap = laps.find(({ error }) => error <= GOAL);
  return lap ? count(Math.round(lap.passes), "pass", "es") : `over ${MAX_PASSES} passes`;
}

function Plot({ runs }: { runs: Lap[][] }) {
  const longest = Math.max(...runs.map((laps) => laps.at(-1)?.passes ?? 0), 4);
  const x = scaleLinear([0, longest], [LEFT, WIDTH - 12]);
  const y = scaleLog([FLOOR, 2], [HEIGHT - BOTTOM, 6]).clamp(true);
  return (
    <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="Error against passes">
      {[0, -2, -4, -6, -8, -10, -12].map((power) => (
        <g transform={`translate(0 ${y(10 ** power)})`}>
          <line x1={LEFT} x2={WIDTH - 12} class={10 ** power === GOAL ? "goal" : ""} />
          <text x={LEFT - 5} y={4} text-anchor="end">
            {power ? 10 : 1}
            {power < 0 && (
              <tspan dy={-4} font-size={8}>
                −{-power}
              </tspan>
            )}
          </text>
        </g>
      ))}
      {x
        .ticks(5)
        .filter(Number.isInteger)
        .map((passes) => (
          <text x={x(passes)} y={HEIGHT - BOTTOM + 14} text-anchor="middle">
            {passes}
          </text>
        ))}
      <text x={x(longest / 2)} y={HEIGHT - 4} text-anchor="middle">
        passes over the links
      </text>
      <text transform={`translate(10 ${y(1e-6)}) rotate(-90)`} text-anchor="middle">
        error in the 1-norm
      </text>
      {runs.map((laps, k) => (
        <polyline
          class={`runner-${k}`}
          points={laps.map((lap) => `${x(lap.passes)},${y(Math.max(lap.error, FLOOR))}`).join(" ")}
        />
      ))}
    </svg>
  );
}

export function Race({ state, analysis: { core, answer } }: Props) {
  const runs = useMemo(
    () => answer && state.alpha < 1 && core().race(answer, MAX_PASSES),
    [answer],
  );
  if (!runs) return <p class="note">The methods need α below 1 to be sure of converging.</p>;
  return (
    <>
      <ul class="runners">
        {runs.map((laps, k) => (
          <li class={`runner-${k}`}>
            <b>{RUNNERS[k]}</b> {finish(laps)}
          </li>
        ))}
      </ul>
      <Plot runs={runs} />
      <p class="note">
        The finish line is an error of 10<sup>−10</sup>.
      </p>
    </>
  );
}
