# Graphs, the oracle and the failing allocator also serve tests/core and tests/explain.
add_library(test_support STATIC allocator.c checks.c circulation.c oracle.c specimen.c)
target_include_directories(test_support SYSTEM PUBLIC ${CMOCKA_INCLUDE_DIR})
target_link_libraries(test_support PUBLIC libperron ${CMOCKA_LIBRARY})
foreach(function malloc calloc realloc aligned_alloc free)
  target_link_options(test_support INTERFACE -Wl,--wrap=${function},--undefined=__wrap_${function})
endforeach()

perron_c_test(conformance
  main.c endings.c iterates.c known.c many.c descriptors.c random.c reuse.c trial.c undamped.c)
target_link_libraries(test_conformance PRIVATE test_support)

# The oracle is most of the suite's time, and is not what the sanitizers are there to check.
set_source_files_properties(oracle.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
