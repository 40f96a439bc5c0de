#pragma once

#include <glad/gl.h>

#include <cstdint>
#include <exception>
#include <string>

namespace murmur::gl {

/// What the current context's driver is, and can do.
struct Driver {
    std::string renderer;
    std::string version;
    bool computes = false;  ///< OpenGL 4.3 or later.
    bool software = false;
    std::int64_t largestStorageBlock = 0;   ///< Bytes.
    std::int64_t largestBufferTexture = 0;  ///< Texels.
    int largestPicture = 0;                 ///< Pixels a side.
    int storageBlocks = 0;                  ///< In a compute shader.
    int samples = 0;
};

Driver queryDriver();

/// Loads the functions of the context that has just been made current.
void loadFunctions(GLADloadfunc find);

/// For a program to call first. If the environment has MURMUR_GL_DEBUG=1, any OpenGL error from then on is
/// printed and ends the program.
void stopAtErrorsIfAsked();
bool debugWanted();

/// The driver has reset the GPU. It is no runtime_error, so nothing tries to carry on after it.
struct ContextLost : std::exception {
    [[nodiscard]] const char* what() const noexcept override;
};

/// Throws ContextLost from the first reset on. Call it before trusting anything that the GPU gave back.
void requireContext();

/// Whether the name is that of a driver that computes on the CPU.
bool isSoftwareRenderer(std::string_view renderer);

}  // namespace murmur::gl
