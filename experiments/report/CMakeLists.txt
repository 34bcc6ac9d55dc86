include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

file(GLOB plots RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS plots/*.gp)
perron_embed(libperron perron_report_files ${plots} page.css)
