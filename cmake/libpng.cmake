# Finds PNG::PNG. A static Qt has its own copy of libpng, and a program cannot hold two.
if(TARGET Qt6::BundledLibpng)
  add_library(PNG::PNG INTERFACE IMPORTED)
  target_link_libraries(PNG::PNG INTERFACE Qt6::BundledLibpng)
  target_include_directories(PNG::PNG INTERFACE ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_HEADERS}/QtPng)
else()
  find_package(PNG REQUIRED)
endif()
