if(NOT GTest_FOUND OR NOT TARGET GTest::gmock)
  # The command still builds, but the tests must not seem to pass.
  set(problem "The tests need GoogleTest (Debian: libgtest-dev libgmock-dev)")
  message(STATUS "spirv2wgsl: ${problem}")
  add_test(NAME googletest_is_missing COMMAND "${CMAKE_COMMAND}" -E echo ${problem})
  set_tests_properties(googletest_is_missing PROPERTIES WILL_FAIL ON)
  return()
endif()

# Builds <folder>/*.cc as one program, spirv2wgsl_<folder>_tests.
function(spirv2wgsl_add_suite folder)
  set(target spirv2wgsl_${folder}_tests)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_executable(${target} ${sources})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_definitions(${target} PRIVATE
                             "SPIRV2WGSL_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
  # Optimizing the tests' own code takes longer than running it.
  if(SPIRV2WGSL_GCC_LIKE)
    target_compile_options(${target} PRIVATE -O0 -fno-lto)
  endif()
  target_link_libraries(${target} PRIVATE GTest::gmock GTest::gtest_main
                        spirv2wgsl_front_ends)
  add_test(NAME ${folder} COMMAND ${target})
endfunction()

spirv2wgsl_add_suite(unit)
target_link_libraries(spirv2wgsl_unit_tests PRIVATE spirv2wgsl_objects)
find_file(SPIRV2WGSL_GRAMMAR spirv/unified1/spirv.core.grammar.json REQUIRED
          HINTS "${SPIRV2WGSL_SPIRV_HEADERS}" "${SPIRV-Headers_SOURCE_DIR}/include"
          DOC "The grammar of SPIR-V that the tests walk")
set_source_files_properties(unit/grammar_test.cc PROPERTIES COMPILE_DEFINITIONS
                            "SPIRV2WGSL_GRAMMAR=\"${SPIRV2WGSL_GRAMMAR}\"")

add_executable(spirv2wgsl_planted_faults verifier/planted_faults.c)
target_link_libraries(spirv2wgsl_planted_faults PRIVATE spirv2wgsl_objects)
add_test(NAME verifier COMMAND spirv2wgsl_planted_faults)

add_test(NAME layers COMMAND "${PROJECT_SOURCE_DIR}/scripts/check-layers")

spirv2wgsl_add_suite(cli)
target_compile_definitions(spirv2wgsl_cli_tests PRIVATE
                           "SPIRV2WGSL_COMMAND=\"$<TARGET_FILE:spirv2wgsl>\"")
add_dependencies(spirv2wgsl_cli_tests spirv2wgsl)

set(golden "${CMAKE_CURRENT_SOURCE_DIR}/golden")
add_test(NAME golden COMMAND "${golden}/run" $<TARGET_FILE:spirv2wgsl>)
add_custom_target(refresh_goldens COMMAND "${golden}/run"
                  $<TARGET_FILE:spirv2wgsl> --refresh VERBATIM)

# Dawn validates the golden files, and the WGSL that the unit tests leave.
set(kept "${CMAKE_CURRENT_BINARY_DIR}/unit_wgsl")
set_tests_properties(unit PROPERTIES ENVIRONMENT "SPIRV2WGSL_KEEP_WGSL=${kept}"
                     FIXTURES_SETUP unit_wgsl)
add_test(NAME golden_on_dawn
         COMMAND node "${golden}/validate.mjs" "${golden}/expected")
add_test(NAME unit_on_dawn COMMAND node "${golden}/validate.mjs" "${kept}")
set_tests_properties(unit_on_dawn PROPERTIES FIXTURES_REQUIRED unit_wgsl)
# Either may install the npm packages.
set_tests_properties(golden_on_dawn unit_on_dawn PROPERTIES RESOURCE_LOCK npm)
