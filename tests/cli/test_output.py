"""Labels stay text, and a file is replaced only when it is complete."""

import contextlib
import json
import os
import resource
import signal
import stat
import subprocess
import unicodedata

import support

SMALL = ("rank", "example:three-node")
LONG = ("rank", "example:campus", "--all")
FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", '=HYPERLINK("x","y")', "-A1"]
CONTROLS = ["a\x1b[2Jb", "bell\x07", "c\x9b31m", "del\x7f", "x\u202eyz", "l\u2028s"]
ORDINARY = ['say "hi"', "a,b", "a;b", "back\\slash", "東京", "x\u0301", "😀", "-5", "007", "%s%n"]


def controls_in(text):
    """The characters that would act on a terminal, but for line ends."""
    acting = ("Cc", "Cf", "Zl")
    return [c for c in text if c not in "\r\n" and unicodedata.category(c) in acting]


def columns_of(text):
    wide = sum(unicodedata.east_asian_width(c) == "W" for c in text)
    return len(text) + wide - sum(bool(unicodedata.combining(c)) for c in text)


class Labels(support.Case):
    def star(self, labels):
        """The arguments that rank a graph with these labels, and `hub`."""
        quoted = (label.replace('"', '""') for label in labels)
        self.write("g.csv", "source,target\n" + "".join(f'"{q}",hub\n' for q in quoted))
        return ("rank", "g.csv", "--all")

    def on_terminal(self, *arguments, stream, **options):
        """What a terminal that is perron's `stream` receives."""
        screen, terminal = support.terminal()
        with open(screen, "rb", buffering=0) as shown:
            with open(terminal, "wb") as device:
                self.perron(*arguments, **{stream: device}, **options)
            text = b""
            with contextlib.suppress(OSError):  # a terminal ends in EIO
                while part := shown.read(4096):
                    text += part
        return text.decode()

    def test_json_gives_every_label_back(self):
        labels = FORMULAS + CONTROLS + ORDINARY
        text = self.perron(*self.star(labels), "--format", "json").stdout
        self.assertEqual([row["node"] for row in json.loads(text)["ranks"]], ["hub", *labels])
        self.assertEqual(controls_in(text), [])

    def test_csv_gives_labels_back_but_disarms_formulas(self):
        rows = self.csv(*self.star(FORMULAS + CONTROLS + ORDINARY))
        expected = ["hub", *("'" + formula for formula in FORMULAS), *CONTROLS, *ORDINARY]
        self.assertEqual([row["node"] for row in rows], expected)

    def test_no_control_code_reaches_a_terminal(self):
        for form in ("table", "csv", "json"):
            text = self.on_terminal(*self.star(CONTROLS), "--format", form, stream="stdout")
            self.assertRegex(text, r"a\\(x|u00)1b\[2Jb")
            self.assertEqual(controls_in(text), [])

    def test_messages_spell_out_control_codes_and_stray_bytes(self):
        word = b"\x1b]0;x\x07\xff\n"
        for line in ([word], [*SMALL, "-o", word + b"/x"], [*SMALL, b"--" + word]):
            message = self.perron(*line, status=None).stderr
            self.assertIn("\\x1b]0;x\\x07\\xff\\x0a", message)
            self.assertEqual(controls_in(message), [])

    def test_columns_align_after_wide_characters(self):
        labels = ["東京", "x\u0301", "😀", "plain"]
        self.write("each.txt", "\n".join(labels))
        table = self.perron(*self.star(labels), "--from-each", "each.txt").stdout.split("\n\n")[0]
        starts = [columns_of(line[: line.rindex("  ")]) for line in table.splitlines()]
        self.assertEqual(starts, [starts[0]] * 21)

    def test_a_long_table_stays_aligned(self):
        self.write("g.txt", "".join(f"n{k} n{k // 2}\nn{k} n{k + 1}\n" for k in range(12000)))
        table = self.perron("rank", "g.txt", "--all").stdout.split("\n\n")[0]
        starts = [line.rindex("  ") for line in table.splitlines()]
        self.assertEqual(starts, [starts[0]] * 12002)

    def test_progress_shows_only_on_a_terminal_and_is_erased(self):
        self.write("g.txt", "".join(f"n{k} n{(k + 1) % 9999}\n" for k in range(9999)))
        slow = ("rank", "g.txt", "--from", "n0", "--alpha", 0.9999999, "--solver", "power")
        slow += ("--max-seconds", 0.6, "--max-passes", 1e9)
        shown = self.on_terminal(*slow, stream="stderr", status=3)
        self.assertRegex(shown, r"solving with power: [\d.]+ s\r +\rperron: ")
        self.assertNotIn("solving", self.perron(*slow, status=3).stderr)


class Files(support.Case):
    def setUp(self):
        super().setUp()
        self.old = self.write("out.csv", "old")
        self.expected = self.perron(*SMALL, "--format", "csv").stdout

    def assert_untouched(self):
        self.assertEqual(os.listdir(self.folder), ["out.csv"])
        self.assertEqual(self.old.read_text(), "old")

    def test_replacing_keeps_the_mode_and_leaves_nothing_else(self):
        self.old.chmod(0o640)
        self.assertEqual(self.perron(*SMALL, "-o", "out.csv").stdout, "")
        self.assertEqual(self.old.read_text(), self.expected)
        self.assertEqual(stat.S_IMODE(self.old.stat().st_mode), 0o640)
        self.assertEqual(os.listdir(self.folder), ["out.csv"])

    def test_a_new_file_follows_the_umask_and_format_beats_extension(self):
        new = self.folder / ("n" * 250 + ".json")
        self.perron(*SMALL, "-o", new, "--format", "csv", umask=0o027)
        self.assertEqual(new.read_text(), self.expected)
        self.assertEqual(stat.S_IMODE(new.stat().st_mode), 0o640)

    def test_a_failure_keeps_the_old_file(self):
        self.refused("rank", "absent", "-o", "out.csv", "--trace", "trace.csv", saying="absent")
        self.assert_untouched()

    def test_a_failed_write_keeps_the_old_file(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

        message = "cannot write out.csv: File too large"
        self.refused(*LONG, "-o", "out.csv", saying=message, preexec_fn=limit)
        self.assert_untouched()

    def test_a_signal_leaves_no_trace(self):
        line = support.command(*SMALL, "--teleport", "-", "-o", "out.csv", "--trace", "trace.csv")
        pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
        for number in (signal.SIGTERM, signal.SIGKILL):
            with subprocess.Popen(line, cwd=self.folder, **pipes) as process:
                process.stderr.readline()  # the outputs are open, and it waits for its input
                process.send_signal(number)
                self.assertEqual(process.wait(60), -number)
            self.assert_untouched()

    def test_symbolic_links_are_followed(self):
        (self.folder / "sub").mkdir()
        for name in ("out.csv", "not-yet.csv"):
            link = self.folder / "sub" / name
            link.symlink_to(f"../{name}")
            self.perron(*SMALL, "-o", f"sub/{name}")
            self.assertTrue(link.is_symlink())
            self.assertEqual((self.folder / name).read_text(), self.expected)

    def test_standard_output_by_name_is_not_replaced(self):
        for name in ("/dev/stdout", "/dev/fd/1", "-"):
            self.assertEqual(self.perron(*SMALL, "--format=csv", "-o", name).stdout, self.expected)
            self.old.write_text("old")
            with self.old.open("a") as stream:
                self.perron(*SMALL, "--format=csv", "-o", name, stdout=stream)
            self.assertEqual(self.old.read_text(), "old" + self.expected)

    def test_a_fifo_is_written_in_place(self):
        fifo = self.folder / "fifo.csv"
        os.mkfifo(fifo)
        with open(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)) as reader:
            self.perron(*SMALL, "-o", fifo)
            self.assertEqual(reader.read(), self.expected)
        self.assertTrue(fifo.is_fifo())

    def test_a_bad_path_fails_before_the_work(self):
        (self.folder / "loop").symlink_to("loop")
        causes = {"absent/x": "No such file", ".": "Is a directory", "loop": "Too many levels"}
        for path, cause in causes.items():
            result = self.refused(*SMALL, "-o", path, saying=f"cannot write {path}: {cause}")
            self.assertNotIn("3 nodes", result.stderr)

    def test_an_input_is_never_replaced(self):
        graph = self.write("g.txt", "a b\n")
        (self.folder / "link").symlink_to("g.txt")
        for line in (
            "g.txt -o ./g.txt",
            "g.txt -o link",
            "link --trace g.txt",
            "example:dangling --teleport g.txt -o g.txt",
        ):
            self.refused("rank", *line.split(), saying="is an input", status=2)
        with graph.open() as stream:
            line = support.command("rank", "-", "-o", graph)
            result = subprocess.run(line, stdin=stream, capture_output=True, check=False)
        self.assertEqual(result.returncode, 2)
        self.assertEqual(graph.read_text(), "a b\n")

    def test_a_full_disk_is_an_error(self):
        for line in (SMALL, LONG, (*LONG, "--format", "json"), ("solvers",), ("--help",)):
            with open("/dev/full", "w") as full:
                self.refused(*line, stdout=full, saying="No space left on device")

    def test_messages_for_a_closed_stream_do_not_reach_the_file(self):
        self.perron(*SMALL, "-o", "out.csv", preexec_fn=lambda: os.close(2))
        self.assertEqual(self.old.read_text(), self.expected)
        self.refused(*SMALL, saying="cannot write", preexec_fn=lambda: os.close(1))

    def test_a_closed_pipe_is_quiet(self):
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "w") as pipe:  # Python ignores SIGPIPE, and here passes that on
            result = self.perron(*LONG, stdout=pipe, status=-signal.SIGPIPE, restore_signals=False)
        self.assertRegex(result.stderr, r"\A500 nodes.*\n\Z")


if __name__ == "__main__":
    support.main()
