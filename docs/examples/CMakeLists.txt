cmake_minimum_required(VERSION 3.21)
project(own_cores LANGUAGES CXX)

find_package(mpesim 0.1 REQUIRED)

add_executable(own_cores own_cores.cpp)
target_link_libraries(own_cores PRIVATE mpesim::platform)

add_executable(register_cores register_cores.cpp)
target_link_libraries(register_cores PRIVATE mpesim::platform)
