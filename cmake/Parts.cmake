# Every outside library, and every part of Perron that a build may leave out. The files named
# absent.c have the refusals that stand in for a part's functions.
include(${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake)

# The solvers and the comparison
perron_library(OPENBLAS LIBRARY openblas HEADER cblas.h PACKAGE libopenblas-dev REQUIRED)
perron_library(LAPACKE LIBRARY lapacke HEADER lapacke.h PACKAGE liblapacke-dev REQUIRED)
perron_library(UMFPACK LIBRARY umfpack HEADER umfpack.h PACKAGE libsuitesparse-dev REQUIRED)
perron_library(CHOLMOD LIBRARY cholmod HEADER cholmod.h PACKAGE libsuitesparse-dev REQUIRED)

# Reading and printing
perron_library(XXHASH HEADER xxhash.h PACKAGE libxxhash-dev REQUIRED)
perron_library(UTF8PROC LIBRARY utf8proc HEADER utf8proc.h PACKAGE libutf8proc-dev REQUIRED LINKED)
perron_library(ZLIB LIBRARY z HEADER zlib.h PACKAGE zlib1g-dev REQUIRED)
perron_library(ZSTD LIBRARY zstd HEADER zstd.h PACKAGE libzstd-dev REQUIRED)
perron_library(BZIP2 LIBRARY bz2 HEADER bzlib.h PACKAGE libbz2-dev REQUIRED)
perron_library(LZMA LIBRARY lzma HEADER lzma.h PACKAGE liblzma-dev REQUIRED)
find_package(Iconv REQUIRED) # in the C library, except on conda-forge
target_link_libraries(libperron PRIVATE Iconv::Iconv)

# Optional
perron_library(ARPACK LIBRARY arpack HEADER arpack.h PACKAGE libarpack2-dev)
perron_library(FLINT LIBRARY flint HEADER flint/fmpq_mat.h PACKAGE libflint-dev)
perron_library(MATIO LIBRARY matio HEADER matio.h PACKAGE libmatio-dev)
perron_library(XML LIBRARY xml2 HEADER libxml/xmlreader.h PACKAGE libxml2-dev)
perron_library(SQLITE LIBRARY sqlite3 HEADER sqlite3.h PACKAGE libsqlite3-dev)
perron_library(CURL LIBRARY curl HEADER curl/curl.h PACKAGE libcurl4-openssl-dev)
perron_library(URIPARSER LIBRARY uriparser HEADER uriparser/Uri.h PACKAGE liburiparser-dev LINKED)
perron_library(NETTLE LIBRARY nettle HEADER nettle/sha2.h PACKAGE nettle-dev LINKED)

perron_part(ARPACK "the solver arpack and the eigenvalues of large graphs" NEEDS ARPACK
  SOURCES solvers/arpack.c solvers/restarts.c solvers/eigenvalues.c)
perron_part(FRACTIONS "the solver exact and the command explain" NEEDS FLINT
  SOURCES solvers/exact.c solvers/fractions.c experiments/explain/*.c COMMANDS explain)
perron_part(MAT "MATLAB files" NEEDS MATIO SOURCES src/io/formats/mat.c src/io/formats/mat_file.c
  src/io/formats/mat_values.c)
perron_part(GRAPHML "GraphML files" NEEDS XML SOURCES src/io/formats/graphml.c)
perron_part(WEB "crawling, search and sites of pages" NEEDS CURL SQLITE XML URIPARSER NETTLE
  SOURCES src/web/*.c src/cli/web.c COMMANDS crawl search similar url)

# perron-mpi is a program of its own, and nothing else links these two.
option(PERRON_MPI "Build perron-mpi, if PETSc and MPI are found" ON)
set(PERRON_PETSC PETSc CACHE STRING "PETSc's name for pkg-config; Debian's 64-bit one is PETSc64")
if(PERRON_MPI AND NOT SKBUILD)
  include(${CMAKE_CURRENT_LIST_DIR}/Petsc.cmake)
endif()

perron_finish_parts()
