#pragma once

#include <cstdint>
#include <exception>
#include <string>

namespace murmur::device {

/// The identity and limits of the current context's driver.
struct Driver {
    std::string renderer;
    std::string version;
    bool computes = false;  ///< OpenGL 4.3 or later, or WebGPU.
    bool software = false;
    /// As in a browser, no call blocks: programs build in the background, and a lost device can be recovered.
    bool isAsynchronous = false;
    std::int64_t largestStorageBlock = 0;   ///< In bytes.
    std::int64_t largestBufferTexture = 0;  ///< In texels.
    int largestPicture = 0;                 ///< In pixels per side.
    int storageBlocks = 0;                  ///< Per compute shader.
    int samples = 0;
};

Driver queryDriver();

/// The driver has reset the GPU. This is not a runtime_error, so that ordinary handlers let it pass.
struct ContextLost : std::exception {
    [[nodiscard]] const char* what() const noexcept override;
};

/// Throws ContextLost if the GPU has been reset. Call it before trusting any data read from the GPU.
void requireContext();

/// Returns whether `renderer` names a driver that runs on the CPU.
bool isSoftwareRenderer(std::string_view renderer);

}  // namespace murmur::device
