cmake_minimum_required(VERSION 3.25)
# No NDEBUG: a broken invariant must stop a run rather than teach something false.
set(CMAKE_CXX_FLAGS_RELEASE "-O2" CACHE STRING "Flags for the optimised build")
project(Faultline VERSION 0.1.0 DESCRIPTION "Teaches how distributed systems fail" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(BUILD_TESTING "Build the tests and the benchmarks" OFF)
option(FAULTLINE_MODEL_ONLY "Build only the layers that need no Qt" OFF)

if(MSVC)
  add_compile_options(/W4 /utf-8)
else()
  # No fused multiply-add, so that every platform computes the same run.
  add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -ffp-contract=off)
endif()

if(EMSCRIPTEN)
  set(platform web)
  add_compile_options(-fwasm-exceptions)
elseif(WIN32)
  set(platform windows)
else()
  set(platform unix)
endif()

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
endif()
find_package(fmt REQUIRED)

# A layer is a folder and a library, so that a dependency in the wrong direction does not link.
function(faultline_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
  # Each platform adds its own part, from its file in cmake/. The web page has no command line and no time server.
  list(FILTER sources EXCLUDE REGEX "/app/(cli|skew|platform/[a-z]+)/")
  add_library(faultline_${name} STATIC ${sources})
  target_include_directories(faultline_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(faultline_${name} PUBLIC ${ARGN})
endfunction()

faultline_layer(model fmt::fmt $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT WIN32)
  # GCC would clear each event and each monitor with an instruction that is slow to start. The C library is quicker.
  target_compile_options(faultline_model PRIVATE -mstringop-strategy=libcall)
endif()

find_package(tomlplusplus REQUIRED)
faultline_layer(scenarios faultline_model tomlplusplus::tomlplusplus)
include(cmake/embed.cmake)
faultline_embed(faultline_scenarios ${PROJECT_SOURCE_DIR}/scenarios/builtin embeddedScenarios "")
faultline_embed(faultline_scenarios ${PROJECT_SOURCE_DIR}/scenarios/lessons embeddedLessons "lesson-")
faultline_embed(faultline_scenarios ${PROJECT_SOURCE_DIR}/scenarios/glossary embeddedGlossary "")

if(NOT FAULTLINE_MODEL_ONLY)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg)
  set(CMAKE_AUTOMOC ON)
  set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)  # so that a layer need not wait for the one below it to be linked
  add_compile_definitions(QT_NO_FOREACH)

  faultline_layer(views faultline_model Qt6::Widgets PRIVATE Qt6::Charts)
  target_precompile_headers(faultline_views PRIVATE <QPainter> <QWidget> <QMouseEvent> <QCoreApplication> <algorithm> <chrono> <functional> <map> <set> <variant>)

  
  file(GLOB fonts RELATIVE ${PROJECT_SOURCE_DIR} resources/fonts/*.?tf)
  qt_add_resources(faultline_views fonts PREFIX /faultline-fonts BASE resources/fonts OPTIONS --no-compress FILES ${fonts})

  find_package(GIF REQUIRED)
  include(cmake/libpng.cmake)
  faultline_layer(app faultline_views faultline_scenarios PRIVATE Qt6::Svg GIF::GIF PNG::PNG)
  target_precompile_headers(faultline_app PRIVATE <QPainter> <QWidget> <QApplication> <algorithm> <chrono> <functional> <map> <set> <thread> <variant>)
  set_source_files_properties(app/cli/dispatch.cpp app/window/help_dialogs.cpp PROPERTIES
    COMPILE_DEFINITIONS FAULTLINE_VERSION="${PROJECT_VERSION}" SKIP_PRECOMPILE_HEADERS ON)
  qt_add_resources(faultline_app resources PREFIX / BASE resources FILES resources/handout.html resources/faultline.svg)
  qt_add_resources(faultline_app notices PREFIX / FILES LICENSE resources/copyright resources/notices/libraries.txt)

  # Adds folders of app/ to its layer.
  function(faultline_add_folders)
    foreach(folder IN LISTS ARGN)
      file(GLOB sources CONFIGURE_DEPENDS app/${folder}/*.cpp app/${folder}/*.h)
      list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
      target_sources(faultline_app PRIVATE ${sources})
    endforeach()
  endfunction()
  include(cmake/${platform}.cmake)
endif()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
