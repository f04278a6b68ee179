# Builds each example against an installed Parlor:
#
#     cmake -S . -B build && cmake --build build
cmake_minimum_required(VERSION 3.13)
project(parlor_examples C)

find_package(parlor 1.0 REQUIRED)

file(GLOB sources *.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} parlor::parlor)
endforeach()
