# libmurmur, shared and static. Only the functions of murmur.h can be seen in either.
set(parts check view render gpu gl run io cpu sim scene rule base)
list(TRANSFORM parts PREPEND murmur_)
list(APPEND parts glad)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
# What they need of the system, as a static link names it.
set(system_libraries fmt tomlplusplus tbb hwy exif raqm freetype stb zstd png z tinyobjloader stdc++ m ${CMAKE_DL_LIBS} pthread)

# TBB's threads outlive a flock, and would crash if dlclose took their code away.
set(stay_loaded -Wl,-z,nodelete)

# One object with every other name made local, so that a game's own OpenGL loader cannot clash with this one.
# Clang brings its own linker, which cannot dissolve section groups.
find_program(MURMUR_GNU_LD NAMES ld.bfd ld REQUIRED)
set(whole ${PROJECT_BINARY_DIR}/libmurmur.o)
add_custom_command(OUTPUT ${whole}
    COMMAND ${MURMUR_GNU_LD} --relocatable --force-group-allocation -o ${whole}.open
            --whole-archive $<TARGET_FILE:murmur_api> --no-whole-archive ${archives}
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=murmur_* ${whole}.open ${whole}
    DEPENDS murmur_api ${parts} COMMENT "Joining the library's objects" VERBATIM)
add_library(murmur_static STATIC ${whole})
target_link_libraries(murmur_static INTERFACE ${system_libraries} ${stay_loaded})
set_target_properties(murmur_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C)

set(exports ${PROJECT_BINARY_DIR}/exports.map)
file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: murmur_*; local: *; };\n")
add_library(murmur_shared SHARED $<TARGET_OBJECTS:murmur_api>)
target_link_libraries(murmur_shared PRIVATE murmur_api)
target_link_options(murmur_shared PRIVATE LINKER:--version-script=${exports},--gc-sections,--as-needed ${stay_loaded})
# A later release only adds to the interface, so the soname stays.
set_target_properties(murmur_shared PROPERTIES EXPORT_NAME murmur VERSION ${PROJECT_VERSION} SOVERSION 0
    LINKER_LANGUAGE CXX)

foreach(library IN ITEMS murmur_shared murmur_static)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME murmur)
    target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endforeach()
add_library(murmur::murmur ALIAS murmur_shared)
add_library(murmur::static ALIAS murmur_static)

# The Python package is its sources and a copy of the shared library.
set(package ${PROJECT_BINARY_DIR}/python/murmur)
file(GLOB package_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/python/murmur/*.*)
add_custom_command(OUTPUT ${package}/libmurmur.so
    COMMAND ${CMAKE_COMMAND} -E make_directory ${package}
    COMMAND ${CMAKE_COMMAND} -E copy ${package_sources} ${package}
    # A Python that is running keeps the old file, where writing over it would crash.
    COMMAND ${CMAKE_COMMAND} -E rm -f ${package}/libmurmur.so
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:murmur_shared> ${package}/libmurmur.so
    DEPENDS murmur_shared ${package_sources} COMMENT "Gathering the Python package" VERBATIM)
add_custom_target(murmur_python ALL DEPENDS ${package}/libmurmur.so)
if(SKBUILD)
    install(PROGRAMS ${package}/libmurmur.so DESTINATION murmur)
    return()
endif()

install(TARGETS murmur_shared murmur_static EXPORT murmur INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/murmur.h TYPE INCLUDE)

include(CMakePackageConfigHelpers)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/murmur)
install(EXPORT murmur NAMESPACE murmur:: FILE murmurConfig.cmake DESTINATION ${cmake_folder})
write_basic_package_version_file(murmurConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/murmurConfigVersion.cmake DESTINATION ${cmake_folder})

file(RELATIVE_PATH up_to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN system_libraries " -l" system_flags)
configure_file(cmake/murmur.pc.in murmur.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/murmur.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
