# The page is module/ and the core, compiled to WebAssembly, and bundled with page/ into a C file.
# Where the tools for that are missing, everything else is still built.
set(PERRON_PAGE "" CACHE FILEPATH "The page.c of another build, to use in place of making one")
option(PERRON_NPM_CI "Download the page's npm packages if they are missing" OFF)
set(packages "clang lld wasi-libc libclang-rt-dev-wasm32 nodejs npm")

target_sources(libperron PRIVATE flow.c scene.c view.c)
target_compile_definitions(libperron PRIVATE PERRON_PAGE_PACKAGES="${packages}")

# Never built for this machine, but so clang-tidy and editors learn the flags.
file(GLOB module CONFIGURE_DEPENDS module/*.c)
add_library(playground_module OBJECT EXCLUDE_FROM_ALL ${module} no_page.c)
target_include_directories(playground_module PRIVATE ../include)

if(PERRON_PAGE)
  target_sources(libperron PRIVATE ${PERRON_PAGE})
  set_property(TARGET libperron PROPERTY PERRON_HAS_PAGE ON)
  return()
endif()

# Sets `missing` to what the page needs and this machine lacks.
function(find_page_tools)
  find_program(PERRON_CLANG NAMES clang clang-14)
  find_program(PERRON_NODE NAMES node nodejs)
  # A glob, so that installing either of these makes the next build look again.
  file(GLOB bundler CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/node_modules/esbuild/package.json)
  file(GLOB libc CONFIGURE_DEPENDS /usr/lib/wasm32-wasi/libc.a)
  if(PERRON_CLANG)
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/probe.c "#include <stdlib.h>\nint main(void) { abort(); }")
    execute_process(COMMAND ${PERRON_CLANG} --target=wasm32-wasi probe.c -o probe.wasm
      WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  endif()
  if(NOT PERRON_CLANG OR failed)
    set(missing "clang that can build for wasm32-wasi" PARENT_SCOPE)
  elseif(NOT PERRON_NODE)
    set(missing "Node.js" PARENT_SCOPE)
  elseif(NOT bundler)
    set(missing "node_modules" PARENT_SCOPE)
  endif()
endfunction()

if(PERRON_NPM_CI AND NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules)
  execute_process(COMMAND npm ci --omit=dev --ignore-scripts --fetch-retries=0
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
find_page_tools()
if(missing)
  message(STATUS "Leaving out the playground (perron view): there is no ${missing}. "
                 "Use scripts/run, or install ${packages} and run 'npm ci'.")
  target_sources(libperron PRIVATE no_page.c)
  return()
endif()

file(GLOB core CONFIGURE_DEPENDS ../core/*.c)
list(FILTER core EXCLUDE REGEX "/(library|machine)\\.c$")
set(solvers afford bicgstab gauss_seidel krylov power surfer)
list(TRANSFORM solvers REPLACE ".+" "${PROJECT_SOURCE_DIR}/solvers/\\0.c")
file(GLOB headers CONFIGURE_DEPENDS *.h module/*.h module/include/*.h ../core/*.h
     ../include/perron/*.h ${PROJECT_SOURCE_DIR}/solvers/*.h)
set(sources ${module} ${CMAKE_CURRENT_SOURCE_DIR}/flow.c ${core} ${solvers})

# Alone in a folder, so that this machine's other headers stay out of the module.
configure_file(${XXHASH_INCLUDE_DIR}/xxhash.h include/xxhash.h COPYONLY)
add_custom_command(OUTPUT module.wasm
  COMMAND ${PERRON_CLANG} --target=wasm32-wasi -mexec-model=reactor -std=gnu17 -O2
          -ffp-contract=off -fvisibility=hidden -D_GNU_SOURCE -isystem include
          -I${CMAKE_CURRENT_SOURCE_DIR}/module/include -I${PROJECT_SOURCE_DIR}/src/include
          -I${PROJECT_SOURCE_DIR}/src -I${PROJECT_SOURCE_DIR} ${sources} -o module.wasm
          -Wl,--export-dynamic,--export=malloc,--export=free,--strip-all
          -Wl,--stack-first,-z,stack-size=1048576
  DEPENDS ${sources} ${headers}
  COMMENT "Compiling the core to WebAssembly" VERBATIM)

file(GLOB_RECURSE page CONFIGURE_DEPENDS page/*)
add_custom_command(OUTPUT page.c
  COMMAND ${PERRON_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.js module.wasm page.c
  DEPENDS bundle.js module.wasm ${page} ${PROJECT_SOURCE_DIR}/package-lock.json
  COMMENT "Bundling the playground" VERBATIM)
add_custom_target(playground_page DEPENDS page.c)

add_library(playground OBJECT ${CMAKE_CURRENT_BINARY_DIR}/page.c)
add_dependencies(playground playground_page)
target_sources(libperron PRIVATE $<TARGET_OBJECTS:playground>)
set_property(TARGET libperron PROPERTY PERRON_HAS_PAGE ON)
