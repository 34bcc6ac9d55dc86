include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

file(GLOB graphs RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.edges)
perron_embed(libperron perron_example_files ${graphs})

file(GLOB pages RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS eight-pages/*.txt)
perron_embed(libperron perron_eight_pages ${pages})
