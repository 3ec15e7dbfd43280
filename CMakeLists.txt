cmake_minimum_required(VERSION 3.21)
project(mpesim VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Most of a file's compile time is spent on SystemC and other headers, so a folder is compiled as one.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile several files at once")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

option(MPESIM_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(MPESIM_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

# Seeded results must not depend on whether the processor fuses a multiply with an add.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -ffp-contract=off)
# The layers also go into the shared library of MPI programs, which lets nothing replace their parts.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
if(MPESIM_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/Embed.cmake)
include(cmake/Layer.cmake)
include(cmake/SystemC.cmake)
find_package(Boost 1.71 REQUIRED COMPONENTS program_options)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(yaml-cpp REQUIRED)

add_subdirectory(models)
add_subdirectory(sim)
include(cmake/Install.cmake)
if(MPESIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
