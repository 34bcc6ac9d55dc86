# The extension uses only Python's stable interface, so one wheel serves 3.11 and later.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)

file(GLOB sources CONFIGURE_DEPENDS *.c)
Python_add_library(_core MODULE ${sources})
target_compile_definitions(_core PRIVATE Py_LIMITED_API=0x030b0000)
target_link_libraries(_core PRIVATE libperron)
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(_core PROPERTIES
  SUFFIX .abi3.so C_VISIBILITY_PRESET hidden INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS _core DESTINATION perron COMPONENT python)
