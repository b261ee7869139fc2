cmake_minimum_required(VERSION 3.21...3.25)

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/api/spirv2wgsl.h" version_line
     REGEX "^#define SPIRV2WGSL_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(spirv2wgsl VERSION ${version} LANGUAGES C
        DESCRIPTION "Translates Vulkan SPIR-V to WGSL")

# Unless they ask, a subproject and Windows get the library alone: a C compiler
# and SPIRV-Headers are then enough.
set(wants_command OFF)
if(PROJECT_IS_TOP_LEVEL AND UNIX AND NOT EMSCRIPTEN)
  set(wants_command ON)
endif()
option(SPIRV2WGSL_BUILD_COMMAND "Build the command" ${wants_command})
option(SPIRV2WGSL_BUILD_TESTS "Build the tests, fuzzers and benchmarks"
       ${wants_command})
option(SPIRV2WGSL_SOURCE_INPUT "The command reads GLSL and HLSL, with glslang" ON)
option(SPIRV2WGSL_ASSEMBLY_INPUT
       "The command reads assembly and validates, with SPIRV-Tools" ON)
option(SPIRV2WGSL_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
option(SPIRV2WGSL_LTO "Use link-time optimization in release builds" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE
   AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
if(SPIRV2WGSL_BUILD_COMMAND
   AND (SPIRV2WGSL_SOURCE_INPUT OR SPIRV2WGSL_ASSEMBLY_INPUT))
  enable_language(CXX)
endif()

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(third_party/dependencies.cmake)
include(cmake/library.cmake)
include(cmake/spirv2wgsl_add_shaders.cmake)

if(SPIRV2WGSL_BUILD_COMMAND)
  add_subdirectory(cli)
endif()
# The tests are written in GLSL and assembly.
if(SPIRV2WGSL_BUILD_COMMAND AND SPIRV2WGSL_BUILD_TESTS
   AND SPIRV2WGSL_SOURCE_INPUT AND SPIRV2WGSL_ASSEMBLY_INPUT)
  enable_testing()
  add_subdirectory(bench)
  add_subdirectory(test)
  add_subdirectory(fuzzers)
endif()
if(SPIRV2WGSL_INSTALL)
  include(cmake/install.cmake)
endif()
