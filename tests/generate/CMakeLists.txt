perron_python_test(generate test_generate.py)
