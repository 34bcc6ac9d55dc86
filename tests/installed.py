"""For tests of an installed Perron: installing the build, and running shell commands with it."""

import os
import subprocess
from pathlib import Path

import support

BUILD = Path(support.PERRON).parent


def shell(script, folder, environment=None, check=True):
    """Runs bash, stopping at the first failure. Returns stdout and stderr together."""
    result = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", script],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )
    if check and result.returncode:
        raise AssertionError(f"exit status {result.returncode} from\n{script}\n{result.stdout}")
    return result.stdout


def install(prefix):
    """Installs the build, and returns an environment in which tools find that install first."""
    shell('cmake --install . --prefix "$prefix"', BUILD, {**os.environ, "prefix": str(prefix)})
    libraries = next(prefix.rglob("libperron.so")).parent
    folders = {
        "PATH": prefix / "bin",
        "CMAKE_PREFIX_PATH": prefix,
        "PKG_CONFIG_PATH": libraries / "pkgconfig",
        "LD_LIBRARY_PATH": libraries,
    }
    return os.environ | {
        name: f"{folder}:{os.environ.get(name, '')}".rstrip(":") for name, folder in folders.items()
    }
