target_sources(libperron PRIVATE
  aggregation.c bound.c chain.c components.c dangling.c edge_check.c edge_list.c graph.c gth.c
  labels.c library.c links.c machine.c many.c mean.c memory.c monitor.c operator.c problem.c ranking.c
  rates.c reach.c reduction.c repeats.c rows.c solver.c status.c team.c undamped.c vector.c weights.c)

find_package(Threads REQUIRED)
target_link_libraries(libperron PUBLIC Threads::Threads ${CMAKE_DL_LIBS} m)
