#pragma once

#include "gl/shader_source.h"
#include "jobs/job.h"
#include "render/camera.h"

namespace murmur {

struct PicturePlan {
    Path path;
    int width = 1280;
    int height = 720;
    std::optional<std::uint64_t> every{};
    std::optional<double> framesPerSecond{};
    std::optional<Camera> camera{};  ///< In place of the scene's own, and held still.
    bool hasAlpha = false;
    std::optional<int> bits{};            ///< For each channel of a PNG.
    std::optional<std::uint64_t> from{};  ///< The first step that gets a frame.
};

/// Throws InputError for a bad path before any step is taken.
std::unique_ptr<Job> makePictureJob(JobSetup setup, const PicturePlan& plan, gl::ShaderLibrary& shaders);

/// Throws InputError if the path cannot take such pictures.
OutputPath claimPictures(OutputGuard& guard, const PicturePlan& plan);

}  // namespace murmur
