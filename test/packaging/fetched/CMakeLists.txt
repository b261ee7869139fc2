# A C project that fetches the library from REPOSITORY. test/packaging/run adds
# example.c.
cmake_minimum_required(VERSION 3.21)
project(fetched C)

include(FetchContent)
FetchContent_Declare(spirv2wgsl GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
FetchContent_MakeAvailable(spirv2wgsl)

add_executable(example example.c)
target_link_libraries(example PRIVATE spirv2wgsl::spirv2wgsl)
