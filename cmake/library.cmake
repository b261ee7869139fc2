# The library, compiled once: as objects for this project's own programs, and
# as static and shared libraries that export only the public API.

include("${PROJECT_SOURCE_DIR}/sources.cmake")

# api/ also holds private headers, which must not reach a user's include path.
set(SPIRV2WGSL_PUBLIC_INCLUDE "${PROJECT_BINARY_DIR}/include")
configure_file(api/spirv2wgsl.h "${SPIRV2WGSL_PUBLIC_INCLUDE}/spirv2wgsl.h"
               COPYONLY)

# Release builds are for size, but for what most translations run. -O3 would add
# a tenth to the size, and nothing to the speed.
function(spirv2wgsl_optimize level)
  foreach(names ${ARGN})
    set(files ${SPIRV2WGSL_LIBRARY_SOURCES})
    list(FILTER files INCLUDE REGEX "^${names}")
    set_source_files_properties(${files} PROPERTIES
                                COMPILE_OPTIONS $<$<CONFIG:Release>:${level}>)
  endforeach()
endfunction()

if(SPIRV2WGSL_GCC_LIKE)
  spirv2wgsl_optimize(-Os ".")
  spirv2wgsl_optimize(-O2 util "api/(passes|translate)" inspector/spelling
    "ast/(analyses|builder|constants|fold|module|node|statements)"
    "sem/(builtins|layout|operators|types)"
    "reader/(read|index/(decode|names)|flow/(flow|phis)|operations/(arithmetic|operations))"
    "reader/(instructions/(instructions|memory|operands)|types/(constants|layouts|types)|variables/var)"
    "lower/(bindings|exits|handles|images|interface|kills|ports|memory/(layout|storage)|uniformity/analysis)"
    optimize
    "shape/(constants|expressions|identifiers|limits|local_names|names|program|scopes|statements)"
    "writer/(expressions|statements|wgsl|wrapping)")
endif()

function(spirv2wgsl_add_objects target)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${SPIRV2WGSL_LIBRARY_SOURCES})
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}"
                             "${SPIRV2WGSL_PUBLIC_INCLUDE}")
  target_link_libraries(${target} PUBLIC spirv2wgsl_spirv_headers)
  # Nothing unwinds through the library: it calls no callback.
  if(SPIRV2WGSL_GCC_LIKE AND NOT WIN32)
    target_compile_options(${target} PRIVATE
                           $<$<CONFIG:Release>:-fno-asynchronous-unwind-tables>)
  endif()
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
                        C_VISIBILITY_PRESET hidden)
endfunction()

# Links the objects into one and makes the internal names local to it, so that
# they cannot clash with a program's. The result is machine code even with
# link-time optimization, so any compiler can link it.
function(spirv2wgsl_merge_objects objects output)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  separate_arguments(flags NATIVE_COMMAND
    "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}}")
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    list(APPEND flags -flinker-output=nolto-rel)
  else()
    # Clang would copy a sanitizer's runtime into the object.
    list(APPEND flags -fno-sanitize=all -Wno-unused-command-line-argument)
    if(CMAKE_C_COMPILER_TARGET)
      list(APPEND flags "--target=${CMAKE_C_COMPILER_TARGET}")
    endif()
  endif()
  if(SPIRV2WGSL_USES_LTO)
    list(APPEND flags ${CMAKE_C_COMPILE_OPTIONS_IPO})
  endif()
  # Names with a leading underscore belong to the compiler.
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_C_COMPILER}" ${flags} ${SPIRV2WGSL_CODE_MODEL} -r -nostdlib
            -o "${output}" "$<TARGET_OBJECTS:${objects}>"
    COMMAND "${CMAKE_OBJCOPY}" --wildcard "--keep-global-symbol=spirv2wgsl_*"
            "--keep-global-symbol=_*" "${output}"
    DEPENDS ${objects} "$<TARGET_OBJECTS:${objects}>"
    COMMENT "Merging the library's objects"
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

spirv2wgsl_add_objects(spirv2wgsl_objects)

if(MINGW AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  # MinGW's default model reaches data through pointers that the linker merges
  # by name, so a program's variable could stand in for one of ours.
  set(SPIRV2WGSL_CODE_MODEL -mcmodel=small)
  target_compile_options(spirv2wgsl_objects PRIVATE ${SPIRV2WGSL_CODE_MODEL})
endif()

if(SPIRV2WGSL_GCC_LIKE AND CMAKE_OBJCOPY AND NOT APPLE AND NOT EMSCRIPTEN)
  set(merged "${PROJECT_BINARY_DIR}/spirv2wgsl$<CONFIG>${CMAKE_C_OUTPUT_EXTENSION}")
  spirv2wgsl_merge_objects(spirv2wgsl_objects "${merged}")
  add_library(spirv2wgsl_static STATIC "${merged}")
else()
  add_library(spirv2wgsl_static STATIC $<TARGET_OBJECTS:spirv2wgsl_objects>)
endif()

if(WIN32)
  # A DLL's exports are marked when it is compiled.
  spirv2wgsl_add_objects(spirv2wgsl_dll_objects)
  target_compile_definitions(spirv2wgsl_dll_objects
                             PRIVATE SPIRV2WGSL_BUILDING_SHARED)
  add_library(spirv2wgsl_shared SHARED $<TARGET_OBJECTS:spirv2wgsl_dll_objects>)
else()
  add_library(spirv2wgsl_shared SHARED $<TARGET_OBJECTS:spirv2wgsl_objects>)
endif()
if(SPIRV2WGSL_GCC_LIKE AND NOT WIN32)
  # With link-time optimization, the code is made here.
  target_link_options(spirv2wgsl_shared PRIVATE
                      $<$<CONFIG:Release>:-fno-asynchronous-unwind-tables>)
endif()
set_target_properties(spirv2wgsl_shared PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

foreach(kind static shared)
  set_target_properties(spirv2wgsl_${kind} PROPERTIES
    OUTPUT_NAME spirv2wgsl EXPORT_NAME ${kind} LINKER_LANGUAGE C)
  target_include_directories(spirv2wgsl_${kind} INTERFACE
    "$<BUILD_INTERFACE:${SPIRV2WGSL_PUBLIC_INCLUDE}>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  add_library(spirv2wgsl::${kind} ALIAS spirv2wgsl_${kind})
  if(NOT SPIRV2WGSL_INSTALL)
    set_target_properties(spirv2wgsl_${kind} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()

if(BUILD_SHARED_LIBS)
  add_library(spirv2wgsl::spirv2wgsl ALIAS spirv2wgsl_shared)
else()
  add_library(spirv2wgsl::spirv2wgsl ALIAS spirv2wgsl_static)
endif()
