# libmurmur.a, on Linux: one object with every other name made local, so that a game's own OpenGL loader or
# stb_image cannot clash with this one's.
set(parts backends render gpu device jobs source notices export view recording import tables cpu sim measure dialect step
    search world scene rule cgltf dr_wav nanosvg rply base platform glad stb)
list(TRANSFORM parts PREPEND murmur_)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)

# Clang brings its own linker, which cannot dissolve section groups.
find_program(MURMUR_GNU_LD NAMES ld.bfd ld REQUIRED)
set(whole ${PROJECT_BINARY_DIR}/libmurmur.o)
add_custom_command(OUTPUT ${whole}
    COMMAND ${MURMUR_GNU_LD} --relocatable --force-group-allocation -o ${whole}.open
            --whole-archive $<TARGET_FILE:murmur_api> --no-whole-archive ${archives}
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=murmur_* ${whole}.open ${whole}
    DEPENDS murmur_api ${parts} COMMENT "Joining the library's objects" VERBATIM)
add_library(murmur_static STATIC ${whole})
add_library(murmur::static ALIAS murmur_static)
set_target_properties(murmur_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C)

# What it needs of the system.
set(static_flags fmt tomlplusplus tbb hwy exif raqm freetype zstd png z pugixml tinyobjloader stdc++ m dl pthread)
get_target_property(toml_kind tomlplusplus::tomlplusplus TYPE)
if(toml_kind STREQUAL INTERFACE_LIBRARY)
    list(REMOVE_ITEM static_flags tomlplusplus)
endif()
list(TRANSFORM static_flags PREPEND -l)
list(APPEND static_flags ${stay_loaded})
target_link_libraries(murmur_static INTERFACE ${static_flags})
list(JOIN static_flags " " static_flags)
