add_executable(bare-dgesv EXCLUDE_FROM_ALL bare_dgesv.c)
target_include_directories(bare-dgesv SYSTEM PRIVATE ${OPENBLAS_INCLUDE_DIR} ${LAPACKE_INCLUDE_DIR})
target_link_libraries(bare-dgesv PRIVATE libperron ${LAPACKE_LIBRARY} ${OPENBLAS_LIBRARY})

add_executable(pass-limit EXCLUDE_FROM_ALL pass_limit.c)
target_link_libraries(pass-limit PRIVATE libperron)
