foreach(part components eigenvalues graph labels ranking team)
  perron_c_test(core_${part} ${part}.c)
  target_link_libraries(test_core_${part} PRIVATE test_support)
endforeach()
