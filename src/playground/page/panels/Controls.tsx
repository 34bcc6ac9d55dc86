// The sliders for the iteration and the damping factor.
import { useEffect } from "preact/hooks";
import type { Props } from "../analysis";
import { FLOW_MILLISECONDS } from "../drawing/stage";
import { advance, CONVERGED, set } from "../state";

const PAUSE_MILLISECONDS = 150;

export function Controls({ state, update }: Props) {
  const { step, alpha, playing } = state;
  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(update, FLOW_MILLISECONDS + PAUSE_MILLISECONDS, advance);
    return () => clearInterval(timer);
  }, [playing]);

  const play = () =>
    update((old) => (playing ? set({ playing: false })(old) : advance({ ...old, playing: true })));
  const iteration = step === CONVERGED ? "converged" : String(step);
  return (
    <div class="controls">
      <div class="buttons">
        <button class="primary" onClick={play}>
          {playing ? "Pause" : "Play"}
        </button>
        <button onClick={() => update((old) => advance({ ...old, playing: false }))}>Step</button>
      </div>
      <label>
        <span>
          Iteration <b>{iteration}</b>
        </span>
        <input
          type="range"
          aria-label="Iteration"
          aria-valuetext={iteration}
          max={CONVERGED}
          value={step}
          onInput={(event) =>
            update(set({ step: event.currentTarget.valueAsNumber, playing: false }))
          }
        />
      </label>
      <label>
        <span>
          Damping <b>α = {+alpha.toFixed(2) === alpha ? alpha.toFixed(2) : alpha}</b>
        </span>
        <input
          type="range"
          aria-label="Damping"
          max={1}
          step={0.01}
          value={alpha}
          onInput={(event) => update(set({ alpha: event.currentTarget.valueAsNumber }))}
        />
      </label>
    </div>
  );
}
