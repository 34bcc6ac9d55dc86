# Every file here is compiled, so that a new method needs only its line in table.h.
file(GLOB sources CONFIGURE_DEPENDS *.c auto/*.c)
target_sources(libperron PRIVATE ${sources})
