#pragma once

#include "device/shader_source.h"
#include "jobs/job.h"
#include "view/camera.h"

namespace murmur {

struct PicturePlan {
    Path path;
    int width = 1280;
    int height = 720;
    std::optional<std::uint64_t> every{};
    std::optional<double> framesPerSecond{};
    std::optional<Camera> camera{};  ///< A fixed camera that overrides the scene's.
    bool hasAlpha = false;
    std::optional<int> bits{};            ///< Bits per channel of a PNG.
    std::optional<std::uint64_t> from{};  ///< The first step that gets a frame.
    double loopSeconds = 0;               ///< If this is not 0, the end dissolves into the start for so long.
    Path sound{};                         ///< Replaces the sounds of the scene's tracks.
};

/// Throws InputError for a bad path before any step is taken.
std::unique_ptr<Job> makePictureJob(JobSetup setup, const PicturePlan& plan, device::ShaderLibrary& shaders);

/// Claims the output path. Throws InputError if its format cannot hold the planned pictures.
OutputPath claimPictures(OutputGuard& guard, const PicturePlan& plan);

}  // namespace murmur
