# What an MPI program links to. It holds the whole simulator, since the ranks run inside that.
find_package(Boost 1.71 REQUIRED COMPONENTS context)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS calls/*.cpp host/*.cpp launch/*.cpp libc/*.cpp library/*.cpp)
add_library(mpesim_mpi SHARED ${sources})
set_source_files_properties(calls/unsupported.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(mpesim_mpi PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib INSTALL_RPATH_USE_LINK_PATH ON)
target_compile_options(mpesim_mpi PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(mpesim_mpi PRIVATE mpesim::cli Boost::context ${CMAKE_DL_LIBS})
mpesim_name_sockets_quickly(mpesim_mpi)

add_library(mpesim_counter STATIC counter/counter.cpp)
set_target_properties(mpesim_counter PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_include_directories(mpesim_counter PRIVATE ${PROJECT_SOURCE_DIR})
add_dependencies(mpesim mpesim_mpi mpesim_counter)

# The profiling interface: each PMPI_ function is its MPI_ one, which a tool may then replace.
set(aliases "")
file(GLOB headers include/*.def)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "\nMPESIM_MPI\\([A-Za-z_]+, [A-Za-z0-9_]+" declarations "${text}")
  list(TRANSFORM declarations REPLACE ".*, (.*)" "PMPI_\\1 = MPI_\\1\\\\;\n")
  string(APPEND aliases ${declarations})
endforeach()
file(CONFIGURE OUTPUT profiling.ld CONTENT "@aliases@" @ONLY)
target_link_options(mpesim_mpi PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/profiling.ld LINKER:--no-undefined
  LINKER:-Bsymbolic-functions LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# The program finds these from its own place, in the build folder as in a prefix.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/mpesim)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include/mpesim/mpi SYMBOLIC)
install(DIRECTORY include/ DESTINATION include/mpesim/mpi COMPONENT program)
install(TARGETS mpesim_mpi mpesim_counter DESTINATION lib COMPONENT program)
foreach(command IN ITEMS mpicc mpicxx mpirun)
  configure_file(command.sh ${PROJECT_BINARY_DIR}/bin/mpesim-${command} @ONLY)
  install(PROGRAMS ${PROJECT_BINARY_DIR}/bin/mpesim-${command} DESTINATION bin COMPONENT program)
endforeach()
