# The Windows program, and the zip that `cpack` makes of it.
include(cmake/desktop.cmake)
enable_language(RC)

configure_file(resources/faultline.rc.in faultline.rc @ONLY)
target_sources(faultline PRIVATE ${PROJECT_BINARY_DIR}/faultline.rc)
set_target_properties(faultline PROPERTIES WIN32_EXECUTABLE ON qt_no_entrypoint ON)

add_executable(launcher app/platform/windows/launcher/main.cpp)
set_target_properties(launcher PROPERTIES OUTPUT_NAME faultline SUFFIX .com AUTOMOC OFF)
add_dependencies(faultline launcher)

foreach(program IN ITEMS faultline launcher)
  if(MSVC)
    target_link_options(${program} PRIVATE /ENTRY:wmainCRTStartup /MANIFEST:NO wsetargv.obj)
  else()
    target_link_options(${program} PRIVATE -municode -s)
  endif()
endforeach()
target_compile_definitions(faultline PRIVATE NOMINMAX)
if(MINGW)
  target_link_options(faultline_app INTERFACE -u __cxa_thread_atexit)  # so that mingw_threads.cpp is always linked
  set_source_files_properties(app/platform/windows/mingw_threads.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endif()

install(TARGETS faultline launcher DESTINATION .)
install(FILES LICENSE DESTINATION licences RENAME GPL-3.txt)
install(FILES resources/copyright DESTINATION licences RENAME faultline.txt)
install(FILES resources/notices/libraries.txt DESTINATION licences)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME faultline-windows)
include(CPack)
