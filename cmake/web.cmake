# murmur.wasm, and the JavaScript that gives it a C library. web/build.js puts both into the site.
file(GLOB web_sources CONFIGURE_DEPENDS src/web/*.cpp)
add_executable(murmur ${web_sources})
target_link_libraries(murmur PRIVATE murmur_app murmur_report PkgConfig::sodium)
target_compile_options(murmur PRIVATE $<$<CONFIG:Release>:-Oz>)
target_link_options(murmur PRIVATE
    # Emscripten then skips Binaryen, which takes long and would rename the imports, and it puts the stack where an
    # overflow traps. The code is optimised already.
    -O0 -sASSERTIONS=0 $<$<CONFIG:Release>:LINKER:--strip-debug,--compress-relocations>
    -fwasm-exceptions --no-entry
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm,print,printErr
    -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS -sFORCE_FILESYSTEM
    -sAUTO_JS_LIBRARIES=0 -sAUTO_NATIVE_LIBRARIES=0 -sDYNAMIC_EXECUTION=0
    # Below 2 GiB, a pointer is never a negative number to JavaScript.
    -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
    # Emscripten knows nothing of the page's imports, so web/build.js looks for missing functions instead.
    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
