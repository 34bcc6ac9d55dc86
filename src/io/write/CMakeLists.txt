target_sources(libperron PRIVATE columns.c escape.c number.c output.c writer.c)
