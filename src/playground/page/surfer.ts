// Paces the random surfer, whose steps the core takes.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Analysis } from "./analysis";
import type { Walk } from "./results";
import type { State } from "./state";

export const PACES = { Walk: 700, Run: 120 };
export type Pace = keyof typeof PACES;

export interface Surfer {
  walk?: Walk;
  /** None while it stands still. */
  pace?: Pace;
  setPace: (pace?: Pace) => void;
  take: (steps: number) => void;
  restart: () => void;
}

/** The surfer starts afresh whenever the answer that it is after changes. */
export function useSurfer(state: State, { core, answer }: Analysis): Surfer {
  const [seed, setSeed] = useState(1);
  const [pace, setPace] = useState<Pace>();
  const [latest, setLatest] = useState<{ goal: Float64Array; walk: Walk }>();
  const goal = state.tab === "Surfer" && !state.graph.whole ? answer : undefined;
  const take = (steps: number) => {
    if (goal) setLatest({ goal, walk: core().walk(steps, goal) });
  };
  useLayoutEffect(() => {
    if (goal) setLatest({ goal, walk: core().startWalk(seed).walk(0, goal) });
  }, [goal, seed]);
  useLayoutEffect(() => {
    if (!goal || !pace) return;
    take(1);
    const timer = setInterval(take, PACES[pace], 1);
    return () => clearInterval(timer);
  }, [goal, seed, pace]);
  const walk = latest?.goal === goal ? latest?.walk : undefined;
  return { walk, pace, setPace, take, restart: () => setSeed(seed + 1) };
}
