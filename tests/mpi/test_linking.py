"""perron and the library never link MPI, whether or not perron-mpi is built."""

import subprocess
from pathlib import Path

import support


class Linking(support.Case):
    def test_only_perron_mpi_loads_mpi(self):
        build = Path(support.PERRON).parent
        for name, expected in (("perron", False), ("libperron.so", False), ("perron-mpi", True)):
            if expected and not (build / name).exists():
                continue
            loaded = subprocess.check_output(["ldd", build / name], text=True)
            self.assertEqual(("libmpi" in loaded, "libpetsc" in loaded), (expected, expected), name)


if __name__ == "__main__":
    support.main()
