"""A failure on any rank stops them all, with one message and no damaged file."""

import os
import signal
import subprocess
from pathlib import Path

import launch

import support

LINKS = [f"{k} {k * 7 % 1000}\n" for k in range(1000)]


class Failures(launch.Case):
    def setUp(self):
        super().setUp()
        self.write("g.txt", "".join(LINKS))
        self.write("out.csv", "old\n")

    def assert_output_kept(self):
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"g.txt", "out.csv"})
        self.assertEqual((self.folder / "out.csv").read_text(), "old\n")

    def test_the_first_bad_line_is_named(self):
        self.write("g.txt", "".join([*LINKS[:600], "5 6 -1\n", *LINKS[600:], "7\n"]))
        saying = "g.txt, line 601: the weight '-1' is negative"
        self.says_once(4, "rank", "g.txt", "-o", "out.csv", saying=saying)
        self.assert_output_kept()

    def test_totals_are_checked(self):
        banner = "%%MatrixMarket matrix coordinate pattern general\n2 2 4\n"
        self.write("g.mtx", banner + "1 2\n2 1\n2 2\n")
        self.says_once(2, "rank", "g.mtx", saying="line 2: the header promises 4 entries, but 3")

    def test_shards_must_be_alike(self):
        self.write("b.csv", "target,source\n1,2\n")
        self.write("c.txt", "".join(["9\n", *LINKS]))  # as after split -b
        self.says_once(2, "rank", "g.txt", "b.csv", saying="from g.txt in the order of its columns")
        self.says_once(1, "rank", "g.txt", "c.txt", saying="c.txt, line 1: ")

    def test_a_vector_names_only_nodes(self):
        self.write("v.txt", "3 1\n1000 1\n")
        saying = "v.txt, line 2: the graph has no node '1000'"
        self.says_once(2, "rank", "g.txt", "--teleport", "v.txt", saying=saying)

    def test_more_nodes_than_petsc_can_index(self):
        if "libpetsc64" in subprocess.check_output(["ldd", launch.PERRON_MPI], text=True):
            self.skipTest("this PETSc has 64-bit indices")
        self.write("g.smat", "3000000000 3000000000 1\n0 1 1\n")
        self.says_once(2, "rank", "g.smat", saying="--with-64-bit-indices")

    def test_options_are_refused_by_name(self):
        self.says_once(2, "rank", "g.txt", "--steps", 3, saying="--steps is not supp", status=2)
        self.says_once(2, "rank", "g.txt", "-ksp_type", "nonesuch", saying="KSP type nonesuch")

    def test_petsc_never_takes_the_graph_for_its_own_output(self):
        self.says_once(1, "rank", "-ksp_view", "out.csv", "g.txt", saying="write over", status=2)
        self.assert_output_kept()

    def test_a_killed_rank_ends_the_job(self):
        endless = (
            "--alpha",
            1 - 1e-9,
            "--max-passes",
            1e15,
            "--from",
            0,
            "-ksp_type",
            "richardson",
        )
        self.write("g.txt", "".join(f"{(k + 1) % 1000} {k}\n" for k in range(1000)))
        with subprocess.Popen(
            launch.command(3, "rank", "g.txt", *endless, "--all", "-o", "out.csv"),
            cwd=self.folder,
            env=launch.ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as job:
            try:
                self.assertIn("1000 nodes", job.stderr.readline())  # so the output is open
                lists = Path(f"/proc/{job.pid}/task").glob("*/children")
                ranks = sorted(int(pid) for each in lists for pid in each.read_text().split())
                self.assertEqual(len(ranks), 3)
                os.kill(ranks[-1], signal.SIGKILL)
                job.communicate(timeout=60)  # which waits for all that hold the pipe
            finally:
                job.terminate()
        self.assertNotEqual(job.returncode, 0)
        self.assert_output_kept()


if __name__ == "__main__":
    support.main()
