# With no arguments these take a quick slice. `run`, in this folder, does the whole.
perron_c_test(stress_random random.c draw.c judge.c)
perron_c_test(stress_threads threads.c)
perron_c_test(stress_undamped undamped.c draw.c)
foreach(test stress_random stress_threads stress_undamped)
  target_link_libraries(test_${test} PRIVATE test_support)
endforeach()
