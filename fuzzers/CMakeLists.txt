# The damage tool builds anywhere. The libFuzzer targets need Clang, and a build
# folder of their own with -DSPIRV2WGSL_FUZZ=ON; see fuzzers/run.

add_library(spirv2wgsl_fuzz_support STATIC EXCLUDE_FROM_ALL check.c mutate.c)
target_link_libraries(spirv2wgsl_fuzz_support PUBLIC spirv2wgsl_objects)

add_executable(spirv2wgsl_damage EXCLUDE_FROM_ALL damage.c)
target_link_libraries(spirv2wgsl_damage PRIVATE spirv2wgsl_fuzz_support spirv2wgsl_objects)

option(SPIRV2WGSL_FUZZ "Build the libFuzzer targets" OFF)
if(SPIRV2WGSL_FUZZ)
  foreach(kind bytes mutation options)
    add_executable(${kind}_fuzzer ${kind}_fuzzer.c)
    target_link_libraries(${kind}_fuzzer PRIVATE spirv2wgsl_fuzz_support spirv2wgsl_objects)
    target_link_options(${kind}_fuzzer PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
