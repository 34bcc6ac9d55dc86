"""What needs real files or a real process: archives, pipes, MATLAB, side files and limits."""

import bz2
import gzip
import lzma
import resource
import struct
import zlib

import support

LINKS = "1 2\n1 3\n2 3\n3 1\n"
SCORES = {"1": 686 / 1769, "2": 380 / 1769, "3": 703 / 1769}
NAMED = dict(zip("abc", SCORES.values(), strict=True))


def zstd(content):
    """One frame of one block that is stored as it is (RFC 8878, section 3.1.1)."""
    block = (len(content) << 3 | 1).to_bytes(3, "little")
    return b"\x28\xb5\x2f\xfd\x00\x58" + block + content


PACKERS = {"gzip": gzip.compress, "bzip2": bz2.compress, "xz": lzma.compress, "zstd": zstd}


class Archives(support.Case):
    def test_whole_and_joined(self):
        for name, pack in PACKERS.items():
            with self.subTest(name):
                self.assert_scores(self.scores(self.write("g", pack(LINKS.encode()))), SCORES)
                joined = pack(LINKS[:5].encode()) + pack(LINKS[5:].encode())
                self.assert_scores(self.scores("-", stdin=joined), SCORES)

    def test_truncated_corrupt_or_followed_by_more(self):
        content = "".join(f"{k} {k * k % 9973}\n" for k in range(9973)).encode()
        for name, pack in PACKERS.items():
            packed = pack(content)
            middle = len(packed) // 2
            damaged = [packed[:middle], packed[:-1], packed + b"1 2\n" * 9]
            if name != "zstd":  # whose frame here has no checksum
                damaged.append(packed[:middle] + bytes([packed[middle] ^ 5]) + packed[middle + 1 :])
            for number, file in enumerate(damaged):
                with self.subTest(f"{name} {number}"):
                    self.refused("rank", self.write("g", file), saying=f"the {name} data is")

    def test_extension_and_encoding_inside(self):
        packed = gzip.compress("a b c\r\nb c\r\nc a\r\n".encode("utf-16"))
        self.assert_scores(self.scores(self.write("g.adjlist.gz", packed)), NAMED)

    def test_letters_and_line_ends_across_blocks(self):
        text = "".join(f"𝔸{k},é{k % 7}\r\n" for k in range(60000)) + "last\r\n"
        for encoding in ("utf-8", "utf-16"):
            self.refused("rank", self.write("g", text.encode(encoding)), saying="line 60001:")


def element(kind, payload):
    return struct.pack("<II", kind, len(payload)) + payload + bytes(-len(payload) % 8)


def integers(values):
    return element(5, struct.pack(f"<{len(values)}i", *values))


def doubles(values):
    return element(9, struct.pack(f"<{len(values)}d", *values))


def array(name, kind, shape, body, entries=0):
    flags = element(6, struct.pack("<II", kind, entries))
    return element(14, flags + integers(shape) + element(1, name.encode()) + body)


def dense(name, rows):
    by_columns = [value for column in zip(*rows, strict=True) for value in column]
    return array(name, 6, (len(rows), len(rows[0])), doubles(by_columns))


def sparse(name, rows, starts):
    body = integers(rows) + integers(starts) + doubles([1] * len(rows))
    return array(name, 5, [len(starts) - 1] * 2, body, len(rows))


def strings(name, texts):
    units = [text.encode("utf-16-le") for text in texts]
    cells = [array("", 4, (1, len(text) // 2), element(4, text)) for text in units]
    return array(name, 1, (len(texts), 1), b"".join(cells))


def structure(name, field, value):
    width = struct.pack("<HHi", 5, 4, 8)
    return array(name, 2, (1, 1), width + element(1, field.encode().ljust(8, b"\0")) + value)


def compressed(variable):
    packed = zlib.compress(variable)
    return struct.pack("<II", 15, len(packed)) + packed


def workspace(*variables):
    """A MAT-file of level 5, as MathWorks' "MAT-File Format" lays it out."""
    return b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM" + b"".join(variables)


BY_ROWS = [[0, 1, 1], [0, 0, 1], [1, 0, 0]]


class Matlab(support.Case):
    def test_moler(self):
        file = workspace(sparse("G", [1, 2, 2, 0], [0, 2, 3, 4]), strings("U", ["a", "é𝔸", "c"]))
        expected = dict(zip(["a", "é𝔸", "c"], SCORES.values(), strict=True))
        self.assert_scores(self.scores(self.write("g.mat", file)), expected)
        self.assert_scores(self.scores("-", stdin=gzip.compress(file)), expected)

    def test_rows_are_otherwise_the_sources(self):
        collection = structure("Problem", "A", sparse("", [2, 0, 0, 1], [0, 1, 2, 4]))
        for file in (
            workspace(dense("n", [[3]]), dense("W", BY_ROWS), dense("xy", [[1, 2]] * 3)),
            workspace(compressed(collection)),
        ):
            self.assert_scores(self.scores(self.write("g.mat", file)), SCORES)

    def test_refusals(self):
        for saying, file in (
            ("both A and B", workspace(dense("A", BY_ROWS), dense("B", BY_ROWS))),
            ("not square", workspace(dense("A", BY_ROWS[:2]))),
            ("no square matrix", workspace()),
            ("entry (2, 1) is -1", workspace(dense("A", [[0, 1], [-1, 0]]))),
            ("corrupt", workspace(sparse("A", [7], [0, 1, 1]))),
            ("corrupt", workspace(sparse("A", [1], [0, 9, 1]))),
            ("truncated", workspace(dense("A", BY_ROWS))[:-8]),
            ("truncated", workspace(compressed(dense("A", BY_ROWS)))[:-12]),
            ("corrupt", workspace(compressed(dense("A", BY_ROWS)))[:-1] + b"?"),
            ("corrupt", workspace(array("A", 6, (40000, 40000), doubles([1])))),
            ("2 names for 3", workspace(dense("G", BY_ROWS), strings("U", "ab"))),
        ):
            with self.subTest(saying):
                self.refused("rank", self.write("g.mat", file), saying=saying)


class NodeFiles(support.Case):
    def ranks(self, links, nodes):
        return self.scores(self.write("g", links), "--nodes", self.write("nodes", nodes))

    def test_labels(self):
        for nodes in (
            "a\nb\nc\n",
            "3 c\n1 a\n2 b\n",
            "Id,Label\n1,a\n2,b\n3,c\n",
            "label;size;id\na;9;1\nb;9;2\nc;9;3\n",
            "url\na\nb\nc\n",
            "Our pages\nMay 2020,\n\nId,Label\n1,a\n2,b\n3,c\n",
        ):
            with self.subTest(nodes):
                self.assert_scores(self.ranks(LINKS, nodes), NAMED)

    def test_labels_with_separators_for_ids_from_zero(self):
        scores = self.ranks("0 1\n0 2\n1 2\n2 0\n", "Li, A\nWu, B\nNew York\n")
        self.assertAlmostEqual(scores["New York"], SCORES["3"])
        self.assertAlmostEqual(scores["Li, A"], SCORES["1"])

    def test_a_list_declares_nodes_and_their_order(self):
        scores = self.ranks("a b\nb a\n", "lone\nb\na\n")
        self.assertEqual(list(scores), ["b", "a", "lone"])
        self.assertAlmostEqual(scores["lone"], 0.05 / (1 - 0.85 / 3))

    def test_refusals(self):
        graph = self.write("g", LINKS)
        for nodes, saying in (
            ("1\n2\n4\n", "node '3'"),
            ("a\nb\n", "node '3'"),
            ("Id,Label\n3.5,c\n2.5,b\n1.5,a\n", "node '1'"),
            ("1\n2\n3\n4\n4\n", "'4' is listed twice"),
        ):
            self.refused("rank", graph, "--nodes", self.write("nodes", nodes), saying=saying)


class Vectors(support.Case):
    def setUp(self):
        super().setUp()
        self.graph = self.write("g.csv", 'New York,7\n7,"#x"\n"#x",New York\n')

    def teleport(self, content):
        return self.scores(self.graph, "--alpha", 0, "--teleport", self.write("v", content))

    def test_as_people_save_them(self):
        for content in (
            "New York 3\n7 1\n",
            "# weights\r\nNew York\t0.75\r\n7\t1/4",
            "\ufeffTeleport;\nnode;weight\nNew York;1,5\n7;0,5\n;\n",
            'score,node\n3,"New York"\n1,7\n',
            "New York\nNew York 2\n7\n",
            ",0\nNew York,3\n7,1\n",
            '"","x"\n"New York",3\n"7",1\n',
        ):
            with self.subTest(content):
                self.assert_scores(self.teleport(content), {"New York": 0.75, "7": 0.25, "#x": 0})

    def test_a_typed_name_is_spelled_as_labels_are(self):
        typed = "Sa\u0303o\u00a0Paulo"
        graph = self.write("cities.csv", f"{typed},Lima\n")
        self.assertEqual(self.scores(graph, "--alpha", 0, "--from", typed)["S\u00e3o Paulo"], 1)

    def test_ids_written_as_reals(self):
        graph = self.write("ids.txt", "7 100000\n100000 7\n")
        names = self.write("names.csv", "Id,Label\n7.0,a\n1e+05,b\n")
        self.assert_scores(self.scores(graph, "--nodes", names), {"a": 0.5, "b": 0.5})
        jumps = ("--teleport", self.write("jumps.txt", "1e+05 2\n"), "--alpha", 0.5)
        self.assert_scores(self.scores(graph, *jumps), {"100000": 2 / 3, "7": 1 / 3})
        reals = self.write("reals.txt", "7.0 8.0\n")
        self.assertEqual(self.scores(reals, "--alpha", 0, "--from", "7.0")["7"], 1)

    def test_a_path_suggests_its_url(self):
        graph = self.write("urls.txt", "http://a.example/xb.html http://a.example/b.html\n")
        self.refused("rank", graph, "--from", "b.html", saying="mean 'http://a.example/b.html'?")

    def test_a_ranking_with_guarded_labels_is_read_back(self):
        graph = self.write("handles.csv", "@a,@b\n")
        saved = self.write("saved.csv", 'score,node\n0.75,"\'@b"\n0.25,"\'@a"\n')
        scores = self.scores(graph, "--alpha", 0, "--teleport", saved)
        self.assert_scores(scores, {"@a": 0.25, "@b": 0.75})

    def test_a_label_is_no_comment(self):
        self.assertEqual(self.teleport("#x 2\n#y 1\n")["#x"], 1)

    def test_refusals(self):
        for content, saying in (
            ("7 1\n8 1\n", "v, line 2: the graph has no node '8'"),
            ("8 1\n7 1\n", "v, line 1: the graph has no node '8'"),
            ("7 -1\n", "negative"),
            ("7 much\n", "not a number"),
            ("7 0\n", "above zero"),
            ("node,weight\nNew York,0.01\n7,\n", "line 3: '7' has no weight"),
        ):
            self.refused("rank", self.graph, "--teleport", self.write("v", content), saying=saying)


class Limits(support.Case):
    def test_lines_and_labels(self):
        self.assertEqual(len(self.scores(self.write("g", "a b\nb " + "x" * 65535))), 3)
        self.refused("rank", self.write("g", "a b\nb " + "x" * 65536), saying="line 2: a label is")
        endless = gzip.compress(b"x" * (17 << 20), 1)
        self.refused("rank", self.write("g", endless), saying="line 1: the line is longer")

    def test_libraries_add_no_message_of_their_own(self):
        file = self.write("g", b"<?xml version='1.0' encoding='EUC-JP'?><graphml>\x88\x88\xd6w")
        result = self.refused("rank", file, saying="not valid XML")
        self.assertEqual(len(result.stderr.splitlines()), 1)

    def test_files_that_cannot_be_read(self):
        self.refused("rank", "absent.txt", saying="absent.txt: No such file")
        self.refused("rank", support.PERRON, saying="binary")

    def test_claims_cost_no_memory(self):
        if support.sanitized():
            self.skipTest("AddressSanitizer cannot run under a memory cap")

        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

        banner = "%%MatrixMarket matrix coordinate pattern general\n"
        for content, saying in (
            ("1900000000 2\n0 1\n1 0\n", "nodes need at least"),
            ("1900000000 9\n1 a\n2 b\n", "nodes need at least"),
            (banner + "1900000000 1900000000 1\n1 2\n", "nodes need at least"),
            (banner + "3 3 7000000000\n1 2\n", "but 1 follow"),
            ("*Vertices 1900000000\n", "nodes need at least"),
        ):
            self.refused("rank", self.write("g", content), saying=saying, preexec_fn=cap)
        large = self.write("g", "1 2\n2 4000000000\n4000000000 1\n")
        self.assertEqual(len(self.scores(large, preexec_fn=cap)), 3)


if __name__ == "__main__":
    support.main()
