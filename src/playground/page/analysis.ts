// The figures for the graph, damping factor and iteration on screen.
import { useMemo } from "preact/hooks";
import { at } from "./arrays";
import type { Engine } from "./engine";
import { messageOf, shortNames } from "./format";
import { type Graph, isSmall } from "./graph";
import type { Flows, Standing } from "./results";
import { CONVERGED, LAST_STEP, type State, type Update } from "./state";

interface Limit {
  /** Missing at α = 1 if there is no single answer; `trouble` then says why. */
  answer?: Float64Array;
  bound?: number;
  trouble?: string;
}

interface Moment {
  /** The iterate on show: the last one, if the limit was asked for and there is none. */
  step: number;
  standings: Standing[];
  /** In the step that led here. */
  flows: Flows;
}

export interface Analysis extends Limit, Moment {
  /** Short ones. */
  names: string[];
  /** The score that gets the largest disc. It stays put as the sliders move. */
  fullScore: number;
  /** The core, set to this graph and damping factor. */
  core: () => Engine;
}

function findLimit(engine: Engine, graph: Graph, alpha: number): Limit {
  if (graph.whole) return { answer: Float64Array.from(graph.whole.standings, (s) => s.score) };
  try {
    const { scores, bound } = engine.pose(graph, alpha).solve();
    return { answer: scores, bound };
  } catch (error) {
    return { trouble: messageOf(error) };
  }
}

function findMoment(core: Engine, step: number, answer?: Float64Array): Moment {
  if (step === CONVERGED && answer) {
    return { step, standings: core.standings(answer), flows: core.flows(answer) };
  }
  const shown = Math.min(step, LAST_STEP);
  const iterates = core.iterates(shown);
  const [before, now] = [at(iterates, Math.max(shown - 1, 0)), at(iterates, shown)];
  return { step: shown, standings: core.standings(now), flows: core.flows(before) };
}

export function useAnalysis(engine: Engine, { graph, alpha, step }: State): Analysis {
  const fixed = useMemo(() => {
    const headroom = isSmall(graph) ? 1.5 : 6; // so that equal scores are not all drawn at the largest
    const scores = findLimit(engine, graph, 0.85).answer ?? [];
    return {
      names: shortNames(graph.nodes.map((node) => node.name)),
      fullScore: Math.max(...scores, graph.whole ? 0 : headroom / graph.nodes.length),
    };
  }, [engine, graph]);
  const limit = useMemo(() => findLimit(engine, graph, alpha), [engine, graph, alpha]);
  return useMemo(() => {
    const core = () => engine.pose(graph, alpha);
    const { standings, flows } = graph.whole ?? {};
    const moment =
      standings && flows ? { step, standings, flows } : findMoment(core(), step, limit.answer);
    return { ...fixed, ...limit, ...moment, core };
  }, [engine, graph, alpha, step, fixed, limit]);
}

/** What every part of the page is given. */
export interface Props {
  state: State;
  analysis: Analysis;
  update: Update;
}
