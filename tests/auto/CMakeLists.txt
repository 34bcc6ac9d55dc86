perron_python_test(auto test_auto.py)
