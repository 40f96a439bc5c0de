# Debian's own Python is the one that sees Debian's NumPy and pytest.
find_program(MURMUR_PYTHON python3 HINTS /usr/bin)
set(pytest ${MURMUR_PYTHON} -B -m pytest -q -p no:cacheprovider)

# The other suites need X11, EGL and OpenGL 4.3.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME test_any_system COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/portability/test_any_system.py -m "not graphics")
    set_tests_properties(test_any_system PROPERTIES ENVIRONMENT "MURMUR=$<TARGET_FILE:murmur>")
    return()
endif()
find_package(GTest QUIET)
if(NOT GTest_FOUND)
    message(STATUS "GoogleTest is missing, so there are no tests; scripts/test installs it")
    return()
endif()

add_library(murmur_fuzzing STATIC fuzz/targets.cpp)
target_include_directories(murmur_fuzzing PUBLIC .)
target_link_libraries(murmur_fuzzing PUBLIC murmur_osc murmur_cpu)
add_library(murmur_fuzz_entry OBJECT fuzz/entry.cpp)
target_link_libraries(murmur_fuzz_entry PUBLIC murmur_fuzzing)
if(MURMUR_FUZZ)
    add_executable(murmur_fuzzer)
    target_link_libraries(murmur_fuzzer PRIVATE murmur_fuzz_entry -fsanitize=fuzzer)
endif()

add_executable(print_hash portability/print_hash.cpp)
target_link_libraries(print_hash PRIVATE murmur_sim murmur_cpu)

add_executable(two_flocks engine/two_flocks.cpp)
target_link_libraries(two_flocks PRIVATE murmur_engine)
target_compile_options(two_flocks PRIVATE -O0)

add_executable(build_kernels portability/build_kernels.cpp)
target_link_libraries(build_kernels PRIVATE murmur_backends murmur_terminal)

find_package(OpenGL QUIET COMPONENTS OpenGL EGL)
if(TARGET OpenGL::OpenGL AND TARGET OpenGL::EGL)
    foreach(baseline yardstick yardstick_slime)
        add_executable(${baseline} benchmarks/${baseline}.cpp)
        target_link_libraries(${baseline} PRIVATE OpenGL::OpenGL OpenGL::EGL)
    endforeach()
endif()

# compare.py builds both yardsticks with their own flags; here they are only kept compiling.
add_library(yardstick_cpu OBJECT benchmarks/yardstick_cpu.cpp)

file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS *_test.cpp)
add_executable(murmur_tests support.cpp ${unit_tests})
target_link_libraries(murmur_tests PRIVATE murmur_app murmur_fuzzing GTest::gtest_main)
target_compile_definitions(murmur_tests PRIVATE MURMUR_SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/scratch")
# Optimising test bodies takes longer than running them.
target_compile_options(murmur_tests PRIVATE -O0)
include(GoogleTest)
gtest_discover_tests(murmur_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)

# These see the library as another program does.
file(GLOB library_tests CONFIGURE_DEPENDS library/*.cpp)
add_executable(library_tests ${library_tests})
target_link_libraries(library_tests PRIVATE murmur::murmur murmur_warnings GTest::gtest_main OpenGL::OpenGL OpenGL::EGL)
target_compile_options(library_tests PRIVATE -O0)
gtest_discover_tests(library_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
foreach(source IN ITEMS benchmarks/frame.c ../examples/game.c)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE murmur::murmur murmur_warnings)
    set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
endforeach()

add_library(fake_screen MODULE end_to_end/fake_screen.cpp)
set_target_properties(fake_screen PROPERTIES CXX_VISIBILITY_PRESET default)
target_link_libraries(fake_screen PRIVATE murmur_options glfw ${CMAKE_DL_LIBS})

file(GLOB_RECURSE end_to_end CONFIGURE_DEPENDS end_to_end/test_*.py)
foreach(file IN LISTS end_to_end)
    cmake_path(GET file STEM name)
    add_test(NAME ${name} COMMAND ${pytest} ${file})
    set_tests_properties(${name} PROPERTIES TIMEOUT 1500 COST 10
        ENVIRONMENT "MURMUR=$<TARGET_FILE:murmur>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endforeach()
# Programs that are not built with a sanitizer cannot load a library that is; library_tests covers it then.
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
    set_tests_properties(test_python test_installed test_manual test_osc PROPERTIES DISABLED ON)
    # It flies every scene for hundreds of steps, many times slower than in a release build.
    set_tests_properties(test_flocking_pitfalls PROPERTIES TIMEOUT 7200)
endif()
# The longest start first, so that no core is idle at the end.
set_tests_properties(test_flocking_pitfalls test_crowds test_models test_starlings test_window test_window_editing
    test_network test_manual PROPERTIES COST 100)
