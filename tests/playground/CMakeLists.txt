perron_python_test(view test_view.py)

# Sanitizers see nothing of what a browser does, so one build's run of these is enough.
get_property(has_page TARGET libperron PROPERTY PERRON_HAS_PAGE)
find_program(PERRON_NODE NAMES node nodejs)
if(has_page AND PERRON_NODE AND NOT PERRON_SANITIZE)
  perron_register_test(playground ${PERRON_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/page.test.js)
endif()
