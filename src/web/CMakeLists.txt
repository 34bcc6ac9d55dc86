file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(libperron PRIVATE ${sources})
set_source_files_properties(fetch.c TARGET_DIRECTORY libperron PROPERTIES
  COMPILE_DEFINITIONS PERRON_VERSION="${PROJECT_VERSION}")
