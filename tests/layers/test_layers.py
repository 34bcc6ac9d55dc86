"""Every #include points down the picture in docs/architecture.md."""

import re
import unittest

import support

# Each part, and those directly below it.
BELOW = {
    "src/core": [],
    "src/io": ["src/core"],
    "solvers": ["src/core"],
    "src/web": ["src/io", "solvers"],
    "experiments": ["src/web"],
    "src/playground": ["experiments"],
    "src/python": ["src/playground"],
    "src/cli": ["src/playground"],
    "src/mpi": ["src/cli"],
    "packaging": ["src/cli"],
}
# The part that each public header belongs to. site.h only declares what a site is, to io as well.
PUBLIC = {
    "src/core": "graph labels links method ranking solve status",
    "src/io": "read site",
    "solvers": "solvers",
    "src/web": "crawl duplicates search url",
    "experiments": "compare examples generate lab_report open perron reference",
    "src/playground": "view",
}
INCLUDE = re.compile(r'^\s*#\s*include\s*(?:"|<(?=perron/))([^">]+)', re.MULTILINE)
GENERATED = {"parts.h", "command_table.h"}


def part_of(path):
    name = path.relative_to(support.ROOT).as_posix()
    if name.startswith("src/include/"):
        (part,) = (part for part, names in PUBLIC.items() if path.stem in names.split())
    else:
        (part,) = (part for part in BELOW if name.startswith(part + "/"))
    return part


def within_reach(part):
    return {part}.union(*map(within_reach, BELOW[part]))


def included(path):
    for name in set(INCLUDE.findall(path.read_text())) - GENERATED:
        places = (support.ROOT / folder / name for folder in ("src/include", "src", "."))
        yield next(place for place in places if place.exists())


def sources(*folders):
    return [path for folder in folders for path in (support.ROOT / folder).rglob("*.[ch]")]


class Layers(unittest.TestCase):
    def test_no_part_includes_one_above_or_beside_it(self):
        paths = sources("src/include", *BELOW)
        self.assertGreater(len(paths), 100)
        upward = [
            f"{path} includes {header}"
            for path in paths
            for header in included(path)
            if part_of(header) not in within_reach(part_of(path))
        ]
        self.assertEqual(upward, [])

    def test_public_headers_include_no_private_one(self):
        public = sources("src/include")
        self.assertLessEqual({header for path in public for header in included(path)}, set(public))


if __name__ == "__main__":
    support.main()
