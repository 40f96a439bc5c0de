// What the baselines need of OpenGL, with none of murmur's code.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>

[[noreturn]] inline void fail(const char* why) {
    std::fprintf(stderr, "yardstick: %s\n", why);
    std::exit(1);
}

// Takes the first EGL device that gives a 4.3 context; drivers list hardware first.
inline void openContext() {
    auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint found = 0;
    if (query == nullptr || !query(devices.size(), devices.data(), &found)) fail("EGL lists no devices");
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    for (int i = 0; i < found; ++i) {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr);
        if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) continue;
        EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
        if (context != nullptr && eglMakeCurrent(display, nullptr, nullptr, context)) return;
    }
    fail("no OpenGL 4.3 context");
}

inline GLuint compile(const std::string& source) {
    const char* text = source.c_str();
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        std::array<char, 4096> log{};
        glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        fail(log.data());
    }
    return program;
}

inline GLuint storage(GLuint binding, std::size_t bytes, const void* data = nullptr) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, bytes, data, GL_DYNAMIC_COPY);
    return buffer;
}

/// Queues steps and waits once, and returns the mean milliseconds of a timed step.
template <class Step>
double millisecondsOf(const Step& step, int warm, int timed) {
    const auto run = [&](int steps) {
        for (int done = 0; done < steps; ++done) step();
        glFinish();
    };
    run(warm);
    const auto start = std::chrono::steady_clock::now();
    run(timed);
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
    if (glGetError() != GL_NO_ERROR) fail("OpenGL reported an error");
    return took.count() / timed;
}
