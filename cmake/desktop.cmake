# What Windows and the other desktops share.
find_package(Qt6 REQUIRED COMPONENTS Network)
find_package(CLI11 REQUIRED)
faultline_add_folders(cli skew platform/desktop platform/${platform})
target_link_libraries(faultline_app PRIVATE Qt6::Network CLI11::CLI11)

add_executable(faultline app/platform/${platform}/main.cpp)
target_link_libraries(faultline PRIVATE faultline_app)
