#pragma once

#include <memory>
#include <vector>

#include "base/future.h"
#include "gl/objects.h"

namespace murmur {

using Words = std::vector<std::uint32_t>;

/// Reads back the first `bytes` of a buffer's current contents asynchronously, behind a fence.
inline Future<Words> fetch(const gl::Buffer& buffer, std::size_t bytes) {
    struct Copy {
        gl::Readback readback;
        gl::Fence done;
    };
    const auto copy = std::make_shared<Copy>();
    copy->readback.copy(buffer, 0, bytes);
    copy->done.place();
    return Future<Words>([copy, bytes](bool wait) -> std::optional<Words> {
        if (!wait && !copy->done.passed()) return std::nullopt;
        Words words(bytes / sizeof(std::uint32_t));
        copy->readback.read(0, std::as_writable_bytes(std::span(words)));
        return words;
    });
}

}  // namespace murmur
