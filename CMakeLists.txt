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

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)

# A layer is a folder and a library, so that a dependency in the wrong direction does not link.
function(faultline_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(faultline_${name} STATIC ${sources})
  target_include_directories(faultline_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(faultline_${name} PUBLIC ${ARGN})
endfunction()

faultline_layer(model fmt::fmt Threads::Threads)

find_package(tomlplusplus REQUIRED)
faultline_layer(scenarios faultline_model tomlplusplus::tomlplusplus)
include(cmake/embed.cmake)
faultline_embed(faultline_scenarios ${PROJECT_SOURCE_DIR}/scenarios/builtin embeddedScenarios "")
faultline_embed(faultline_scenarios ${PROJECT_SOURCE_DIR}/scenarios/lessons embeddedLessons "lesson-")
faultline_embed(faultline_scenarios ${PROJECT_SOURCE_DIR}/scenarios/glossary embeddedGlossary "")

if(NOT FAULTLINE_MODEL_ONLY)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg Network)
  set(CMAKE_AUTOMOC ON)
  set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)  # so that a layer need not wait for the one below it to be linked
  add_compile_definitions(QT_NO_FOREACH)

  faultline_layer(views faultline_model Qt6::Widgets PRIVATE Qt6::Charts)
  target_precompile_headers(faultline_views PRIVATE <QPainter> <QWidget> <QMouseEvent> <QCoreApplication> <algorithm> <chrono> <functional> <map> <set> <variant>)

  find_package(CLI11 REQUIRED)
  find_package(GIF REQUIRED)
  faultline_layer(app faultline_views faultline_scenarios PRIVATE Qt6::Svg Qt6::Network CLI11::CLI11 GIF::GIF)
  target_precompile_headers(faultline_app PRIVATE <QPainter> <QWidget> <QApplication> <algorithm> <chrono> <functional> <map> <set> <thread> <variant>)
  set_source_files_properties(app/cli/dispatch.cpp PROPERTIES COMPILE_DEFINITIONS FAULTLINE_VERSION="${PROJECT_VERSION}" SKIP_PRECOMPILE_HEADERS ON)
  qt_add_resources(faultline_app resources PREFIX / BASE resources FILES resources/handout.html resources/faultline.svg)

  add_executable(faultline app/main.cpp $<$<BOOL:${MSVC}>:resources/faultline.manifest>)
  target_link_libraries(faultline PRIVATE faultline_app)
  include(cmake/install.cmake)
endif()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
