add_executable(spirv2wgsl
  assembly.c
  batch.c
  code.c
  depfile.c
  document.c
  files.c
  folder.c
  help.c
  hlsl.c
  hlsl_formats.c
  hlsl_registers.c
  hlsl_semantics.c
  inputs.c
  interrupt.c
  job.c
  language.c
  main.c
  output.c
  paths.c
  plan.c
  project.c
  project_file.c
  report.c
  response_file.c
  settings.c
  shader.c
  shifts.c
  sniff.c
  source_map.c
  support.c
  threads.c
  unmatched.c
  variables.c
  words.c)
add_executable(spirv2wgsl::command ALIAS spirv2wgsl)
set_target_properties(spirv2wgsl PROPERTIES
  EXPORT_NAME command RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(spirv2wgsl PRIVATE spirv2wgsl_objects
                      spirv2wgsl_front_ends spirv2wgsl_jansson)

if(SPIRV2WGSL_SOURCE_INPUT)
  target_sources(spirv2wgsl PRIVATE ascii.c glslang_log.c glslang_shim.cc
                 includes.c source.c source_limits.c)
else()
  target_sources(spirv2wgsl PRIVATE without_glslang.c)
endif()
if(SPIRV2WGSL_ASSEMBLY_INPUT)
  target_sources(spirv2wgsl PRIVATE spirv_tools.c)
else()
  target_sources(spirv2wgsl PRIVATE without_spirv_tools.c)
endif()

if(WIN32)
  target_sources(spirv2wgsl PRIVATE system_windows.c)
else()
  target_sources(spirv2wgsl PRIVATE system_posix.c)
  find_package(Iconv REQUIRED)
  target_link_libraries(spirv2wgsl PRIVATE Threads::Threads Iconv::Iconv)
endif()
if(MINGW)
  # It starts at wmain, and loads no library that Windows lacks.
  target_link_options(spirv2wgsl PRIVATE -municode -static)
elseif(MSVC)
  target_compile_options(spirv2wgsl PRIVATE /experimental:c11atomics)
  target_link_options(spirv2wgsl PRIVATE wsetargv.obj)
endif()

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
