// The library as a guest in another program: its modes, threads, signals and OpenGL.

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>

#include <algorithm>
#include <array>
#include <cfenv>
#include <csignal>
#include <future>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

#include "support.h"

namespace {

/// Makes every kind of call that computes with floats.
std::vector<double> playAGame(const char* backend) {
    const Flock flock =
        openFlock("hunt", {"flock.count=5000", "terrain.weight=0.3", "wind.curl=0.1"}, backend);
    const murmur_obstacle ball{nullptr, {300.1, 200.3, 0}, 33.3, {}, 1};
    const std::array<double, 2> place{400.7, 300.9};
    std::uint32_t index = 0;
    std::vector<float> positions(2 * 5100);
    std::vector<float> velocities(2 * 5100);
    EXPECT_OK(murmur_step(flock.get(), 3));
    EXPECT_OK(murmur_set(flock.get(), "steer.cohesion", "0.7"));
    EXPECT_OK(murmur_add_obstacle(flock.get(), &ball, &index));
    EXPECT_OK(murmur_move_obstacle(flock.get(), index, place.data()));
    EXPECT_OK(murmur_spawn(flock.get(), place.data(), 70.1, 100, 0));
    EXPECT_OK(murmur_read(flock.get(), positions.data(), velocities.data(), 5100));
    std::reverse(velocities.begin(), velocities.end());
    EXPECT_OK(murmur_write_floats(flock.get(), positions.data(), velocities.data(), 0, 5100));
    const std::uint64_t hash = hashAfter(flock, 5);
    std::vector<double> seen(positions.begin(), positions.end());
    seen.push_back(static_cast<std::uint32_t>(hash));
    EXPECT_OK(murmur_statistic(flock.get(), "polarization", &seen.emplace_back()));
    return seen;
}

#if defined(__x86_64__)
constexpr unsigned kFlushModes = 0x8040;
unsigned flushMode() {
    return _mm_getcsr() & kFlushModes;
}
void setFlushMode(unsigned mode) {
    _mm_setcsr((_mm_getcsr() & ~kFlushModes) | mode);
}
#else
constexpr unsigned kFlushModes = 0;
unsigned flushMode() {
    return 0;
}
void setFlushMode(unsigned /*mode*/) {}
#endif

TEST(LibraryManners, TheCallersFloatModeChangesNoBitAndIsKept) {
    // The odd modes come first, while the library has yet to start its threads.
    std::vector<std::vector<double>> results;
    for (const int rounding : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
        std::fesetround(rounding);
        setFlushMode(kFlushModes);
        feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
        results.push_back(playAGame(rounding == FE_DOWNWARD ? "gpu" : "cpu"));
        EXPECT_EQ(murmur_step(nullptr, 1), MURMUR_BAD_INPUT);
        EXPECT_EQ(std::fegetround(), rounding);
        EXPECT_EQ(flushMode(), kFlushModes);
        EXPECT_EQ(fegetexcept(), FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
        std::fesetenv(FE_DFL_ENV);
    }
    const std::vector<double> plain = playAGame("cpu");
    for (const std::vector<double>& result : results) EXPECT_TRUE(result == plain);
}

TEST(LibraryManners, ThreadsMayShareAFlockAndEachHasItsOwnError) {
    const std::uint64_t expected = hashAfter(openFlock("hunt", {"flock.count=3000"}), 40);
    for (const char* backend : {"cpu", "gpu"}) {
        const Flock shared = openFlock("hunt", {"flock.count=3000"}, backend);
        const auto work = [&](const std::string& key) {
            EXPECT_STREQ(murmur_last_error(), "");
            const Flock own = openFlock("hunt", {"flock.count=3000"}, backend, 1);
            EXPECT_EQ(murmur_set(shared.get(), key.c_str(), "1"), MURMUR_BAD_INPUT);
            std::vector<float> positions(2 * 3000);
            for (int frame = 0; frame < 10; ++frame) {
                EXPECT_OK(murmur_step(shared.get(), 1));
                EXPECT_OK(murmur_read(shared.get(), positions.data(), nullptr, 3000));
            }
            EXPECT_EQ(hashAfter(own, 40), expected);
            EXPECT_TRUE(errorSays(key.c_str()));
        };
        std::vector<std::future<void>> threads;
        for (const char* key : {"first", "second", "third", "fourth"})
            threads.push_back(std::async(std::launch::async, work, key));
        for (std::future<void>& thread : threads) thread.get();
        EXPECT_EQ(hashAfter(shared, 0), expected);
    }
}

std::vector<void*> signalHandlers() {
    std::vector<void*> handlers;
    for (int number = 1; number < 32; ++number) {
        struct sigaction action {};
        sigaction(number, nullptr, &action);
        handlers.push_back(reinterpret_cast<void*>(action.sa_handler));
    }
    return handlers;
}

TEST(LibraryManners, ItPrintsNothingAndInstallsNoHandler) {
    const std::vector<void*> handlers = signalHandlers();
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    for (const char* backend : {"cpu", "gpu", "auto"}) {
        const Flock flock = openFlock(
            "classic", {"flock.count=5000", "flock.crowd_limit=128", "vicsek.noise=1"}, backend, 1000);
        murmur_step(flock.get(), 2);
        murmur_set(flock.get(), "seed", "many");
        EXPECT_STREQ(murmur_next_notice(flock.get()),
                     R"(vicsek.noise has no effect: it needs model = "vicsek")");
        EXPECT_TRUE(std::string(murmur_next_notice(flock.get())).find("sampled") != std::string::npos);
        EXPECT_EQ(murmur_next_notice(flock.get()), nullptr);
    }
    const std::string printed =
        testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr();
    EXPECT_EQ(printed, "");
    EXPECT_EQ(signalHandlers(), handlers);
}

TEST(LibraryManners, TheCallersOpenGlContextStaysCurrentAndUnchanged) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    ASSERT_TRUE(eglInitialize(display, nullptr, nullptr));
    ASSERT_TRUE(eglBindAPI(EGL_OPENGL_API));
    EGLContext context = eglCreateContext(display, nullptr, nullptr, nullptr);
    ASSERT_TRUE(eglMakeCurrent(display, nullptr, nullptr, context));
    glViewport(1, 2, 3, 4);
    glEnable(static_cast<GLenum>(-1));  // An error that the caller has yet to ask for.
    {
        const Flock flock = openFlock("hunt", {"flock.count=500"}, "gpu");
        EXPECT_STREQ(murmur_backend(flock.get()), "gpu");
        EXPECT_EQ(hashAfter(flock, 10), hashAfter(openFlock("hunt", {"flock.count=500"}), 10));
        std::vector<std::uint8_t> pixels(3 * 64 * 36);
        EXPECT_OK(murmur_picture(flock.get(), 64, 36, pixels.data(), pixels.size()));
        EXPECT_EQ(eglGetCurrentContext(), context);
    }
    EXPECT_EQ(eglGetCurrentContext(), context);
    EXPECT_EQ(glGetError(), static_cast<GLenum>(GL_INVALID_ENUM));
    std::array<GLint, 4> viewport{};
    glGetIntegerv(GL_VIEWPORT, viewport.data());
    EXPECT_EQ(viewport, (std::array{1, 2, 3, 4}));
    eglMakeCurrent(display, nullptr, nullptr, nullptr);
    eglDestroyContext(display, context);
}

}  // namespace
