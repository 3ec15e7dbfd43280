# A layer includes only those above it, and the models.
mpesim_layer(system fmt::fmt nlohmann_json::nlohmann_json Boost::headers)
mpesim_layer(config mpesim::system mpesim::workload mpesim::power mpesim::traffic yaml-cpp)
mpesim_layer(rtl mpesim::config ${CMAKE_DL_LIBS})
mpesim_layer(report mpesim::rtl)
mpesim_layer(run mpesim::report mpesim::platform mpesim::probe)
mpesim_layer(reproduce mpesim::run)
mpesim_layer(cli mpesim::reproduce Boost::program_options)

# These two spend their time in the other layers, so they are not worth a long optimisation.
foreach(layer IN ITEMS reproduce cli)
  target_compile_options(mpesim_${layer} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

target_compile_definitions(mpesim_system PUBLIC MPESIM_VERSION="${PROJECT_VERSION}")
mpesim_embed(mpesim_config ${PROJECT_SOURCE_DIR}/configs shipped_files.inc)
mpesim_embed(mpesim_rtl ${PROJECT_SOURCE_DIR}/models/rtl rtl_files.inc)

add_executable(mpesim main.cpp)
target_link_libraries(mpesim PRIVATE mpesim::cli)

# Elaboration makes millions of small objects. This allocator takes a third less time over them.
find_library(MIMALLOC_LIBRARY mimalloc)
if(MIMALLOC_LIBRARY AND NOT MPESIM_SANITIZE)
  target_link_libraries(mpesim PRIVATE ${MIMALLOC_LIBRARY})
endif()

# Where the linker can, sc_gen_unique_name goes by way of socket_names.cpp, which says why.
include(CheckLinkerFlag)
set(unique_name _ZN7sc_core18sc_gen_unique_nameEPKcb)
check_linker_flag(CXX LINKER:--wrap=${unique_name} LINKER_WRAPS)
if(LINKER_WRAPS)
  target_sources(mpesim PRIVATE socket_names.cpp)
  target_compile_definitions(mpesim PRIVATE UNIQUE_NAME="${unique_name}")
  target_link_options(mpesim PRIVATE LINKER:--wrap=${unique_name})
endif()
