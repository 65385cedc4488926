add_executable(digest portable/digest.cpp)
target_link_libraries(digest PRIVATE faultline_model)
set_target_properties(digest PROPERTIES AUTOMOC OFF)

if(FAULTLINE_FUZZ)
  add_executable(fuzz_input fuzz/fuzz_input.cpp)
  target_link_libraries(fuzz_input PRIVATE faultline_scenarios -fsanitize=fuzzer)
endif()
if(FAULTLINE_MODEL_ONLY)
  return()
endif()

find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

add_library(test_support STATIC support/driver.cpp support/helpers.cpp fuzz/fuzz_input.cpp)
target_link_libraries(test_support PUBLIC faultline_app Qt6::Test Qt6::Network rapidcheck)
if(WIN32 AND CMAKE_CROSSCOMPILING)
  set(drive Z:)  # which is where Wine shows this machine's files
  set(CMAKE_CROSSCOMPILING_EMULATOR wine)
  add_link_options(-s)
endif()
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${drive}${PROJECT_SOURCE_DIR}" BUILD_DIR="${drive}${PROJECT_BINARY_DIR}")
target_precompile_headers(test_support PRIVATE <QTest> <QWidget> <QApplication> <algorithm> <chrono> <functional> <map> <set> <thread> <variant>)

function(faultline_tool name source)
  add_executable(${name} ${ARGN} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  target_precompile_headers(${name} REUSE_FROM test_support)
  qt_import_plugins(${name} INCLUDE Qt6::QOffscreenIntegrationPlugin)
endfunction()

add_custom_target(test_mocs)
file(GLOB tests CONFIGURE_DEPENDS */*_test.cpp)
foreach(source IN LISTS tests)
  get_filename_component(name ${source} NAME_WE)
  faultline_tool(${name} ${source})
  add_dependencies(${name} faultline)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
  # For clang-tidy, which needs each test's moc file but none of the build.
  set(moc ${CMAKE_CURRENT_BINARY_DIR}/${name}_autogen/include/${name}.moc)
  add_custom_command(TARGET test_mocs POST_BUILD COMMAND ${CMAKE_COMMAND} -E make_directory ${name}_autogen/include
                     COMMAND Qt6::moc ${source} -o ${moc})
endforeach()

# The window must behave the same where there are no threads, as in a browser.
foreach(name IN ITEMS course_test drag_test long_work_test lost_work_test monkey_test repaint_test window_test)
  add_test(NAME ${name}_without_threads COMMAND ${name})
  set_tests_properties(${name}_without_threads PROPERTIES TIMEOUT 600 ENVIRONMENT FAULTLINE_NO_THREADS=1)
endforeach()

faultline_tool(unsaved_work support/unsaved_work.cpp)
add_dependencies(window_test unsaved_work)
faultline_tool(screenshot support/screenshot.cpp EXCLUDE_FROM_ALL)
faultline_tool(bench_frames bench/frames.cpp EXCLUDE_FROM_ALL)
faultline_tool(bench_commands bench/commands.cpp EXCLUDE_FROM_ALL)
add_executable(bench_bare_window EXCLUDE_FROM_ALL bench/bare_window.cpp)
target_link_libraries(bench_bare_window PRIVATE Qt6::Charts)
