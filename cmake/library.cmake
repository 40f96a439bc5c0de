# libmurmur. Only the functions of murmur.h can be seen in it.
add_library(murmur_shared SHARED $<TARGET_OBJECTS:murmur_api>)
target_link_libraries(murmur_shared PRIVATE murmur_api)
# A later release only adds to the interface, so the soname stays.
set_target_properties(murmur_shared PROPERTIES EXPORT_NAME murmur VERSION ${PROJECT_VERSION} SOVERSION 0
    LINKER_LANGUAGE CXX)
add_library(murmur::murmur ALIAS murmur_shared)
set(libraries murmur_shared)

set(exports ${PROJECT_BINARY_DIR}/exports.map)
file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: murmur_*; local: *; };\n")
if(APPLE)
    target_link_options(murmur_shared PRIVATE LINKER:-exported_symbol,_murmur_*,-dead_strip)
elseif(WIN32)
    target_link_options(murmur_shared PRIVATE LINKER:--version-script=${exports},--export-all-symbols)
    set_target_properties(murmur_shared PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
else()
    # TBB's threads outlive a flock, and would crash if dlclose took their code away.
    set(stay_loaded -Wl,-z,nodelete)
    target_link_options(murmur_shared PRIVATE LINKER:--version-script=${exports},--gc-sections,--as-needed ${stay_loaded})
    if(NOT MURMUR_LIBRARIES)
        include(${CMAKE_CURRENT_LIST_DIR}/static_library.cmake)
        list(APPEND libraries murmur_static)
    endif()
endif()

foreach(library IN LISTS libraries)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME murmur)
    target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endforeach()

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

install(TARGETS ${libraries} EXPORT murmur INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/murmur.h TYPE INCLUDE)

include(CMakePackageConfigHelpers)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/murmur)
install(EXPORT murmur NAMESPACE murmur:: FILE murmurConfig.cmake DESTINATION ${cmake_folder})
write_basic_package_version_file(murmurConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/murmurConfigVersion.cmake DESTINATION ${cmake_folder})

file(RELATIVE_PATH up_to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/murmur.pc.in murmur.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/murmur.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
