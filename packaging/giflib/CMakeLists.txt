# giflib's own Makefile cannot build for another platform. SOURCES is the folder that holds its source.
cmake_minimum_required(VERSION 3.25)
project(giflib LANGUAGES C)

set(files dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
list(TRANSFORM files PREPEND ${SOURCES}/)
add_library(gif STATIC ${files})
install(TARGETS gif)
install(FILES ${SOURCES}/gif_lib.h TYPE INCLUDE)
