#pragma once

// Keys have GLFW's codes on every system. The site uses this header of GLFW's, and none of its functions.

#ifndef GLFW_INCLUDE_NONE
#define GLFW_INCLUDE_NONE
#endif
#include <GLFW/glfw3.h>
