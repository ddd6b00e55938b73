# What `cmake --install` and `cpack` produce.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/layoutc")
configure_package_config_file(cmake/layoutcConfig.cmake.in package/layoutcConfig.cmake
  INSTALL_DESTINATION "${package_folder}"
  PATH_VARS CMAKE_INSTALL_BINDIR
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
# The generated code is portable, so a package serves projects of any word size.
write_basic_package_version_file(package/layoutcConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

install(TARGETS layoutc)
if(TARGET layoutc-import)
  install(TARGETS layoutc-import)
endif()
install(FILES
  cmake/LayoutcLibrary.cmake
  "${PROJECT_BINARY_DIR}/package/layoutcConfig.cmake"
  "${PROJECT_BINARY_DIR}/package/layoutcConfigVersion.cmake"
  DESTINATION "${package_folder}")
install(FILES schema/layoutc.schema.json DESTINATION "${CMAKE_INSTALL_DATADIR}/layoutc")
install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples generated schema templates TYPE DOC) # with what the docs link to
if(LAYOUTC_YAML_SOURCE_DIR)
  install(FILES "${LAYOUTC_YAML_SOURCE_DIR}/License" TYPE DOC RENAME libyaml-license.txt)
endif()

if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(CPACK_GENERATOR TGZ DEB)
else()
  set(CPACK_GENERATOR TGZ)
endif()
set(CPACK_PACKAGE_CONTACT "layoutc maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
