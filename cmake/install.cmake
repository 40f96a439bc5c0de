# `cmake --install` and the packages. The program carries its shaders and scenes, so it needs no data folder.
# Building its target is enough to install everything.
add_dependencies(murmur ${libraries} murmur_python)

install(TARGETS murmur)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
# A copy to edit, for --shaders.
install(DIRECTORY shaders DESTINATION ${CMAKE_INSTALL_DATADIR}/murmur)

if(NOT WIN32)
    set(man_page ${PROJECT_BINARY_DIR}/murmur.1)
    set(completion ${PROJECT_BINARY_DIR}/murmur.bash)
    install(CODE "
        execute_process(COMMAND \"$<TARGET_FILE:murmur>\" manual man OUTPUT_FILE \"${man_page}\" COMMAND_ERROR_IS_FATAL ANY)
        execute_process(COMMAND \"$<TARGET_FILE:murmur>\" manual bash OUTPUT_FILE \"${completion}\" COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${completion} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME murmur)
    install(FILES assets/murmur.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES assets/murmur.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

# The licence of whatever is compiled in travels with it.
set(licences ${CMAKE_INSTALL_DOCDIR}/licences)
foreach(name IN ITEMS cgltf dr_wav enet glad inter nanosvg rply stb)
    install(FILES third_party/${name}/LICENSE DESTINATION ${licences} RENAME ${name}.txt)
endforeach()
if(MURMUR_LIBRARIES)
    install(DIRECTORY ${MURMUR_LIBRARIES}/licences/ DESTINATION ${licences})
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    endif()
    string(TOLOWER murmur-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
else()
    set(CPACK_GENERATOR DEB)
    install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
    foreach(name IN ITEMS libcli11 libeigen3 libfast-float libfmt libglm libhwy libimgui libtbb libtomlplusplus nlohmann-json3)
        install(FILES /usr/share/doc/${name}-dev/copyright DESTINATION ${licences} RENAME ${name}.txt OPTIONAL)
    endforeach()
endif()

set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The murmur project")
set(CPACK_PACKAGE_DESCRIPTION "Flocks of up to millions of boids, on the GPU or the CPU with the same bits,
with live tuning, exact replay, exports and a shared flock over the network.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# These are opened at run time, so the linker's list lacks them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
include(CPack)
