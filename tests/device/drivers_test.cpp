#include "backends/backend_chooser.h"
#include "device/batches.h"
#include "platform/linux/graphics_cards.h"
#include "render/offscreen_renderer.h"
#include "session/session.h"
#include "support.h"
#include "terminal/terminal.h"

namespace murmur::test {
namespace {

BackendChooser windowsChooser() {
    return {{BackendNeeds::Purpose::Window}, shaders(), [] {}, {}};
}

TEST(Drivers, SoftwareOnesAreKnownByName) {
    for (const char* name :
         {"llvmpipe (LLVM 15.0.6, 256 bits)", "zink Vulkan 1.3(llvmpipe (LLVM 15))", "Google SwiftShader"})
        EXPECT_TRUE(device::isSoftwareRenderer(name)) << name;
    EXPECT_FALSE(device::isSoftwareRenderer("AMD Radeon RX 6800 (radeonsi, navi21, LLVM 15.0.6)"));
}

TEST(Drivers, ThePointerFoodAndWindNeedNoNewProgramInAWindow) {
    BackendChooser chooser = windowsChooser();
    Simulation window(Scene(), chooser.make("auto"));
    Simulation reference(Scene(), backend("reference"));
    const Replacement noLinking(glad_glLinkProgram, [](GLuint) { FAIL() << "a program was built"; });
    for (const SetValues& change : {setValue(key::pointer_weight, 1), setValue(key::food_weight, 1),
                                    setValue(key::wind_velocity, Vector{1, 0}), setValue(key::wind_curl, 1),
                                    setValue(key::pointer_weight, 0), setValue(key::flock_count, 900)}) {
        for (Simulation* simulation : {&window, &reference}) {
            simulation->apply(change);
            step(*simulation, 5);
        }
        EXPECT_EQ(window.hash(), reference.hash());
    }
    EXPECT_EQ(window.backend().name(), "gpu");
}

/// A software driver runs each dispatch to its end, so no result there can show that a barrier is missing.
TEST(Drivers, StepsPutABarrierAfterEachPassAndNeverWait) {
    Simulation simulation(sceneOf("flock = { count = 1000, crowd_limit = 12 }"), backend("gpu"));
    step(simulation, 3);
    static std::string calls;
    static const auto dispatch = glad_glDispatchCompute;
    static const auto dispatchIndirect = glad_glDispatchComputeIndirect;
    static const auto barrier = glad_glMemoryBarrier;
    const Replacement direct(glad_glDispatchCompute, [](GLuint x, GLuint y, GLuint z) {
        calls += 'd';
        dispatch(x, y, z);
    });
    const Replacement indirect(glad_glDispatchComputeIndirect, [](GLintptr offset) {
        calls += 'd';
        dispatchIndirect(offset);
    });
    const Replacement barriers(glad_glMemoryBarrier, [](GLbitfield bits) {
        // Later passes read storage, buffer textures, uniform blocks and indirect commands, and clear
        // buffers.
        constexpr GLbitfield kNeeded = GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                                       GL_UNIFORM_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                                       GL_BUFFER_UPDATE_BARRIER_BIT;
        if ((bits & kNeeded) == kNeeded) calls += 'b';
        barrier(bits);
    });
    const Replacement noFinish(glad_glFinish, [] { FAIL() << "a step waited for the GPU"; });
    step(simulation, 20);
    EXPECT_GE(std::ranges::count(calls, 'd'), 60);
    EXPECT_TRUE(calls.find("dd") == std::string::npos && calls.ends_with('b')) << calls;
}

TEST(Drivers, APlainStepIsSixDispatchesWithNoUploadBetweenThem) {
    Simulation simulation(sceneOf("flock.count = 30000\nworld.size = [4600, 4600]"), backend("gpu"));
    for (int i = 0; i < 3; ++i) {
        simulation.step();
        simulation.backend().finish();
    }
    static std::string calls;
    const Replacement direct(glad_glDispatchCompute, [](GLuint, GLuint, GLuint) { calls += 'd'; });
    const Replacement indirect(glad_glDispatchComputeIndirect, [](GLintptr) { calls += 'd'; });
    const Replacement uploads(glad_glBufferSubData,
                              [](GLenum, GLintptr, GLsizeiptr, const void*) { calls += 'u'; });
    const Replacement clears(glad_glClearBufferSubData, [](GLenum, GLenum, GLintptr, GLsizeiptr, GLenum,
                                                           GLenum, const void*) { calls += 'u'; });
    calls.clear();
    simulation.step();
    EXPECT_EQ(calls, "udddddd");
}

/// Until a readback shows the crowd, a lone workgroup samples it.
TEST(Drivers, ACrowdThatFormsWithoutWarningIsSampledAsOnTheCpu) {
    const Scene scene = sceneOf(
        "flock = { count = 3000, crowd_limit = 12 }\nworld.size = [9000, 9000]\nfood.weight = 1000\n"
        "steer = { max_speed = 400, max_force = 0.1 }");
    Simulation gpu(scene, backend("gpu"));
    Simulation cpu(scene, backend("cpu"));
    const auto stepBoth = [&](int steps) {
        for (int i = 0; i < steps; ++i) {
            gpu.step();
            cpu.step();
            ASSERT_EQ(gpu.hash(), cpu.hash()) << "at step " << gpu.stepCount();
        }
    };
    stepBoth(3);
    EXPECT_FALSE(gpu.backend().hasSampled());
    stepBoth(13);
    EXPECT_TRUE(gpu.backend().hasSampled());
    stepBoth(20);
}

TEST(Drivers, AStepThatCouldOutlastAWatchdogIsDispatchedInBatches) {
    const Scene scene = sceneOf("model = 'vicsek'\nflock.count = 40000\nworld.size = [40, 40, 40]");
    Simulation simulation(scene, backend("gpu"));
    static const auto real = glad_glDispatchComputeIndirect;
    static int dispatches = 0;
    const Replacement watching(glad_glDispatchComputeIndirect, [](GLintptr offset) {
        ++dispatches;
        real(offset);
    });
    // If all 40,000 met, 13,312 of them would look at 2^29 pairs.
    simulation.step();
    EXPECT_EQ(dispatches, 4);
    // Once it is known that they are spread out, one piece does.
    simulation.backend().finish();
    dispatches = 0;
    simulation.step();
    EXPECT_EQ(dispatches, 1);
    EXPECT_EQ(simulation.hash(), hashAfter(scene, "cpu", 2));
}

TEST(Drivers, AHeavyPictureIsDrawnInBatchesAndLooksTheSame) {
    // One boid in view among many that could each fill the picture.
    const auto pictureWith = [](int count) {
        Scene scene = sceneOf("world.size = [1e6, 1e6]\nview = { size = 300, zoom = 2500, follow = 7 }");
        scene.set(key::flock_count, count);
        Simulation simulation(scene, backend("gpu"));
        return OffscreenRenderer(shaders(), {400, 400}, ignoreNotice).take(simulation).pixels;
    };
    const std::vector<std::uint8_t> light = pictureWith(10);
    const Replacement noWholeDraw(glad_glDrawArraysIndirect,
                                  [](GLenum, const void*) { FAIL() << "one draw took all"; });
    EXPECT_TRUE(pictureWith(30000) == light);
    EXPECT_GT(std::ranges::max(light), 150);
}

TEST(Drivers, BatchesCoverEveryItemOnce) {
    shaders();
    for (const double workEach : {0.0, 1e5, 3e6, 1e12}) {
        std::size_t next = 0;
        device::inBatches(10007, workEach, 16, [&](std::size_t first, std::size_t count) {
            EXPECT_EQ(first, next);
            EXPECT_TRUE(count <= 16 || static_cast<double>(count) * workEach <= device::kMaxWork);
            next += count;
        });
        EXPECT_EQ(next, 10007U);
    }
}

void loseContextWhileRecording(const Path& path) {
    Session session(loadSource("classic"), backend("gpu"), {});
    session.startRecording(output(path));
    for (int i = 0; i < 70; ++i) session.step();
    const Replacement reset(glad_glGetGraphicsResetStatusARB,
                            []() -> GLenum { return GL_GUILTY_CONTEXT_RESET_ARB; });
    const auto goOn = [&] {
        for (int i = 0; i < 100; ++i) session.step();
    };
    try {
        doAll(warn, goOn, [&] { session.close(); });
    } catch (const device::ContextLost& lost) {
        warn(lost.what());
    }
    std::_Exit(0);
}

TEST(DriversDeathTest, ALostContextIsReportedAndTheRecordingIsWhole) {
    // In a process of its own, because the context stays lost.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const Path path = scratchFolder() / "run.flock";
    EXPECT_EXIT(loseContextWhileRecording(path), testing::ExitedWithCode(0), "driver reset the GPU");
    const Source recorded = loadSource(path.string());
    EXPECT_TRUE(recorded.notices.empty());
    EXPECT_GE(recorded.recording->ticks, 70U);
}

TEST(Drivers, AHybridLaptopsStrongerGpuIsAskedFor) {
    namespace fs = std::filesystem;
    struct Card {
        const char* slot;
        const char* driver;
        const char* memory = "";
    };
    // The first drives the screen.
    const auto settingsFor = [](const std::vector<Card>& cards) {
        const Path root = scratchFolder();
        for (const Card& card : cards) {
            const Path link = root / "drm" / fmt::format("renderD{}", card.slot);
            for (const Path& folder : {link, root / card.slot, root / card.driver})
                fs::create_directories(folder);
            fs::create_directory_symlink(root / card.slot, link / "device");
            fs::create_directory_symlink(root / card.driver, root / card.slot / "driver");
            writeFile(output(root / card.slot / "boot_vga"), &card == cards.data() ? "1\n" : "0\n");
            writeFile(output(root / card.slot / "mem_info_vram_total"), card.memory);
        }
        return platform::settingsForStrongGpu(root / "drm");
    };
    const Card intel{"0000:00:02.0", "i915"};
    const Card radeon{"0000:03:00.0", "amdgpu", "8589934592\n"};
    const Card ryzen{"0000:07:00.0", "amdgpu", "536870912\n"};
    EXPECT_EQ(settingsFor({intel, {"0000:01:00.0", "nvidia"}}).at("__NV_PRIME_RENDER_OFFLOAD"), "1");
    EXPECT_EQ(settingsFor({ryzen, radeon}).at("DRI_PRIME"), "pci-0000_03_00_0");
    EXPECT_TRUE(settingsFor({radeon, ryzen}).empty());
    EXPECT_TRUE(settingsFor({intel}).empty());
}

}  // namespace
}  // namespace murmur::test
