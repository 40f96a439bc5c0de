#pragma once

// Everything that murmur asks of a graphics device. device/opengl implements it natively, and web/src/device
// implements it on WebGPU and WebGL2, so only plain types cross it. Its conventions are OpenGL's: shaders are
// GLSL, bindings stay until they are replaced, and a picture's bottom row comes first.

#include <cstddef>
#include <cstdint>
#include <memory>

#include "platform/imports.h"

#define DEVICE_CALL(name) MURMUR_IMPORT("device", #name) name

namespace murmur::device {

/// A buffer, texture, target, program, fence, timestamp or readback.
struct Object;

void DEVICE_CALL(destroy)(Object* object);

struct Destroyer {
    void operator()(Object* object) const { destroy(object); }
};
using Handle = std::unique_ptr<Object, Destroyer>;

/// Recoveries counts the successes of recover(). Driver explains the others.
enum class Fact {
    Computes,
    IsSoftware,
    IsAsynchronous,
    LargestStorageBlock,
    LargestBufferTexture,
    LargestPicture,
    StorageBlocks,
    Samples,
    Recoveries
};
enum class Description { Renderer, Version };

double DEVICE_CALL(factOf)(Fact fact);
/// Writes at most `room` bytes, of which the last is a zero.
void DEVICE_CALL(describe)(Description description, char* text, std::size_t room);
/// Returns true from the moment that the GPU is reset until recover() succeeds.
bool DEVICE_CALL(isLost)();
/// Returns whether a lost device works again. Programs, and objects that were created with their contents,
/// are then as they were. Everything else is blank.
bool DEVICE_CALL(recover)();

/// Sends the queued work to the GPU.
void DEVICE_CALL(flush)();
Object* DEVICE_CALL(placeFence)();
/// Returns whether a fence, timestamp, readback or program is complete, or the device has been lost.
bool DEVICE_CALL(isDone)(const Object* object);
void DEVICE_CALL(waitFor)(const Object* object);
/// Returns null if the device cannot time its work.
Object* DEVICE_CALL(placeTimestamp)();
double DEVICE_CALL(millisecondsBetween)(const Object* earlier, const Object* later);

/// What a shader gets when it reads a buffer with texelFetch. For WebGPU's sake, the declaration of a
/// usamplerBuffer with wider texels says so, as in `uniform usamplerBuffer /* of uvec4 */ motion;`.
enum class Texel { Uint, Uvec2, Uvec4, Vec4 };
enum class BufferUse { Texture, Storage, Uniforms };

/// `contents` may be null. The create functions return null if the device has no room.
Object* DEVICE_CALL(createBuffer)(std::size_t bytes, Texel texel, const void* contents);
void DEVICE_CALL(writeBuffer)(const Object* buffer, std::size_t offset, const void* from, std::size_t bytes);
void DEVICE_CALL(discardBuffer)(const Object* buffer);
void DEVICE_CALL(copyBuffer)(const Object* from, const Object* to, std::size_t toOffset, std::size_t bytes);
void DEVICE_CALL(clearBuffer)(const Object* buffer, std::size_t offset, std::size_t bytes);
/// A null buffer reads as zeros.
void DEVICE_CALL(bindBuffer)(const Object* buffer, BufferUse use, int slot);
Object* DEVICE_CALL(startReadback)(const Object* buffer, std::size_t offset, std::size_t bytes);
/// The readback must be done.
void DEVICE_CALL(takeReadback)(const Object* readback, std::size_t offset, void* to, std::size_t bytes);

/// A browser keeps Rgba16 as floats, and may keep any floats at half precision.
enum class Format { Rgba8, Rgba16, Rgba16Float, Rgba32Float, Rgba32Uint, R32Float };

/// The texture is clamped at its edges and filtered linearly. `format` is Rgba8, Rgba16 or R32Float.
Object* DEVICE_CALL(createTexture)(int width, int height, Format format, const void* pixels, bool hasMipmaps);
/// A target is also a texture, unless it has `samples`. In the calls below, a null target is the screen.
Object* DEVICE_CALL(createTarget)(int width, int height, Format format, bool hasDepth, int samples);
void DEVICE_CALL(bindTexture)(const Object* texture, int unit);
void DEVICE_CALL(bindTarget)(const Object* target);
void DEVICE_CALL(setViewport)(int left, int bottom, int width, int height);
/// Clears the bound target to black.
void DEVICE_CALL(clearColor)(float alpha);
void DEVICE_CALL(clearDepth)();
/// Copies between targets of one size and format, or resolves samples. Bind a target again afterwards.
void DEVICE_CALL(copyTarget)(const Object* from, const Object* to, bool color, bool depth);
/// Scales a target's picture into a rectangle of the screen, and leaves the screen bound.
void DEVICE_CALL(showTarget)(const Object* target, int left, int bottom, int width, int height);
/// Waits for the bound target's RGBA pixels. A browser gives only 8 `bits`.
void DEVICE_CALL(readPixels)(int width, int height, int bits, void* to);
/// Ends a browser's frame. A native window swaps its own buffers.
void DEVICE_CALL(present)();

/// What went wrong in a build. The first shader is the compute or the vertex shader.
enum class BuildError { None, FirstShader, FragmentShader, Link };

/// Starts a build. `fragment` is null for a compute shader.
Object* DEVICE_CALL(createProgram)(const char* first, const char* fragment);
/// The build must be done. Its log is written as by describe().
BuildError DEVICE_CALL(buildErrorOf)(const Object* program, char* log, std::size_t room);
void DEVICE_CALL(useProgram)(const Object* program);
/// These act on the program in use, and ignore a name that it lacks. A sampler is set to its unit.
void DEVICE_CALL(setInteger)(const char* uniform, int value);
void DEVICE_CALL(setFloats)(const char* uniform, const float* values, int width, int count);
void DEVICE_CALL(setUniformBlock)(const char* block, int slot);

void DEVICE_CALL(dispatchGroups)(const char* label, std::uint32_t across, std::uint32_t down);
void DEVICE_CALL(dispatchIndirect)(const char* label, const Object* groups, std::size_t offset);
/// Makes what shaders have written visible to all later work.
void DEVICE_CALL(barrier)();

enum class Factor { Zero, One, OneMinusSourceAlpha, Constant };

struct Blend {
    Factor source = Factor::One;
    Factor destination = Factor::Zero;
    float constant = 0;
    bool keepsAlpha = false;

    bool operator==(const Blend&) const = default;
};

enum class Depth { Ignored, Tested, TestedAndWritten };

/// A draw of triangles. There are no vertex attributes, since shaders fetch their own data. In a browser each
/// field starts a word of 32 bits, which web/src/device/bridge.ts relies on.
struct DrawCall {
    int vertices = 3;
    int firstVertex = 0;
    int instances = 1;
    const Object* indices = nullptr;  ///< If given, `vertices` and `firstVertex` count its 32-bit words.
    const Object* command = nullptr;  ///< If given, it holds the counts, which a shader has written.
    Blend blend{};
    Depth depth = Depth::Ignored;
    bool cullsBackFaces = false;
    struct {
        int left, bottom, width, height;
    } scissor{};  ///< It is off if its width is 0.
};

void DEVICE_CALL(drawTriangles)(const DrawCall* call);

}  // namespace murmur::device

#undef DEVICE_CALL
