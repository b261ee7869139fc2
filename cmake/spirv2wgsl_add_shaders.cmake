# spirv2wgsl_add_shaders(<name> {SOURCES <file>... | PROJECT <file>}
#                        [OUTPUT_DIRECTORY <dir>] [BASE_DIRECTORY <dir>]
#                        [DEFINES <NAME[=VALUE]>...]
#                        [INCLUDE_DIRECTORIES <dir>...] [OPTIONS <argument>...]
#                        [REFLECTION] [SOURCE_MAP]
#                        [OUTPUT_VARIABLE <variable>])
#
# Adds a target that translates shaders at build time, and again when a source
# or a file that it includes changes. docs/building.md has the details.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21...3.25)

# Lists none for a file that is not a project; the command then says why.
function(_spirv2wgsl_project_outputs file folder extensions variable)
  file(READ "${file}" start LIMIT 3 HEX)
  if(start STREQUAL "efbbbf")
    file(READ "${file}" text OFFSET 3)
  else()
    file(READ "${file}" text)
  endif()
  set(outputs)
  string(JSON count ERROR_VARIABLE error LENGTH "${text}" pipelines)
  if(NOT error AND count GREATER 0)
    math(EXPR last "${count} - 1")
    foreach(index RANGE ${last})
      string(JSON pipeline ERROR_VARIABLE error
             MEMBER "${text}" pipelines ${index})
      if(NOT error)
        foreach(extension IN LISTS extensions)
          list(APPEND outputs "${folder}/${pipeline}.${extension}")
        endforeach()
      endif()
    endforeach()
  endif()
  set(${variable} "${outputs}" PARENT_SCOPE)
endfunction()

function(spirv2wgsl_add_shaders name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "REFLECTION;SOURCE_MAP"
    "PROJECT;OUTPUT_DIRECTORY;BASE_DIRECTORY;OUTPUT_VARIABLE"
    "SOURCES;DEFINES;INCLUDE_DIRECTORIES;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR (arg_SOURCES AND arg_PROJECT)
     OR NOT (arg_SOURCES OR arg_PROJECT))
    message(FATAL_ERROR "spirv2wgsl_add_shaders(${name}) expects SOURCES and "
                        "then files, or PROJECT and then one file")
  endif()

  if(TARGET spirv2wgsl::command AND NOT CMAKE_CROSSCOMPILING)
    set(command spirv2wgsl::command)
  else()
    find_program(SPIRV2WGSL_EXECUTABLE spirv2wgsl REQUIRED)
    set(command "${SPIRV2WGSL_EXECUTABLE}")
  endif()

  set(base "${arg_BASE_DIRECTORY}")
  set(root "${arg_OUTPUT_DIRECTORY}")
  cmake_path(ABSOLUTE_PATH base NORMALIZE)
  cmake_path(ABSOLUTE_PATH root NORMALIZE
             BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  set(options ${arg_OPTIONS})
  foreach(define IN LISTS arg_DEFINES)
    list(APPEND options "-D${define}")
  endforeach()
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    list(APPEND options "-I${folder}")
  endforeach()
  set(extensions wgsl)
  if(arg_REFLECTION OR arg_PROJECT)
    list(APPEND options --emit wgsl,reflection)
    list(APPEND extensions json)
  endif()
  if(arg_SOURCE_MAP)
    list(APPEND options --emit wgsl,source-map)
    list(APPEND extensions wgsl.map)
  endif()

  set(all_outputs)
  set(stamp)
  if(arg_PROJECT)
    cmake_path(ABSOLUTE_PATH arg_PROJECT NORMALIZE)
    string(REGEX REPLACE "(.)/$" "\\1" root "${root}")
    set_property(DIRECTORY APPEND
                 PROPERTY CMAKE_CONFIGURE_DEPENDS "${arg_PROJECT}")
    _spirv2wgsl_project_outputs("${arg_PROJECT}" "${root}" "${extensions}"
                                all_outputs)
    # A failed run still writes the other pipelines, so no output can stand for
    # the whole.
    set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${name}.stamp")
    add_custom_command(
      OUTPUT "${stamp}" ${all_outputs}
      COMMAND "${command}" ${options} --project "${arg_PROJECT}" --quiet
              --out-dir "${root}" -MF "${stamp}.d" -MT "${stamp}"
      COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
      DEPENDS "${arg_PROJECT}" "${command}"
      DEPFILE "${stamp}.d"
      COMMENT "Translating the project ${name} to WGSL"
      VERBATIM)
  endif()
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${base}"
               OUTPUT_VARIABLE relative)
    if(relative MATCHES "^\\.\\./")
      cmake_path(GET source FILENAME relative)
    endif()
    # Names the outputs as --out-dir does.
    set(stem "${relative}")
    string(TOLOWER "${relative}" lowered)
    if(lowered MATCHES "\\.(spv|spirv|spvasm|glsl|hlsl)$")
      cmake_path(REMOVE_EXTENSION stem LAST_ONLY)
    endif()
    cmake_path(ABSOLUTE_PATH stem NORMALIZE BASE_DIRECTORY "${root}")
    cmake_path(GET stem PARENT_PATH folder)
    set(outputs)
    foreach(extension IN LISTS extensions)
      list(APPEND outputs "${stem}.${extension}")
    endforeach()
    add_custom_command(
      OUTPUT ${outputs}
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
      COMMAND "${command}" ${options} "${source}" -o "${stem}.wgsl" -MD
      DEPENDS "${source}" "${command}"
      DEPFILE "${stem}.wgsl.d"
      COMMENT "Translating ${relative} to WGSL"
      VERBATIM)
    list(APPEND all_outputs ${outputs})
  endforeach()

  add_custom_target(${name} ALL DEPENDS ${stamp} ${all_outputs})
  if(arg_OUTPUT_VARIABLE)
    set(${arg_OUTPUT_VARIABLE} "${all_outputs}" PARENT_SCOPE)
  endif()
endfunction()

cmake_policy(POP)
