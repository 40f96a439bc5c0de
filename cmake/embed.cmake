# Writes OUTPUT, a C++ file that defines embeddedFiles() with each of FILES, which are relative to ROOT.
function(embed name path)
    file(READ ${path} hex HEX)
    string(LENGTH "${hex}" digits)
    math(EXPR size "${digits} / 2")
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    file(APPEND ${OUTPUT}.part "        {\"${name}\", {\"${escaped}\", ${size}}},\n")
endfunction()

file(WRITE ${OUTPUT}.part "#include \"base/embedded.h\"\n"
    "std::span<const murmur::EmbeddedFile> murmur::embeddedFiles() {\n"
    "    static constexpr EmbeddedFile kFiles[] = {\n")
foreach(name IN LISTS FILES)
    embed(${name} ${ROOT}/${name})
endforeach()
file(APPEND ${OUTPUT}.part "    };\n    return kFiles;\n}\n")
file(RENAME ${OUTPUT}.part ${OUTPUT})
