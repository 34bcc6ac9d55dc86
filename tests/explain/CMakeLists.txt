perron_c_test(explain_memory memory.c)
target_link_libraries(test_explain_memory PRIVATE test_support)
perron_python_test(explain test_explain.py)
