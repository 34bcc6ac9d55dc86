file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(libperron PRIVATE ${sources})
set_source_files_properties(fetch.c TARGET_DIRECTORY libperron PROPERTIES
  COMPILE_DEFINITIONS PERRON_VERSION="${PROJECT_VERSION}")

perron_loaded_library(libperron SQLITE LIBRARY sqlite3 HEADER sqlite3.h PACKAGE libsqlite3-dev)
perron_loaded_library(libperron CURL LIBRARY curl HEADER curl/curl.h PACKAGE libcurl4-openssl-dev)
find_path(XML_INCLUDE_DIR libxml/HTMLparser.h PATH_SUFFIXES libxml2)
perron_loaded_library(libperron XML LIBRARY xml2 HEADER libxml/HTMLparser.h PACKAGE libxml2-dev)

# These two are small enough to link.
find_library(URIPARSER_LIBRARY uriparser REQUIRED)
find_path(URIPARSER_INCLUDE_DIR uriparser/Uri.h REQUIRED)
find_library(NETTLE_LIBRARY nettle REQUIRED)
find_path(NETTLE_INCLUDE_DIR nettle/sha2.h REQUIRED)
target_include_directories(libperron SYSTEM PRIVATE ${URIPARSER_INCLUDE_DIR} ${NETTLE_INCLUDE_DIR})
target_link_libraries(libperron PRIVATE ${URIPARSER_LIBRARY} ${NETTLE_LIBRARY})
