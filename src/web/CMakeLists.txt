file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(libperron PRIVATE ${sources})
