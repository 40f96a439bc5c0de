#include "device/driver.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "device/calls.h"

namespace murmur::device {
namespace {

std::string textOf(Description description) {
    std::array<char, 256> text{};
    describe(description, text.data(), text.size());
    return text.data();
}

}  // namespace

bool isSoftwareRenderer(std::string_view renderer) {
    // Match anywhere in the name, because a layer such as zink puts its own name first.
    constexpr std::array kNames = {"llvmpipe", "softpipe", "swiftshader", "software r", "basic render"};
    const std::string name = lowercase(renderer);
    return std::ranges::any_of(kNames,
                               [&](const char* part) { return name.find(part) != std::string::npos; });
}

const char* ContextLost::what() const noexcept {
    return "the graphics driver reset the GPU, and the flock on it was lost. Work that takes too long can "
           "cause that: try fewer boids, a simpler mesh or the cpu backend";
}

void requireContext() {
    if (isLost()) throw ContextLost();
}

Driver queryDriver() {
    Driver driver;
    driver.renderer = textOf(Description::Renderer);
    driver.version = textOf(Description::Version);
    driver.computes = factOf(Fact::Computes) != 0;
    driver.software = factOf(Fact::IsSoftware) != 0 || isSoftwareRenderer(driver.renderer);
    driver.isAsynchronous = factOf(Fact::IsAsynchronous) != 0;
    driver.largestStorageBlock = static_cast<std::int64_t>(factOf(Fact::LargestStorageBlock));
    driver.largestBufferTexture = static_cast<std::int64_t>(factOf(Fact::LargestBufferTexture));
    driver.largestPicture = static_cast<int>(factOf(Fact::LargestPicture));
    driver.storageBlocks = static_cast<int>(factOf(Fact::StorageBlocks));
    driver.samples = static_cast<int>(factOf(Fact::Samples));
    return driver;
}

}  // namespace murmur::device
