# The web page: faultline.html, in the build folder.
faultline_add_folders(platform/web)
find_program(NODE NAMES node nodejs HINTS $ENV{EMSDK_NODE}/.. NO_CMAKE_FIND_ROOT_PATH REQUIRED)

# Makes a page of one source file and a library. Qt leaves a page of its own beside the program, which is not used.
function(faultline_page name source library)
  set(page ${name}.html)
  set(folder ${PROJECT_BINARY_DIR}/programs)
  qt_add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder} QT_WASM_MAXIMUM_MEMORY 2GB EXCLUDE_FROM_ALL ON)
  target_link_options(${name} PRIVATE -sENVIRONMENT=web)
  target_link_libraries(${name} PRIVATE ${library})

  file(GLOB parts ${PROJECT_SOURCE_DIR}/resources/page/*)
  set(maker ${PROJECT_SOURCE_DIR}/packaging/make_page.mjs)
  add_custom_command(OUTPUT ${page} DEPENDS ${name} ${parts} ${maker} COMMAND ${NODE} ${maker} ${folder}/${name}.js ${page})
endfunction()

faultline_page(faultline app/platform/web/main.cpp faultline_app)
add_custom_target(page ALL DEPENDS faultline.html)

# What start-up is measured against.
faultline_page(bare tests/bench/bare_page.cpp Qt6::Widgets)
add_custom_target(bare_page DEPENDS bare.html)
