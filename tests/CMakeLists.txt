find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Tests spend their time in the models, so their own code is not worth a long optimisation.
add_compile_options($<$<CONFIG:Release>:-O1>)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support OBJECT ${support})
target_link_libraries(test_support PUBLIC mpesim::platform mpesim::probe GTest::gmock rapidcheck)

add_custom_target(cpp_tests DEPENDS own_cores register_cores)

# Makes a folder the program <folder>_test, which links to the other arguments.
# SystemC elaborates once in a process, so ctest runs each test in its own.
function(mpesim_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_test ${sources})
  target_link_libraries(${folder}_test PRIVATE test_support ${ARGN})
  add_dependencies(cpp_tests ${folder}_test)
  gtest_discover_tests(${folder}_test NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT 300 LABELS ${folder})
endfunction()

mpesim_tests(api mpesim::api)
mpesim_tests(cipher mpesim::power)
foreach(folder IN ITEMS collective engine interconnects platform probe workload)
  mpesim_tests(${folder})
endforeach()

# Programs of release 0.1 must still build. Each file includes one header, and uses its earlier names.
file(GLOB earlier_names CONFIGURE_DEPENDS deprecated/*.cpp)
add_library(earlier_names OBJECT ${earlier_names})
set_target_properties(earlier_names PROPERTIES UNITY_BUILD OFF)
target_compile_options(earlier_names PRIVATE -Wno-deprecated-declarations)
target_link_libraries(earlier_names PRIVATE mpesim::workload)
target_link_libraries(cipher_test PRIVATE earlier_names)

add_executable(own_cores ${PROJECT_SOURCE_DIR}/docs/examples/own_cores.cpp)
target_link_libraries(own_cores PRIVATE mpesim::platform)
add_test(NAME Examples.OwnCores COMMAND own_cores)
set_tests_properties(Examples.OwnCores PROPERTIES PASS_REGULAR_EXPRESSION
  "order: 0 2 3 1\n(node [0-3] has \"hello\" at 270 ns\n)+$")

add_executable(register_cores ${PROJECT_SOURCE_DIR}/docs/examples/register_cores.cpp)
target_link_libraries(register_cores PRIVATE mpesim::platform)
add_test(NAME Examples.RegisterCores COMMAND register_cores)
set_tests_properties(Examples.RegisterCores PROPERTIES FAIL_REGULAR_EXPRESSION failed
  PASS_REGULAR_EXPRESSION "node 2 took 32 bytes from node 1\n(node [0-3] has 2019 at 270 ns\n)+$")

# It is built against an install, by a test. Here it is only for the linters.
add_executable(compare EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/docs/examples/library/compare.cpp)
target_link_libraries(compare PRIVATE mpesim::api)

# `./x bench` builds it. It is optimised and linked as the program is.
add_executable(bare_nodes EXCLUDE_FROM_ALL bench/bare_nodes.cpp)
target_compile_options(bare_nodes PRIVATE $<$<CONFIG:Release>:-O3>)
target_link_libraries(bare_nodes PRIVATE mpesim::systemc)
mpesim_allocate_quickly(bare_nodes)
mpesim_name_sockets_quickly(bare_nodes)

add_executable(fuzz_readers EXCLUDE_FROM_ALL fuzz/readers.cpp)
target_link_libraries(fuzz_readers PRIVATE -fsanitize=fuzzer mpesim::api)
