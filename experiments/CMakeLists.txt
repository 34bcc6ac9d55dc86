# Every file here is part of the library, but for the benchmark's own programs in peers/.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/experiments/peers/")
target_sources(libperron PRIVATE ${sources})
