perron_c_test(web_rules rules.c)
foreach(name url pages crawl manners resume folder similar search)
  perron_python_test(web_${name} test_${name}.py)
endforeach()
