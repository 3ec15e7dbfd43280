# What find_package(mpesim) reads. It gives mpesim::<folder> for each folder of models/.
include(CMakeFindDependencyMacro)
find_dependency(fmt 8)
find_dependency(OpenSSL 3 COMPONENTS Crypto)
if(NOT TARGET mpesim::systemc)
  include(${CMAKE_CURRENT_LIST_DIR}/SystemC.cmake)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/mpesimTargets.cmake)

# `COMPONENTS api` adds the library, mpesim::api, which needs more than the models do.
if(api IN_LIST mpesim_FIND_COMPONENTS)
  find_dependency(nlohmann_json 3.10)
  find_dependency(yaml-cpp)
  include(${CMAKE_CURRENT_LIST_DIR}/mpesimLibraryTargets.cmake)
endif()
