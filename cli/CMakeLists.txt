add_executable(spirv2wgsl
  ascii.c
  assembly.c
  batch.c
  code.c
  depfile.c
  document.c
  files.c
  folder.c
  glslang_log.c
  glslang_shim.cc
  help.c
  hlsl.c
  hlsl_formats.c
  hlsl_registers.c
  hlsl_semantics.c
  includes.c
  inputs.c
  interrupt.c
  job.c
  language.c
  main.c
  output.c
  plan.c
  project.c
  project_file.c
  report.c
  response_file.c
  settings.c
  shader.c
  shifts.c
  sniff.c
  source.c
  source_limits.c
  spirv_tools.c
  support.c
  threads.c
  unmatched.c
  variables.c
  words.c)
add_executable(spirv2wgsl::command ALIAS spirv2wgsl)
set_target_properties(spirv2wgsl PROPERTIES
  EXPORT_NAME command RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# For POSIX and vasprintf, which glibc and MinGW hide in strict C.
target_compile_definitions(spirv2wgsl PRIVATE _GNU_SOURCE)
target_link_libraries(spirv2wgsl PRIVATE spirv2wgsl_objects
                      spirv2wgsl_front_ends spirv2wgsl_jansson)
# glslang has no type information for a subclass or a sanitizer to refer to, and
# the C code gains nothing from being optimized with the shim.
if(SPIRV2WGSL_GCC_LIKE)
  set_source_files_properties(glslang_shim.cc
                              PROPERTIES COMPILE_OPTIONS "-fno-rtti;-fno-lto")
endif()

# Start-up time is mostly relocation. With the C++ runtime linked in, at a fixed
# address, the front ends are pages that nobody touches until an input needs
# them, and the one file can be copied anywhere.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_C_FLAGS MATCHES "sanitize")
  target_link_options(spirv2wgsl PRIVATE -static-libstdc++ -static-libgcc
                      -no-pie LINKER:--gc-sections)
endif()

if(SPIRV2WGSL_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  set(manual "${PROJECT_BINARY_DIR}/spirv2wgsl.1")
  set(script "${PROJECT_SOURCE_DIR}/cmake/write_manual.cmake")
  add_custom_command(
    OUTPUT "${manual}"
    COMMAND "${CMAKE_COMMAND}" "-DCOMMAND_PATH=$<TARGET_FILE:spirv2wgsl>"
            "-DTEMPLATE=${CMAKE_CURRENT_SOURCE_DIR}/spirv2wgsl.1.in"
            "-DOUTPUT=${manual}" -DVERSION=${PROJECT_VERSION} -P "${script}"
    DEPENDS spirv2wgsl spirv2wgsl.1.in "${script}"
    COMMENT "Writing the manual page"
    VERBATIM)
  add_custom_target(spirv2wgsl_manual ALL DEPENDS "${manual}")
endif()
