# What `cmake --install` and `cpack` give. No file names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/clsl)
# So that they find an ECL that is not the system's.
set_target_properties(clsl clsl_shared PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS clsl clsl_shared clsl_static EXPORT clsl
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(TARGET clsl_window_shared)
  install(TARGETS clsl_window_shared EXPORT clsl)
  configure_file(cmake/clsl-window.pc.in clsl-window.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/clsl-window.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
install(EXPORT clsl NAMESPACE clsl:: FILE clsl-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(clsl-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/clsl-config.cmake cmake/clsl-shaders.cmake
              ${PROJECT_BINARY_DIR}/clsl-config-version.cmake DESTINATION ${package_folder})

install(DIRECTORY runtime/include/clsl TYPE INCLUDE)
install(DIRECTORY demos DESTINATION ${CMAKE_INSTALL_DATADIR}/clsl PATTERN build EXCLUDE)
install(FILES docs/clsl.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/clsl PATTERN *.1 EXCLUDE)

set(pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_prefix ${pc_folder} ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH pc_to_headers ${pc_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH pc_to_programs ${pc_folder} ${CMAKE_INSTALL_FULL_BINDIR})
list(TRANSFORM CLSL_SYSTEM_LIBRARIES PREPEND -l REGEX "^[a-z]" OUTPUT_VARIABLE pc_private_libraries)
list(JOIN pc_private_libraries " " pc_private_libraries)
configure_file(cmake/clsl.pc.in clsl.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/clsl.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The clsl project")
  set(CPACK_PACKAGE_DESCRIPTION
      "A compiler and runtime for shaders written in Common Lisp, with a C library.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  # dpkg-shlibdeps finds what is linked. The loader and ECL's modules are opened at run time.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "ecl, libvulkan1")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd, cl-swank, netbase, ffmpeg, libassimp5")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
      "libvulkan-dev, libecl-dev, libgc-dev, libexif-dev, libshaderc-dev, glslang-dev, spirv-tools"
      "libspirv-cross-c-shared-dev, libdeflate-dev")
  list(JOIN CPACK_DEBIAN_PACKAGE_SUGGESTS ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
  include(CPack)
endif()
