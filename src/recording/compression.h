#pragma once

#include <string>

namespace murmur {

/// With zstd. Decompressing takes memory only as real data arrives, and at most `mostBytes`.
std::string compress(std::string_view bytes);
std::string decompress(std::string_view bytes, std::size_t mostBytes);

}  // namespace murmur
