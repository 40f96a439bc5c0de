# Each header here has one source file for each system. Nothing else in src/ knows which system it is on.
if(WIN32)
    set(systems windows)
elseif(APPLE)
    set(systems posix macos)
elseif(EMSCRIPTEN)
    set(systems web)
else()
    set(systems posix linux)
endif()
list(TRANSFORM systems APPEND /*.cpp)
file(GLOB sources CONFIGURE_DEPENDS ${systems})
add_library(murmur_platform STATIC ${sources})
target_link_libraries(murmur_platform PUBLIC murmur_options)
if(EMSCRIPTEN)
    # Emscripten imitates this much of Linux, with files in memory.
    target_sources(murmur_platform PRIVATE linux/file_names.cpp posix/file_system.cpp posix/process.cpp
        posix/terminal.cpp)
else()
    target_link_libraries(murmur_platform PUBLIC ${CMAKE_DL_LIBS} PRIVATE murmur_glad)
endif()
# Keep the object files separate, so that the engine links neither signal handling nor graphics.
set_target_properties(murmur_platform PROPERTIES UNITY_BUILD OFF)

if(WIN32)
    target_link_libraries(murmur_platform PUBLIC gdi32 opengl32 winmm ws2_32)
    # ENet and CLI11 bring in windows.h, whose macros would take many ordinary names.
    target_compile_definitions(murmur_options INTERFACE NOMINMAX WIN32_LEAN_AND_MEAN)
    # GCC cannot align the stack for AVX on Windows, but spills registers as if it had.
    target_compile_options(murmur_options INTERFACE -Wa,-muse-unaligned-vector-move,-mbig-obj)
    # Link the compiler's runtime statically, and give threads the same 8 MiB of stack as on Linux.
    target_link_options(murmur_options INTERFACE -static LINKER:--stack,8388608)
    # windows/utf8_paths.cpp explains this.
    target_link_options(murmur_options INTERFACE LINKER:--wrap=mbrtowc,--undefined=__wrap_mbrtowc)
elseif(APPLE)
    target_link_libraries(murmur_platform PUBLIC "-framework OpenGL" "-framework IOKit" "-framework CoreFoundation")
    target_compile_definitions(murmur_platform PRIVATE GL_SILENCE_DEPRECATION)
endif()
