# Everything that building and testing Perron needs, without root. See docs/install.md.
name: perron
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cmake
  - ninja
  - pkg-config
  # The solvers and the comparison
  - openblas
  - liblapacke
  - suitesparse >=7
  - xxhash
  - libutf8proc
  # Optional parts
  - arpack
  - libflint
  - zlib
  - zstd
  - bzip2
  - liblzma-devel
  - libmatio
  - libxml2-devel
  - libsqlite
  - libcurl
  - uriparser
  - nettle
  - gnuplot
  # Tests
  - cmocka
  - python >=3.11
