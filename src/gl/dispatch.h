#pragma once

#include <array>
#include <cstdint>

#include "gl/objects.h"
#include "gl/program.h"

namespace murmur::gl {

/// As in shaders/sim/threads.glsl.
constexpr std::uint32_t kGroupSize = 256;

/// Groups for this many threads, folded onto a second axis past the 65,535 that one is promised.
std::array<GLuint, 3> groupsFor(std::size_t threads);

/// Every compute launch goes through these three, which end with a barrier for each way that this program
/// reads what shaders write. They run the program in use.
void dispatch(const char* label, std::size_t threads);
void dispatchIndirect(const char* label, const Buffer& groups, std::size_t offset);
/// For threads that may each take long; see inPieces(). The shader includes sim/piece.glsl.
void dispatchInPieces(const char* label, const Program& program, std::size_t threads, double workEach);

}  // namespace murmur::gl
