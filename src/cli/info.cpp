#include "backends/checks.h"
#include "base/parallel.h"
#include "base/text.h"
#include "cli/report.h"
#include "cli/setup.h"
#include "cli/subcommands.h"
#include "cpu/kernels.h"
#include "gpu/gpu_backend.h"

namespace murmur::cli {
namespace {

/// Returns false if the device fails the self-check.
bool describeDevice(const Options& options, Report& row, std::string& text) {
    Headless headless(options);
    device::ShaderLibrary& shaders = headless.graphics();
    const device::Driver driver = device::queryDriver();
    row.add("renderer", driver.renderer).add("opengl", driver.version).add("computes", driver.computes);
    text += fmt::format("{}\n  OpenGL         {}\n", driver.renderer, driver.version);
    if (!driver.computes) {
        text += "  It can draw, but stepping needs OpenGL 4.3: the CPU steps the flock instead.\n";
        return true;
    }
    const std::uint64_t flat = GpuBackend::maxBoidsOn(driver, 2);
    const std::uint64_t deep = GpuBackend::maxBoidsOn(driver, 3);
    const std::optional<Difference> difference = runSelfCheck(shaders);
    row.add("largest_storage_block", static_cast<std::uint64_t>(driver.largestStorageBlock));
    row.add("largest_flock_2d", flat).add("largest_flock_3d", deep).add("exact", !difference);
    text +=
        fmt::format("  limits         {} storage blocks of {} MiB, {} texels a buffer, {} pixels a side\n",
                    driver.storageBlocks, driver.largestStorageBlock >> 20,
                    withCommas(driver.largestBufferTexture), withCommas(driver.largestPicture));
    text += fmt::format("  largest flock  {} boids in 2D, {} in 3D\n  self-check     {}\n", withCommas(flat),
                        withCommas(deep),
                        difference ? "FAILED: " + difference->describe()
                                   : "passed: every model equals the CPU reference, bit for bit");
    return !difference;
}

}  // namespace

void info(const Options& options) {
    const int threads = options.threads.value_or(threadCount());
    const std::string simd = kernels::instructionSets().front();
    std::string text =
        fmt::format("murmur " MURMUR_VERSION "\nCPU: {} threads, {}\n  largest flock  {} boids\n", threads,
                    simd, withCommas(kMaxBoids));
    std::vector<Report> devices;
    bool exact = true;
    const int end = options.device ? *options.device + 1 : device::HeadlessContext::deviceCount();
    for (int device = options.device.value_or(0); device < end; ++device) {
        Options one = options;
        one.device = device;
        Report& row = devices.emplace_back().add("device", static_cast<std::uint64_t>(device));
        text += fmt::format("Device {}: ", device);
        try {
            exact = describeDevice(one, row, text) && exact;
        } catch (const RunError& error) {
            row.add("error", std::string(error.what()));
            text += fmt::format("{}\n", error.what());
        }
    }
    if (devices.empty())
        text += "No OpenGL device answers. The CPU backend still runs; to draw, install a driver.\n";
    Report result;
    result.add("version", std::string(MURMUR_VERSION)).add("threads", static_cast<std::uint64_t>(threads));
    result.add("instruction_set", simd).add("devices", devices);
    if (options.report) exact = addSceneReport(options, result, text) && exact;
    printReport(options, result, trimmed(text));
    if (!exact) throw RunError("a driver's arithmetic is not exact; --backend cpu gives the true flock");
}

}  // namespace murmur::cli
