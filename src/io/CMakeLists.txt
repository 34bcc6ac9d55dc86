file(GLOB sources CONFIGURE_DEPENDS *.c formats/*.c)
target_sources(libperron PRIVATE ${sources})

# Small, and needed for any text.
find_library(CSV_LIBRARY csv REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
target_include_directories(libperron SYSTEM PRIVATE ${CSV_INCLUDE_DIR} ${UTF8PROC_INCLUDE_DIR})
target_link_libraries(libperron PUBLIC ${CSV_LIBRARY} ${UTF8PROC_LIBRARY})

perron_loaded_library(libperron ZLIB LIBRARY z HEADER zlib.h PACKAGE zlib1g-dev)
perron_loaded_library(libperron ZSTD LIBRARY zstd HEADER zstd.h PACKAGE libzstd-dev)
perron_loaded_library(libperron BZIP2 LIBRARY bz2 HEADER bzlib.h PACKAGE libbz2-dev)
perron_loaded_library(libperron LZMA LIBRARY lzma HEADER lzma.h PACKAGE liblzma-dev)
perron_loaded_library(libperron MATIO LIBRARY matio HEADER matio.h PACKAGE libmatio-dev)
perron_loaded_library(libperron IGRAPH LIBRARY igraph HEADER igraph.h PACKAGE libigraph-dev)
find_path(XML_INCLUDE_DIR libxml/xmlreader.h PATH_SUFFIXES libxml2)
perron_loaded_library(libperron XML LIBRARY xml2 HEADER libxml/xmlreader.h PACKAGE libxml2-dev)
