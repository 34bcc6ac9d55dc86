# Every file here is part of the library, but for the benchmark's own programs in peers/.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/experiments/peers/")
target_sources(libperron PRIVATE ${sources})

# A folder that needs more than compiling says so itself.
file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
