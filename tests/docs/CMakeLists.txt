# The samples run against an install, and nobody installs a sanitized build.
if(NOT PERRON_SANITIZE)
  perron_python_test(docs test_samples.py)
endif()
