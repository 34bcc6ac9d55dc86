foreach(topic usage rank output setup)
  perron_python_test(cli_${topic} test_${topic}.py)
endforeach()

perron_c_test(cli_write test_write.c)
target_link_options(test_cli_write PRIVATE -Wl,--wrap=open)
