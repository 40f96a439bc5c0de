// libFuzzer's entry points. Give the program a folder, which it seeds with sound input.
#include <fmt/format.h>

#include "base/output_file.h"
#include "fuzz/targets.h"

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    const murmur::Path corpus = (*arguments)[*count - 1];
    if (!std::filesystem::is_directory(corpus)) return 0;
    int number = 0;
    for (const std::string& sample : murmur::fuzz::samples())
        murmur::writeFile(murmur::OutputGuard().claim(corpus / fmt::format("sample-{}", ++number)), sample);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    murmur::fuzz::decode({bytes, size});
    return 0;
}
