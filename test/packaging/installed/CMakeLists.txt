# A project that uses the installed package. test/packaging/run adds example.c.
cmake_minimum_required(VERSION 3.21)
project(installed C)

find_package(spirv2wgsl 0.1 REQUIRED)

foreach(kind spirv2wgsl shared)
  add_executable(with_${kind} example.c)
  target_link_libraries(with_${kind} PRIVATE spirv2wgsl::${kind})
endforeach()

spirv2wgsl_add_shaders(shaders
  SOURCES "shaders/a folder/scale.comp" shaders/scale.SPV
  BASE_DIRECTORY shaders OUTPUT_DIRECTORY wgsl
  INCLUDE_DIRECTORIES include DEFINES FACTOR=3 OPTIONS --validate
  REFLECTION OUTPUT_VARIABLE outputs)
file(WRITE "${PROJECT_BINARY_DIR}/outputs" "${outputs}")

spirv2wgsl_add_shaders(with_defaults SOURCES shaders/scale.SPV)

spirv2wgsl_add_shaders(whole PROJECT "shaders/a project.json"
  OUTPUT_DIRECTORY pipelines DEFINES FACTOR=4 OUTPUT_VARIABLE outputs)
file(WRITE "${PROJECT_BINARY_DIR}/project_outputs" "${outputs}")
