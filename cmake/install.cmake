# `cmake --install` and the .deb. The program carries its shaders and scenes, so it needs no data folder.
# Building its target is enough to install everything.
add_dependencies(murmur murmur_static murmur_python)

set(man_page ${PROJECT_BINARY_DIR}/murmur.1)
set(completion ${PROJECT_BINARY_DIR}/murmur.bash)
install(CODE "
    execute_process(COMMAND \"$<TARGET_FILE:murmur>\" manual man OUTPUT_FILE \"${man_page}\" COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND \"$<TARGET_FILE:murmur>\" manual bash OUTPUT_FILE \"${completion}\" COMMAND_ERROR_IS_FATAL ANY)")

install(TARGETS murmur)
install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${completion} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME murmur)
install(FILES assets/murmur.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES assets/murmur.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
# A copy to edit, for --shaders.
install(DIRECTORY shaders DESTINATION ${CMAKE_INSTALL_DATADIR}/murmur)
# The embedded typeface's licence must travel with it.
install(FILES third_party/inter/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright-inter)

set(CPACK_GENERATOR DEB)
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
