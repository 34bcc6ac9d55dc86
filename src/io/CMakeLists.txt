file(GLOB sources CONFIGURE_DEPENDS *.c formats/*.c)
target_sources(libperron PRIVATE ${sources})
