target_sources(libperron PRIVATE columns.c escape.c number.c output.c writer.c)

find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
target_include_directories(libperron SYSTEM PRIVATE ${UTF8PROC_INCLUDE_DIR})
target_link_libraries(libperron PRIVATE ${UTF8PROC_LIBRARY})
