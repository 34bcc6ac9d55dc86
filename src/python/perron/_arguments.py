"""Checks arguments, and puts them as the extension wants them."""

from __future__ import annotations

import operator
import os
import tempfile
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np

from perron import _core

Path: TypeAlias = "str | os.PathLike[str]"


class Stopping(TypedDict, total=False):
    """When a run ends. See `pagerank`."""

    tol: float | None
    max_passes: float | None
    max_seconds: float | None
    steps: int | None
    stop: Literal["bound", "residual", "step"]
    norm: Literal[1, 2, "max"]


def choice(name: str, value: object, choices: Sequence[object]) -> int:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return choices.index(value)


def whole(name: str, value: int | None, least: int = 1) -> int:
    """None becomes 0, which the library takes for its default."""
    if value is not None and operator.index(value) < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    return value or 0


def positive(name: str, value: float | None) -> float:
    """None becomes 0, likewise."""
    if value is not None and not value > 0:
        raise ValueError(f"{name} must be above 0, not {value}")
    return value or 0


def reals(name: str, values: Any) -> _core.Vector:
    """Copies only if it must."""
    array = np.asarray(values)
    if array.dtype.kind not in "buifO":
        raise TypeError(f"{name} must be real numbers, not {array.dtype}")
    return np.require(array, np.float64, ["C", "A"])


def control(
    *,
    tol: float | None = None,
    max_passes: float | None = None,
    max_seconds: float | None = None,
    steps: int | None = None,
    stop: str = "bound",
    norm: int | str = 1,
    **unknown: object,
) -> _core.Control:
    if unknown:
        raise TypeError(f"there is no option {next(iter(unknown))!r}")
    if steps is not None and (max_passes or max_seconds):
        raise ValueError("steps takes exactly that many, so it cannot go with a limit")
    if norm != 1 and stop == "bound":
        raise ValueError("the bound is in the 1-norm; norm needs stop='residual' or stop='step'")
    return (
        positive("tol", tol),
        positive("max_passes", max_passes),
        positive("max_seconds", max_seconds),
        -1 if steps is None else whole("steps", steps, 0),
        choice("stop", stop, ("bound", "residual", "step")),
        choice("norm", norm, (1, 2, "max")),
    )


def file_name(path: Path) -> bytes:
    return os.fsencode(os.path.expanduser(path))


def written(write: Callable[[str], object]) -> str:
    """The text that `write` puts in the file that it is given."""
    with tempfile.TemporaryFile() as file:
        write(f"/dev/fd/{file.fileno()}")
        file.seek(0)
        return file.read().decode()
