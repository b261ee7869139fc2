# What `cmake --install` and CPack put on a machine.

include(CMakePackageConfigHelpers)

install(TARGETS spirv2wgsl_static spirv2wgsl_shared EXPORT spirv2wgsl)
install(FILES api/spirv2wgsl.h TYPE INCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)

if(SPIRV2WGSL_BUILD_COMMAND)
  install(TARGETS spirv2wgsl EXPORT spirv2wgsl)
  install(FILES third_party/README.md TYPE DOC RENAME third-party.md)
  install(FILES cli/completion.bash RENAME spirv2wgsl
          DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
  install(FILES cli/completion.zsh RENAME _spirv2wgsl
          DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions")
  if(TARGET spirv2wgsl_manual)
    install(FILES "${PROJECT_BINARY_DIR}/spirv2wgsl.1"
            DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  endif()
endif()
install(DIRECTORY docs/ TYPE DOC FILES_MATCHING PATTERN "*.md" PATTERN "*.json")

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/spirv2wgsl")
install(EXPORT spirv2wgsl NAMESPACE spirv2wgsl:: FILE spirv2wgsl-targets.cmake
        DESTINATION "${package_folder}")
write_basic_package_version_file(spirv2wgsl-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES cmake/spirv2wgsl-config.cmake cmake/spirv2wgsl_add_shaders.cmake
              "${PROJECT_BINARY_DIR}/spirv2wgsl-config-version.cmake"
        DESTINATION "${package_folder}")

# Relative paths let the prefix be chosen at install time, or moved after it.
set(prefix "${CMAKE_INSTALL_PREFIX}")
cmake_path(RELATIVE_PATH prefix OUTPUT_VARIABLE pkgconfig_to_prefix
           BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
file(RELATIVE_PATH prefix_to_libdir "${prefix}" "${CMAKE_INSTALL_FULL_LIBDIR}")
file(RELATIVE_PATH prefix_to_includedir "${prefix}"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/spirv2wgsl.pc.in spirv2wgsl.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/spirv2wgsl.pc"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The spirv2wgsl project"
      CACHE STRING "The package's maintainer")
  set(CPACK_PACKAGE_DESCRIPTION
      "A command, and a C library that needs only libc.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_COMPRESSION_TYPE gzip)
  # Debian's zsh does not search site-functions below /usr.
  set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake")
  include(CPack)
endif()
