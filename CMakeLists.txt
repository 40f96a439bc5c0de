cmake_minimum_required(VERSION 3.22)
project(murmur VERSION 0.2.0 DESCRIPTION "An exact GPU flocking simulator" LANGUAGES C CXX)

option(MURMUR_PROGRAM "Build the program and its tests, and not only the library" ${PROJECT_IS_TOP_LEVEL})
option(MURMUR_WERROR "Treat compiler warnings as errors" OFF)
option(MURMUR_ONE_TARGET "Compile the CPU kernels for this machine alone, which is quicker to build" OFF)
option(MURMUR_FUZZ "Build the libFuzzer programs (needs clang)" OFF)
set(MURMUR_LIBRARIES "" CACHE PATH "A prefix from scripts/libraries, for a package that holds all that it needs")

find_program(MURMUR_CCACHE ccache)
if(MURMUR_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    # With paths relative to the source, every checkout shares one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${MURMUR_CCACHE})
    set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
# Most of a file's time goes on library headers, so each target's sources are compiled as one file.
option(CMAKE_UNITY_BUILD "Compile each target's sources together" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_library(murmur_warnings INTERFACE)
target_compile_options(murmur_warnings INTERFACE -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${MURMUR_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 15)
    # It takes the copying of a std::variant that holds a string for a read of nothing.
    target_compile_options(murmur_warnings INTERFACE -Wno-maybe-uninitialized)
endif()

add_library(murmur_options INTERFACE)
# A fused multiply-add rounds once where the GPU rounds twice, which would break exactness.
target_compile_options(murmur_options INTERFACE -ffp-contract=off -fno-math-errno)
# So that the library can leave out what it does not use, and make all else local.
target_compile_options(murmur_options INTERFACE -ffunction-sections -fdata-sections
    $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
target_link_libraries(murmur_options INTERFACE murmur_warnings)
target_compile_definitions(murmur_options INTERFACE MURMUR_VERSION="${PROJECT_VERSION}")
target_include_directories(murmur_options INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/shaders)

if(MURMUR_LIBRARIES)
    # Such a package is unpacked anywhere, so the program and its manual are at the top.
    set(CMAKE_INSTALL_BINDIR .)
    set(CMAKE_INSTALL_DOCDIR .)
    set(CMAKE_INSTALL_LIBDIR lib)
endif()

if(EMSCRIPTEN)
    set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
    # Relaxed SIMD stays off, because it may fuse a multiply and an add.
    add_compile_options(-fwasm-exceptions -msimd128)
    include(third_party/web.cmake)
    include(third_party/vendored.cmake)
    add_subdirectory(src)
    include(cmake/web.cmake)
    return()
endif()

include(third_party/dependencies.cmake)
include(third_party/vendored.cmake)
include(GNUInstallDirs)
add_subdirectory(src)
include(cmake/library.cmake)
if(NOT MURMUR_PROGRAM)
    return()
endif()
include(cmake/install.cmake)

if(NOT MURMUR_LIBRARIES)
    enable_testing()
    add_subdirectory(tests)
endif()
