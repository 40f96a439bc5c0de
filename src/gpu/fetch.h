#pragma once

#include <memory>
#include <vector>

#include "base/future.h"
#include "device/buffer.h"

namespace murmur {

using Words = std::vector<std::uint32_t>;

/// Reads back the first `bytes` of a buffer's current contents asynchronously.
inline Future<Words> fetch(const device::Buffer& buffer, std::size_t bytes) {
    const auto copy = std::make_shared<const device::Readback>(buffer, 0, bytes);
    return Future<Words>([copy, bytes](bool wait) -> std::optional<Words> {
        if (!wait && !copy->isReady()) return std::nullopt;
        Words words(bytes / sizeof(std::uint32_t));
        copy->read(0, std::as_writable_bytes(std::span(words)));
        return words;
    });
}

}  // namespace murmur
