#include "recording/codec.h"

#include <zstd.h>

#include <memory>

#include "base/error.h"

namespace murmur {

std::string compress(std::string_view bytes) {
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size = ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1);
    if (ZSTD_isError(size) != 0) throw RunError("cannot compress: {}", ZSTD_getErrorName(size));
    packed.resize(size);
    return packed;
}

std::string decompress(std::string_view bytes, std::size_t mostBytes) {
    const unsigned long long claimed = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (claimed >= ZSTD_CONTENTSIZE_ERROR) throw InputError("its compressed data is damaged");
    if (claimed > mostBytes)
        throw InputError("it claims {} MiB of data; the limit is {} MiB", claimed >> 20, mostBytes >> 20);

    const std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream(ZSTD_createDStream(),
                                                                            ZSTD_freeDStream);
    ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
    std::string plain;
    for (std::size_t left = 1; left != 0;) {
        const std::size_t done = plain.size();
        plain.resize(std::min<std::size_t>(claimed + 1, 2 * std::max(done, bytes.size())));
        ZSTD_outBuffer output{plain.data(), plain.size(), done};
        left = ZSTD_decompressStream(stream.get(), &output, &input);
        if (ZSTD_isError(left) != 0 || output.pos > claimed || (left != 0 && output.pos < output.size)) {
            throw InputError("its compressed data is damaged");
        }
        plain.resize(output.pos);
    }
    return plain;
}

}  // namespace murmur
