"""Runs perron-mpi on this machine alone, and compares it with perron."""

import json
import os
import re
import subprocess
from pathlib import Path

import support

PERRON_MPI = Path(support.PERRON).with_name("perron-mpi")
LOOPBACK = re.findall(r"(?m)^(\w+)=(.*)", (support.ROOT / "scripts/loopback.sh").read_text())
ENVIRONMENT = os.environ | {
    **dict(LOOPBACK),
    "OMPI_MCA_hwloc_base_binding_policy": "none",
    "OMPI_MCA_mpi_yield_when_idle": "1",  # other tests want the cores too
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
    # Open MPI leaks from plug-ins that it has unloaded, which no suppression can name.
    "ASAN_OPTIONS": os.environ["ASAN_OPTIONS"] + ":detect_leaks=0",
}


def command(ranks, *arguments):
    launcher = [os.environ.get("MPIEXEC", "mpiexec"), "-n", ranks]
    return [str(word) for word in (*launcher, PERRON_MPI, *arguments)]


class Case(support.Case):
    def mpi(self, ranks, *arguments, status=0):
        """Runs `perron-mpi ARGUMENTS`, and checks its exit status, unless that is None."""
        result = subprocess.run(
            command(ranks, *arguments),
            cwd=self.folder,
            env=ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        if status is not None:
            self.assertEqual(result.returncode, status, f"{ranks} {arguments}\n{result.stderr}")
        return result

    def agree(self, ranks, graph, *options, shards=None, petsc=()):
        """Checks all scores against perron's, within the two bounds. Returns perron-mpi's JSON."""
        options = (*options, "--all", "--format", "json")
        one = json.loads(self.perron("rank", graph, *options).stdout)
        many = json.loads(self.mpi(ranks, "rank", *(shards or [graph]), *options, *petsc).stdout)
        self.assert_alike(one, many)
        return many

    def assert_alike(self, one, many):
        self.assertEqual(list(many), list(one))
        for key in ("graph", "alpha", "scale", "status", "tolerance"):
            self.assertEqual(many[key], one[key])
        self.assertLessEqual(many["error_bound"], many["tolerance"])
        expected, found = ({row["node"]: row for row in run["ranks"]} for run in (one, many))
        self.assertEqual((len(many["ranks"]), found.keys()), (len(expected), expected.keys()))
        for key in ("in", "out", "in_degree_rank"):
            self.assertEqual(
                [node for node in found if found[node][key] != expected[node][key]], []
            )
        totals = [sum(row["score"] for row in rows.values()) for rows in (expected, found)]
        self.assertAlmostEqual(totals[1] / totals[0], 1, delta=1e-7)
        distance = sum(
            abs(expected[node]["score"] / totals[0] - found[node]["score"] / totals[1])
            for node in found
        )
        self.assertLessEqual(distance, one["error_bound"] + many["error_bound"] + 1e-12)
        self.assert_ranked(many["ranks"])

    def assert_ranked(self, rows):
        """The documented rule for ties, applied to the scores that were printed."""
        ranks, leader = {}, None
        for place, row in enumerate(sorted(rows, key=lambda row: -row["score"]), 1):
            if not leader or row["score"] < leader[1] * (1 - 1e-8):
                leader = (place, row["score"])
            ranks[int(row["node"])] = leader[0]
        expected = sorted((rank, node) for node, rank in ranks.items())
        self.assertTrue([(row["rank"], int(row["node"])) for row in rows] == expected)

    def says_once(self, ranks, *arguments, saying, status=1):
        """Checks that perron-mpi fails with one message, and prints no result."""
        result = self.mpi(ranks, *arguments, status=status)
        messages = [line for line in result.stderr.splitlines() if line.startswith("perron-mpi:")]
        self.assertEqual(len(messages), 1, result.stderr)
        self.assertIn(saying, messages[0])
        self.assertEqual(result.stdout, "")
