# One library a folder. Each may use only the libraries named after it.
# A folder called browser/ is only for the site, and one called desktop/ or opengl/ is for every other build.
function(murmur_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.cpp)
    if(EMSCRIPTEN)
        list(FILTER sources EXCLUDE REGEX "/(desktop|opengl)/")
    else()
        list(FILTER sources EXCLUDE REGEX "/browser/")
    endif()
    list(FILTER sources EXCLUDE REGEX "/(main|model_kernels)\\.cpp$")
    add_library(murmur_${name} STATIC ${sources})
    target_link_libraries(murmur_${name} PUBLIC murmur_options ${ARGN})
endfunction()

add_subdirectory(platform)

# The engine has no OpenGL, no network and no signals, and it prints nothing.
murmur_library(base murmur_platform fmt::fmt)
target_include_directories(murmur_base SYSTEM PRIVATE ${FAST_FLOAT_DIR})
murmur_library(rule murmur_base)
murmur_library(scene murmur_rule tomlplusplus::tomlplusplus)
file(GLOB model_sources CONFIGURE_DEPENDS models/*.cpp)
target_sources(murmur_scene PRIVATE ${model_sources})
murmur_library(world murmur_scene)
murmur_library(search murmur_scene)
murmur_library(step murmur_world murmur_search)
murmur_library(dialect murmur_step)
murmur_library(measure murmur_dialect)
target_link_libraries(murmur_measure PRIVATE Eigen3::Eigen)
# Eigen would otherwise add in another order, or fuse, with each instruction set.
target_compile_definitions(murmur_measure PRIVATE EIGEN_DONT_VECTORIZE)
murmur_library(sim murmur_measure)
murmur_library(cpu murmur_dialect PkgConfig::hwy)
murmur_library(tables murmur_step)
murmur_library(import murmur_world PkgConfig::exif PkgConfig::raqm murmur_stb ZLIB::ZLIB tinyobjloader::tinyobjloader
    murmur_cgltf murmur_dr_wav murmur_nanosvg murmur_rply pugixml::pugixml glm::glm)
murmur_library(recording murmur_sim murmur_tables PkgConfig::zstd ZLIB::ZLIB)
murmur_library(view murmur_sim glm::glm)
murmur_library(export murmur_view murmur_tables murmur_stb PNG::PNG)
murmur_library(notices murmur_sim murmur_tables)
murmur_library(source murmur_export murmur_import murmur_recording murmur_notices)
murmur_library(jobs murmur_source)
add_library(murmur_engine INTERFACE)
target_link_libraries(murmur_engine INTERFACE murmur_jobs murmur_cpu)

murmur_library(device murmur_base glm::glm)
murmur_library(gpu murmur_step murmur_device)
murmur_library(backends murmur_sim murmur_cpu murmur_gpu)
murmur_library(render murmur_cpu murmur_gpu murmur_jobs)

if(NOT EMSCRIPTEN)
    target_link_libraries(murmur_base PUBLIC TBB::tbb Threads::Threads)
    target_link_libraries(murmur_device PUBLIC murmur_glad)
    murmur_library(api murmur_backends murmur_render)
    target_include_directories(murmur_api PUBLIC ${PROJECT_SOURCE_DIR}/include)
endif()

if(MURMUR_PROGRAM)
    murmur_library(session murmur_jobs)
    murmur_library(show murmur_session)
    murmur_library(terminal murmur_base)
    murmur_library(report murmur_jobs nlohmann_json::nlohmann_json)
    murmur_library(app murmur_show murmur_backends murmur_render murmur_terminal murmur_imgui)
endif()

if(MURMUR_PROGRAM AND NOT EMSCRIPTEN)
    murmur_library(net murmur_session murmur_enet PkgConfig::sodium)
    murmur_library(osc murmur_net murmur_show)
    murmur_library(cli murmur_app murmur_osc murmur_report CLI11::CLI11)
    target_compile_definitions(murmur_cli PRIVATE
        MURMUR_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

    add_executable(murmur cli/main.cpp)
    target_link_libraries(murmur PRIVATE murmur_cli)
    if(WIN32)
        enable_language(RC)
        configure_file(platform/windows/murmur.rc.in murmur.rc @ONLY)
        target_sources(murmur PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/murmur.rc)
    endif()
endif()

add_library(murmur_kernel_options INTERFACE)
# The rules loop over axes, and only unrolled loops keep their vectors in registers.
target_compile_options(murmur_kernel_options INTERFACE $<$<CONFIG:Release>:-O3>)
# GCC would otherwise copy a struct of vectors in pieces, which stalls the loads that follow, and leave independent
# chains of operations one after another.
include(CheckCXXCompilerFlag)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    foreach(flag IN ITEMS --param=sra-max-scalarization-size-Ospeed=8192 -fschedule-insns -fsched-pressure
            -mmove-max=512 -mstore-max=512 -mno-avx256-split-unaligned-load -mno-avx256-split-unaligned-store)
        string(MAKE_C_IDENTIFIER "HAS${flag}" known)
        check_cxx_compiler_flag(${flag} ${known})
        target_compile_options(murmur_kernel_options INTERFACE $<$<AND:$<CONFIG:Release>,$<BOOL:${${known}}>>:${flag}>)
    endforeach()
endif()
# Inlining all of a kernel is what makes it quick, but under a sanitizer it takes an age to compile.
target_compile_definitions(murmur_kernel_options INTERFACE MURMUR_FLATTEN=$<$<CONFIG:Release>:gnu::flatten>
    $<$<BOOL:${MURMUR_ONE_TARGET}>:HWY_COMPILE_ONLY_STATIC>)
if(EMSCRIPTEN)
    # Clang flattens only a function's own calls, and a search that is left apart keeps its sums in memory.
    target_compile_options(murmur_kernel_options INTERFACE "$<$<CONFIG:Release>:SHELL:-mllvm -inline-threshold=100000>")
endif()
if(MURMUR_ONE_TARGET)
    target_compile_options(murmur_kernel_options INTERFACE -march=native)
endif()
target_link_libraries(murmur_cpu PRIVATE murmur_kernel_options)
foreach(library IN ITEMS murmur_world murmur_step murmur_dialect murmur_measure murmur_sim)
    target_compile_options(${library} PRIVATE $<$<CONFIG:Release>:-O3>)
endforeach()
# These include themselves once for each instruction set.
set_source_files_properties(cpu/kernels.cpp cpu/model_kernels.cpp cpu/rule_kernels.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Each model's kernels are a file of their own, so that editing one rule compiles little.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS models/list.inl)
file(STRINGS models/list.inl models REGEX "^#include")
list(TRANSFORM models REPLACE ".*/(.*)\\.inl.*" "\\1")
list(REMOVE_ITEM models rule)
foreach(model IN LISTS models)
    add_library(murmur_model_${model} OBJECT cpu/model_kernels.cpp)
    target_compile_definitions(murmur_model_${model} PRIVATE MODEL_NAME="${model}" MODEL_FILE="models/${model}.glsl")
    target_link_libraries(murmur_model_${model} PRIVATE murmur_dialect PkgConfig::hwy murmur_kernel_options)
    target_sources(murmur_cpu PRIVATE $<TARGET_OBJECTS:murmur_model_${model}>)
endforeach()

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/assets/scenes/*.toml ${PROJECT_SOURCE_DIR}/assets/*.glsl
    ${PROJECT_SOURCE_DIR}/assets/thumbnails/*.jpg
    ${PROJECT_SOURCE_DIR}/third_party/inter/*.otf)
# File managers and editors leave hidden files and backups, such as .DS_Store and ._hunt.toml.
list(FILTER embedded EXCLUDE REGEX "/\\.|~$")
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE embedded_paths)
set(embedded_source ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
add_custom_command(OUTPUT ${embedded_source}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${embedded}"
            -DOUTPUT=${embedded_source} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${embedded_paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    COMMENT "Embedding shaders and assets" VERBATIM)
target_sources(murmur_base PRIVATE ${embedded_source})
set_source_files_properties(${embedded_source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings
    SKIP_UNITY_BUILD_INCLUSION ON)

# Panels and flags wait for a person or a disk, so optimising them hard would only slow the build.
foreach(library IN ITEMS murmur_rule murmur_scene murmur_notices murmur_source murmur_session murmur_show murmur_osc
        murmur_report murmur_app murmur_cli)
    if(TARGET ${library})
        target_compile_options(${library} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
endforeach()
# A visitor to the site waits for every byte, so whatever takes no part in a step is made small.
if(EMSCRIPTEN)
    foreach(library IN ITEMS rule scene notices source session show report app tables import recording export jobs render
            backends cgltf dr_wav nanosvg rply)
        target_compile_options(murmur_${library} PRIVATE $<$<CONFIG:Release>:-Oz>)
    endforeach()
endif()
