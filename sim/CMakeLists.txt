# A layer includes only those above it, and the models. The library's layers do no I/O.
mpesim_layer(common fmt::fmt nlohmann_json::nlohmann_json $<BUILD_INTERFACE:Boost::headers>)
mpesim_layer(config mpesim::common mpesim::workload mpesim::traffic yaml-cpp)
mpesim_layer(results/tables mpesim::config)
mpesim_layer(results/trace mpesim::tables mpesim::probe)
mpesim_layer(experiment mpesim::trace mpesim::power)
mpesim_layer(workloads mpesim::experiment)
mpesim_layer(backends/tlm mpesim::experiment mpesim::platform)
mpesim_layer(walkthrough mpesim::workloads)
mpesim_layer(api mpesim::walkthrough mpesim::tlm)
get_directory_property(library_layers BUILDSYSTEM_TARGETS)
set(library_layers ${library_layers} PARENT_SCOPE)
mpesim_embed(mpesim_config ${PROJECT_SOURCE_DIR}/configs shipped_files.inc)

# A browser has no processes and no files, so the page is all that is built for one.
add_subdirectory(web)
if(EMSCRIPTEN)
  return()
endif()

mpesim_layer(system mpesim::common OpenSSL::Crypto)
mpesim_layer(results/folder mpesim::system mpesim::experiment)
mpesim_layer(backends/rtl mpesim::system mpesim::experiment ${CMAKE_DL_LIBS})
mpesim_layer(sweep mpesim::api mpesim::folder mpesim::rtl)
mpesim_layer(reproduce mpesim::sweep)
mpesim_layer(cli mpesim::reproduce Boost::program_options)

# These spend their time in the other layers, so they are built to be small.
foreach(layer IN ITEMS walkthrough api rtl reproduce cli)
  target_compile_options(mpesim_${layer} PRIVATE $<$<CONFIG:Release>:-Os>)
endforeach()
# -O3 would only make these larger, and slower to build.
foreach(layer IN ITEMS config trace experiment workloads system folder sweep)
  target_compile_options(mpesim_${layer} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()
target_compile_definitions(mpesim_system PUBLIC MPESIM_VERSION="${PROJECT_VERSION}")
mpesim_embed(mpesim_rtl ${PROJECT_SOURCE_DIR}/models/rtl rtl_files.inc)
mpesim_embed(mpesim_folder ${PROJECT_SOURCE_DIR}/plots/mpesim/pages/web/walkthrough page_files.inc)

# The linker keeps the first copy of a template, so the layers that each point runs come first.
add_executable(mpesim main.cpp)
foreach(layer IN ITEMS workload config tables experiment workloads sweep)
  target_sources(mpesim PRIVATE $<TARGET_OBJECTS:mpesim_${layer}>)
endforeach()
target_link_libraries(mpesim PRIVATE mpesim::cli)

# Elaboration makes millions of small objects. This allocator takes a third less time over them.
find_library(MIMALLOC_LIBRARY mimalloc)
function(mpesim_allocate_quickly target)
  if(MIMALLOC_LIBRARY AND NOT MPESIM_SANITIZE)
    target_link_libraries(${target} PRIVATE ${MIMALLOC_LIBRARY})
  endif()
endfunction()
mpesim_allocate_quickly(mpesim)

# Where the linker can, sc_gen_unique_name goes by way of socket_names.cpp, which says why.
include(CheckLinkerFlag)
function(mpesim_name_sockets_quickly target)
  set(unique_name _ZN7sc_core18sc_gen_unique_nameEPKcb)
  check_linker_flag(CXX LINKER:--wrap=${unique_name} LINKER_WRAPS)
  if(LINKER_WRAPS)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/sim/socket_names.cpp)
    target_compile_definitions(${target} PRIVATE UNIQUE_NAME="${unique_name}")
    target_link_options(${target} PRIVATE LINKER:--wrap=${unique_name})
  endif()
endfunction()
mpesim_name_sockets_quickly(mpesim)

# It takes the place of parts of glibc, as the sanitizers do.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT MPESIM_SANITIZE)
  add_subdirectory(mpi)
endif()
