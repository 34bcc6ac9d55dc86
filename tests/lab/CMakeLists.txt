perron_c_test(lab driver.c)
perron_c_test(reference reference.c)
target_link_libraries(test_lab PRIVATE test_support)
target_link_libraries(test_reference PRIVATE test_support)

perron_python_test(examples test_examples.py)
perron_python_test(compare test_compare.py)
perron_python_test(published_tables test_published_tables.py)
perron_python_test(report test_report.py)
