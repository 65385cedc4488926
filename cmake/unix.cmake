# The program for Linux and macOS, its installation, and its Debian package.
include(cmake/desktop.cmake)
include(GNUInstallDirs)
set(docs ${CMAKE_INSTALL_DATADIR}/doc/faultline)

# Debian wants the man page and the changelog compressed.
function(faultline_install_compressed source name destination)
  set(compressed ${PROJECT_BINARY_DIR}/${name}.gz)
  add_custom_command(OUTPUT ${compressed} DEPENDS ${source} COMMAND gzip -9nc ${source} > ${compressed})
  add_custom_target(compressed_${name} DEPENDS ${compressed})
  add_dependencies(faultline compressed_${name})
  install(FILES ${compressed} DESTINATION ${destination})
endfunction()

set_target_properties(faultline PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS faultline)
install(FILES resources/faultline.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES resources/faultline.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES resources/faultline.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo RENAME org.faultline.Faultline.metainfo.xml)
install(FILES resources/faultline-mime.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages RENAME faultline.xml)
install(FILES README.md CHANGELOG.md LICENSE resources/copyright DESTINATION ${docs})
install(DIRECTORY docs DESTINATION ${docs})
faultline_install_compressed(${PROJECT_SOURCE_DIR}/resources/faultline.1 faultline.1 ${CMAKE_INSTALL_MANDIR}/man1)
faultline_install_compressed(${PROJECT_SOURCE_DIR}/CHANGELOG.md changelog ${docs})

set(CPACK_PACKAGE_NAME faultline)
# The project has no mailbox, but a .deb must give an address. Whoever hands the package out should set their own.
set(CPACK_PACKAGE_CONTACT "The Faultline maintainers <faultline@example.org>" CACHE STRING "Who to ask about the package")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# What no linker sees: the platform plugins for X11 and Wayland.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Drag a pause, a clock skew or a retry count, and watch the failure appear.
This program is under the GNU GPL, version 3 only, because it uses Qt Charts.")
include(CPack)
