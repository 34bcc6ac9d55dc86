perron_c_test(io main.c drawing.c lists.c matrices.c networks.c fast.c memory.c)
target_link_libraries(test_io PRIVATE test_support)

perron_python_test(io_files test_files.py)
perron_python_test(io_data test_data.py)

# See "Fuzzing" in docs/formats.md.
if(PERRON_SANITIZE MATCHES "fuzzer-no-link")
  add_executable(fuzz_read fuzz.c)
  target_link_libraries(fuzz_read PRIVATE libperron)
  target_link_options(fuzz_read PRIVATE -fsanitize=fuzzer)
endif()
