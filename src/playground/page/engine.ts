// The C core in WebAssembly. All of the mathematics is on the other side of this file.
import bytes from "module.wasm";
import { at, rows } from "./arrays";
import type { Graph } from "./graph";
import * as results from "./results";
import { packGraph } from "./scene";

interface Core {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(pointer: number): void;
  model_new(): number;
  model_free(model: number): void;
  model_message(model: number): number;
  model_results(model: number): number;
  model_take(model: number): number;
}

type Call =
  | "load"
  | "damp"
  | "solve"
  | "iterates"
  | "standings"
  | "flows"
  | "race"
  | "matrices"
  | "paths"
  | "start_walk"
  | "walk";

type Exports = Core & Record<`model_${Call}`, (...values: number[]) => number>;

const NOT_SUPPORTED = 52; // ENOSYS in WASI

export const RUNNERS = ["power", "Gauss–Seidel", "BiCGSTAB"];

export async function loadEngine(): Promise<Engine> {
  // The C library brings in calls for files, which the core never makes.
  const system = new Proxy({}, { get: () => () => NOT_SUPPORTED });
  const { instance } = await WebAssembly.instantiate(bytes, { wasi_snapshot_preview1: system });
  return new Engine(instance.exports as unknown as Exports);
}

/** Holds one graph and one damping factor at a time: those last given to `pose`. */
export class Engine {
  private model = 0;
  private graph?: Graph;
  private nodes = 0;

  constructor(private readonly core: Exports) {
    core._initialize();
  }

  pose(graph: Graph, alpha: number): this {
    if (graph !== this.graph) this.load(graph);
    this.call("damp", alpha);
    return this;
  }

  solve(): { bound: number; scores: Float64Array } {
    const flat = this.call("solve");
    return { bound: at(flat, 0), scores: flat.subarray(1) };
  }

  iterates(steps: number): Float64Array[] {
    const flat = this.call("iterates", steps);
    return Array.from({ length: flat.length / this.nodes }, (_, step) =>
      flat.subarray(step * this.nodes, (step + 1) * this.nodes),
    );
  }

  standings(x: Float64Array): results.Standing[] {
    return rows(this.call("standings", x), results.STANDING);
  }

  flows(x: Float64Array): results.Flows {
    const flat = this.call("flows", x);
    const split = this.nodes * results.NODE_FLOW.length;
    return {
      nodes: rows(flat.subarray(0, split), results.NODE_FLOW),
      links: rows(flat.subarray(split), results.LINK_FLOW),
    };
  }

  race(answer: Float64Array, maxPasses: number): results.Lap[][] {
    return RUNNERS.map((_, k) => rows(this.call("race", k, answer, maxPasses), results.LAP));
  }

  matrices(): results.Entry[] {
    return rows(this.call("matrices"), results.ENTRY);
  }

  paths(from: number): results.Path[] {
    return rows(this.call("paths", from), results.PATH);
  }

  startWalk(seed: number): this {
    this.call("start_walk", seed);
    return this;
  }

  walk(count: number, answer: Float64Array): results.Walk {
    const flat = this.call("walk", count, answer);
    const fields = ["from", "to", "move", "steps", "distance"] as const;
    const last = at(rows(flat.subarray(0, fields.length), fields), 0);
    const frequencies = flat.subarray(fields.length);
    return { ...last, move: at(results.MOVES, last.move), frequencies };
  }

  private load(graph: Graph): void {
    const { names, links, teleport, dangling } = packGraph(graph);
    if (this.model) this.core.model_free(this.model);
    this.model = this.core.model_new();
    this.graph = undefined;
    this.call(
      "load",
      names.length,
      new TextEncoder().encode(names.map((name) => name.replaceAll("\0", "") + "\0").join("")),
      graph.links.length,
      Float64Array.from(links),
      teleport ? Float64Array.from(teleport) : 0,
      dangling ? Float64Array.from(dangling) : 0,
    );
    this.graph = graph;
    this.nodes = names.length;
  }

  /** Passes arrays as pointers to copies, and throws the core's message if it fails. */
  private call(name: Call, ...values: (number | ArrayBufferView)[]): Float64Array {
    const { core, model } = this;
    const copies: number[] = [];
    const numbers = values.map((value) => {
      if (typeof value === "number") return value;
      const pointer = core.malloc(value.byteLength);
      const source = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
      new Uint8Array(core.memory.buffer).set(source, pointer);
      copies.push(pointer);
      return pointer;
    });
    const status = core[`model_${name}`](model, ...numbers);
    for (const pointer of copies) core.free(pointer);
    const count = core.model_take(model);
    if (status) {
      const text = new Uint8Array(core.memory.buffer, core.model_message(model));
      throw new Error(new TextDecoder().decode(text.subarray(0, text.indexOf(0))));
    }
    return new Float64Array(core.memory.buffer, core.model_results(model), count).slice();
  }
}
