cmake_minimum_required(VERSION 3.21)
project(compare LANGUAGES CXX)

find_package(mpesim 0.1 REQUIRED COMPONENTS api)

add_executable(compare compare.cpp)
target_link_libraries(compare PRIVATE mpesim::api)
