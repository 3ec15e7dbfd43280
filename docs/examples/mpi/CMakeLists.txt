# cmake -B build -DMPI_C_COMPILER=mpesim-mpicc && cmake --build build
cmake_minimum_required(VERSION 3.21)
project(mpi_examples LANGUAGES C)
find_package(MPI 3.1 REQUIRED)

foreach(name IN ITEMS aes floyd stencil)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE MPI::MPI_C)
endforeach()
