set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_executable(spirv2wgsl_bench EXCLUDE_FROM_ALL
               spirv2wgsl_bench.c harness.c translate.c)
target_link_libraries(spirv2wgsl_bench PRIVATE spirv2wgsl_objects)

# --wrap needs machine code, which the static library is.
add_executable(spirv2wgsl_heap EXCLUDE_FROM_ALL
               spirv2wgsl_heap.c harness.c translate.c)
set_target_properties(spirv2wgsl_heap PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
target_link_libraries(spirv2wgsl_heap PRIVATE spirv2wgsl_static)
target_link_options(spirv2wgsl_heap PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
