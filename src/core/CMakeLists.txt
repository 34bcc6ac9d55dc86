target_sources(libperron PRIVATE
  aggregation.c gth.c mean.c rates.c
  bound.c chain.c components.c dangling.c edge_list.c graph.c labels.c library.c links.c machine.c
  memory.c monitor.c operator.c problem.c ranking.c reduction.c rows.c solver.c
  status.c team.c undamped.c vector.c)

find_package(Threads REQUIRED)
target_link_libraries(libperron PUBLIC Threads::Threads ${CMAKE_DL_LIBS} m)
