#pragma once

#include <glad/gl.h>

#include <cstdint>
#include <exception>
#include <string>

namespace murmur::gl {

/// The identity and limits of the current context's driver.
struct Driver {
    std::string renderer;
    std::string version;
    bool computes = false;  ///< OpenGL 4.3 or later.
    bool software = false;
    std::int64_t largestStorageBlock = 0;   ///< In bytes.
    std::int64_t largestBufferTexture = 0;  ///< In texels.
    int largestPicture = 0;                 ///< In pixels per side.
    int storageBlocks = 0;                  ///< Per compute shader.
    int samples = 0;
};

Driver queryDriver();

/// Loads the functions of the context that has just been made current.
void loadFunctions(GLADloadfunc find);

/// Call this at startup. If MURMUR_GL_DEBUG=1 is set, any later OpenGL error is printed and aborts.
void stopAtErrorsIfAsked();
bool debugWanted();

/// The driver has reset the GPU. This is not a runtime_error, so that no handler tries to recover from it.
struct ContextLost : std::exception {
    [[nodiscard]] const char* what() const noexcept override;
};

/// Throws ContextLost if the GPU has ever been reset. Call it before trusting any data read from the GPU.
void requireContext();

/// Returns whether `renderer` names a driver that runs on the CPU.
bool isSoftwareRenderer(std::string_view renderer);

}  // namespace murmur::gl
