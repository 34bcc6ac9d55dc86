target_sources(libperron PRIVATE grid.c escape.c number.c output.c writer.c)
