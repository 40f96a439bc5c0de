#pragma once

#include <glad/gl.h>

#include "device/calls.h"

// What only code that makes OpenGL contexts needs.
namespace murmur::device {

/// Loads the functions of the context that has just been made current.
void loadFunctions(GLADloadfunc find);

/// Call this at startup. If MURMUR_GL_DEBUG=1 is set, any later OpenGL error is printed and aborts.
void stopAtErrorsIfAsked();
bool debugWanted();

/// Returns OpenGL's name for a program, a texture or a target's texture.
GLuint nameOf(const Object* object);

}  // namespace murmur::device
