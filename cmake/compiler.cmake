# Language standards, warnings and link-time optimization, for this project's
# targets only.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  set(SPIRV2WGSL_GCC_LIKE ON)
  add_compile_options(-Wall -Wextra)
endif()

set(SPIRV2WGSL_USES_LTO OFF)
if(SPIRV2WGSL_LTO AND CMAKE_BUILD_TYPE MATCHES "Rel")
  if(NOT DEFINED CACHE{SPIRV2WGSL_LTO_WORKS})
    include(CheckIPOSupported)
    check_ipo_supported(RESULT lto_works LANGUAGES C)
    set(SPIRV2WGSL_LTO_WORKS ${lto_works} CACHE INTERNAL "")
  endif()
  set(SPIRV2WGSL_USES_LTO ${SPIRV2WGSL_LTO_WORKS})
  if(NOT SPIRV2WGSL_USES_LTO)
    message(STATUS "spirv2wgsl: this tool chain has no link-time optimization")
  endif()
endif()
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ${SPIRV2WGSL_USES_LTO})
