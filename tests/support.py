"""What the Python tests share: running perron, a scratch folder, and the public data.

A test file has classes derived from `Case`, and ends in `support.main()`.
"""

import csv
import io
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PERRON = str(Path(os.environ.get("PERRON", ROOT / "build" / "perron")).resolve())
DATA = (ROOT / os.environ.get("PERRON_DATA", "../shared/data")).resolve()
SKIPPED = 77

# A sanitizer's report must not pass for perron's own exit status 1.
for sanitizer in ("ASAN_OPTIONS", "UBSAN_OPTIONS"):
    os.environ[sanitizer] = "exitcode=99:" + os.environ.get(sanitizer, "")


def data(name):
    """The path of a public data file. Skips the test if it is absent."""
    if not (DATA / name).exists():
        raise unittest.SkipTest(f"{name} is not in {DATA}; set PERRON_DATA")
    return DATA / name


def sanitized():
    """Whether perron was built with AddressSanitizer, which cannot run under a memory cap."""
    return b"__asan_init" in Path(PERRON).read_bytes()


def terminal():
    """Descriptors for the two ends of a new terminal: its screen, and the program's side."""
    try:
        return os.openpty()
    except OSError as error:
        raise unittest.SkipTest(f"there are no terminals here: {error}") from error


def command(*arguments):
    return [PERRON, *(a if isinstance(a, bytes) else str(a) for a in arguments)]


class Case(unittest.TestCase):
    """Each test has an empty folder, `self.folder`, in which perron runs."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="perron-test-")))

    def write(self, name, content):
        """Writes text or bytes to a file in the folder, and returns its path."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def perron(self, *arguments, status=0, stdin=b"", **options):
        """Runs perron and checks its exit status, unless that is None.

        The result's stdout and stderr are text, and must be valid UTF-8. Other options go to
        subprocess.run.
        """
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        result = subprocess.run(
            command(*arguments),
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            check=False,
            **{"cwd": self.folder, "timeout": 120, **pipes, **options},
        )
        result.stdout = (result.stdout or b"").decode()
        result.stderr = (result.stderr or b"").decode()
        if status is not None:
            self.assertEqual(result.returncode, status, f"perron {arguments}\n{result.stderr}")
        return result

    def json(self, *arguments, **options):
        """The parsed output of `perron ARGUMENTS --format json`, in which NaN is an error."""
        output = self.perron(*arguments, "--format", "json", **options).stdout
        return json.loads(output, parse_constant=lambda name: self.fail(f"{name} is not JSON"))

    def csv(self, *arguments, **options):
        """The rows of `perron ARGUMENTS --format csv`, as dictionaries."""
        output = self.perron(*arguments, "--format", "csv", **options).stdout
        return list(csv.DictReader(io.StringIO(output, newline=""), strict=True))

    def scores(self, *arguments, **options):
        """Node -> score, from `perron rank ARGUMENTS --all`."""
        ranks = self.json("rank", *arguments, "--all", **options)["ranks"]
        return {row["node"]: row["score"] for row in ranks}

    def assert_scores(self, actual, expected, tolerance=1e-10):
        """Checks that two dictionaries have the same nodes, and scores that are near."""
        self.assertEqual(actual.keys(), expected.keys())
        for node, score in expected.items():
            self.assertAlmostEqual(actual[node], float(score), delta=tolerance, msg=f"node {node}")

    def refused(self, *arguments, saying, status=1, **options):
        """Checks that perron fails, prints no result, and has `saying` in its message."""
        result = self.perron(*arguments, status=status, **options)
        self.assertIn(saying, result.stderr)
        self.assertEqual(result.stdout, "")
        return result


def main():
    """Runs the file's tests. If all of them were skipped, CTest is told so."""
    result = unittest.main(exit=False).result
    if not result.wasSuccessful():
        sys.exit(1)
    sys.exit(SKIPPED if len(result.skipped) >= result.testsRun else 0)
