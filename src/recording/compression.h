#pragma once

#include <string>

namespace murmur {

/// Both use zstd. Decompression allocates only as real data arrives, and refuses more than `mostBytes`.
std::string compress(std::string_view bytes);
std::string decompress(std::string_view bytes, std::size_t mostBytes);

}  // namespace murmur
