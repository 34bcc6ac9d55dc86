"""Times the peers at equal true error. Each run is in a child process, under a time limit."""

import math
import multiprocessing
import signal
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np
import peers
import program
from graphs import Array, Graph, truth

ERROR = 1e-10
LIMIT = 120.0  # seconds for one run of a peer
HOPELESS = 30  # a peer in a race is stopped at this many times Perron's time

T = TypeVar("T")


def in_child(work: Callable[[], T]) -> T | None:
    """What `work` returns, or None if an alarm that it set has killed it."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(work()))
    child.start()
    sender.close()
    try:
        result: T = receiver.recv()
    except EOFError:
        child.join()
        if child.exitcode != -signal.SIGALRM:
            raise RuntimeError(f"a peer failed with status {child.exitcode}") from None
        return None
    child.join()
    return result


def timed(call: Callable[[], T], limit: float = LIMIT) -> tuple[float, T]:
    signal.setitimer(signal.ITIMER_REAL, limit)
    began = time.perf_counter()
    result = call()
    seconds = time.perf_counter() - began
    signal.setitimer(signal.ITIMER_REAL, 0)
    return seconds, result


def best_of(call: Callable[[], object], first: float | None = None) -> float:
    first = first or timed(call)[0]
    # A long run is not repeated: PRPACK may never return from the second.
    count = program.repeats(first) - 1 if first < 1 else 0
    return min([first] + [timed(call)[0] for _ in range(count)])


def on_best_threads(measure: Callable[[], float], threads: tuple[int, ...] = (2, 1)) -> float:
    def with_threads(count: int) -> float:
        peers.set_threads(count)
        return measure()

    return min(in_child(partial(with_threads, count)) or math.inf for count in threads)


def loosest_tolerance(graph: Graph, alpha: float, exact: Array, limit: float) -> float | None:
    """The step at which power iteration, as three of the peers do it, is first within ERROR."""

    def iterate() -> float:
        product = peers.google(graph, alpha)
        x = np.full(graph.nodes, 1 / graph.nodes)
        while True:
            old, x = x, product(x)
            if np.abs(x - exact).sum() <= ERROR:
                return float(1.001 * np.abs(x - old).sum() + 1e-15)

    return in_child(lambda: timed(iterate, limit)[1])


@dataclass
class Heat:
    """One graph at one α. A peer's time is infinite if it was stopped, or never accurate enough."""

    alpha: float
    exact: Array
    ours: float
    seconds: dict[str, float]
    tolerance: float | None = None

    def limit(self) -> float:
        """A peer that is well behind another is not the fastest."""
        return 0.02 + min([HOPELESS * self.ours] + [1.5 * each for each in self.seconds.values()])

    def ratio(self) -> str:
        fastest = min(self.seconds.values())
        return f"{fastest / self.ours:.1f}" if fastest < math.inf else f"> {HOPELESS}"


def time_to_error(solve: peers.Solve, heat: Heat, tunable: bool) -> float:
    tolerance = heat.tolerance or ERROR * (1 - heat.alpha)
    for _ in range(4 if tunable else 1):
        seconds, scores = timed(partial(solve, heat.alpha, tolerance), heat.limit())
        error = np.abs(scores() - heat.exact).sum()
        if error <= ERROR:
            return best_of(partial(solve, heat.alpha, tolerance), seconds)
        tolerance *= ERROR / error
    return math.inf


def time_peer(name: str, graph: Graph, heats: list[Heat]) -> list[float]:
    peers.set_threads(1)  # OpenMP's threads would not survive the forks to come
    solve = peers.PEERS[name](graph)

    def time_heat(heat: Heat) -> float:
        threads = (1,) if name == "SciPy" else (2, 1)
        return on_best_threads(lambda: time_to_error(solve, heat, name != "PRPACK"), threads)

    return [time_heat(heat) for heat in heats]


def race(graph: Graph, alphas: list[float], names: tuple[str, ...] = ()) -> list[Heat]:
    """Perron's and every peer's time at each α, or those of the peers that are named."""
    heats = [Heat(alpha, truth(graph, alpha), perron_seconds(graph, alpha), {}) for alpha in alphas]
    for name in names or peers.PEERS:
        if name == "SciPy":
            for heat in heats:
                heat.tolerance = loosest_tolerance(graph, heat.alpha, heat.exact, 2 * heat.limit())
        times = in_child(partial(time_peer, name, graph, heats))
        for heat, seconds in zip(heats, times or [], strict=True):
            heat.seconds[name] = seconds
    return heats


def perron_seconds(graph: Graph, alpha: float, *options: object) -> float:
    return program.solve_seconds(graph.path, "--alpha", alpha, *options)
