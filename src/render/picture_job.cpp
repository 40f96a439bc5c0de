#include "render/picture_job.h"

#include "export/video.h"
#include "render/offscreen_renderer.h"

namespace murmur {
namespace {

bool cameraMoves(const Source& source) {
    const auto movesIt = [](const Assignment& change) {
        return isCameraKey(Scene::parameterAt(change.path));
    };
    const auto inEvent = [&](const Event& event) { return std::ranges::any_of(event.changes, movesIt); };
    const auto inEntry = [&](const Recording::Entry& entry) {
        const auto* set = std::get_if<SetValues>(std::get_if<Command>(&entry.what));
        return set != nullptr && std::ranges::any_of(set->changes, movesIt);
    };
    const auto inTrack = [](const Track& track) { return isCameraKey(Scene::parameterAt(track.path)); };
    return std::ranges::any_of(source.scene.tracks.all(), inTrack) || source.scene[key::view_follow] >= 0 ||
           source.scene[key::view_track] || std::ranges::any_of(source.scene.events.all(), inEvent) ||
           (source.recording && std::ranges::any_of(source.recording->entries, inEntry));
}

PixelFormat pixelFormatOf(const PicturePlan& plan) {
    // ProRes keeps more than eight bits.
    return {plan.hasAlpha, extensionOf(plan.path) == ".mov" ? 16 : plan.bits.value_or(8)};
}

Framing framingOf(const PicturePlan& plan, const Source& source) {
    return {.width = plan.width,
            .height = plan.height,
            .cameraMoves = cameraMoves(source) && !plan.camera,
            .camera = plan.camera,
            .format = pixelFormatOf(plan)};
}

/// Decides when frames occur between the simulation's steps.
class FrameClock {
public:
    FrameClock(const PicturePlan& plan, double stepsPerSecond) : every_(plan.every) {
        const double wanted =
            plan.framesPerSecond.value_or(stepsPerSecond / static_cast<double>(every_.value_or(1)));
        framesPerSecond_ = std::min(wanted, VideoFile::fastestRate(plan.path));
        thinning_ = wanted / framesPerSecond_;
        if (!plan.framesPerSecond && !VideoFile::takes(plan.path)) every_ = every_.value_or(1);
    }

    [[nodiscard]] double framesPerSecond() const { return framesPerSecond_; }
    [[nodiscard]] bool dropsFrames() const { return thinning_ > 1; }

    [[nodiscard]] double stepsPerFrame(double stepsPerSecond) const {
        return every_ ? static_cast<double>(*every_) * thinning_ : stepsPerSecond / framesPerSecond_;
    }

    /// Calls `addFrame(blend)` for each frame that falls within a step taken at this rate.
    template <class AddFrame>
    void noteStep(double stepsPerSecond, const AddFrame& addFrame) {
        const double stepsPerFrame = this->stepsPerFrame(stepsPerSecond);
        // If the rate has changed, keep the fraction of a frame that has already elapsed.
        stepsSinceFrame_ *= stepsPerFrame / stepsPerFrame_;
        stepsSinceFrame_ += 1;
        stepsPerFrame_ = stepsPerFrame;
        while (stepsSinceFrame_ >= stepsPerFrame - 1e-6) {
            stepsSinceFrame_ -= stepsPerFrame;
            addFrame(std::clamp(1 - stepsSinceFrame_, 0.0, 1.0));
        }
    }

private:
    std::optional<std::uint64_t> every_;
    double framesPerSecond_;
    double thinning_;  ///< Above 1 if frames are dropped to fit the format's maximum frame rate.
    double stepsPerFrame_ = 1;
    double stepsSinceFrame_ = 0;
};

class PictureJob final : public Job {
public:
    PictureJob(JobSetup& setup, OutputPath path, const PicturePlan& plan, device::ShaderLibrary& shaders)
        : Job(setup),
          files_(std::move(path), 1),
          offscreen_(shaders, framingOf(plan, setup.source), setup.context.notify),
          clock_(plan, simulation().scene()[key::world_rate]) {
        if (plan.from) stepsBeforeFrames_ = stepsUntil(*plan.from);
        offscreen_.noteStart(simulation());
        if (VideoFile::takes(plan.path))
            video_ = VideoFile::create(files_.path(), plan.width, plan.height, pixelFormatOf(plan),
                                       clock_.framesPerSecond());
        if (hasFrames() && stepsBeforeFrames_ == 0U) addFrame(1, {});
        if (!plan.every && !plan.framesPerSecond && !plan.from) return;
        if (!hasFrames() && plan.from) {
            setup.context.notify(
                "one picture is of the last step, whatever the first; for a sequence, use a name such as "
                "frame%04d.png");
        } else if (!hasFrames() && simulation().scene()[key::view_shutter] == 0) {
            setup.context.notify(
                "one picture has no frame rate; for a sequence, use a name such as frame%04d.png");
        } else if (clock_.dropsFrames()) {
            setup.context.notify(fmt::format(
                "a GIF shows {} frames a second at most, so it gets fewer frames and keeps its length",
                clock_.framesPerSecond()));
        }
    }

private:
    void stepAndWrite() override {
        step(/*waits=*/false);
        offscreen_.noteStep(simulation());
        if (!hasFrames() || stepsDone() < stepsBeforeFrames_) return;
        if (stepsDone() == stepsBeforeFrames_) return addFrame(1, {});
        clock_.noteStep(simulation().scene()[key::world_rate], [&](double blend) { addFrame(blend, {}); });
    }

    [[nodiscard]] std::uint64_t stepsUntil(std::uint64_t from) const {
        const std::uint64_t first = simulation().stepCount();
        if (from < first || from > first + steps())
            throw InputError("--from {} is not in this run, which goes from step {} to step {}", from, first,
                             first + steps());
        return from - first;
    }

    [[nodiscard]] bool hasFrames() const { return video_ || files_.path().isSequence(); }

    void close(const Closing& closing) override {
        if (frames_ == 0) addFrame(1, closing);
        if (video_) video_->commit(closing);
        files_.commit(closing);
    }

    void addFrame(double blend, const Closing& closing) {
        const Picture& picture =
            offscreen_.take(simulation(), blend, clock_.stepsPerFrame(simulation().scene()[key::world_rate]));
        ++frames_;
        if (video_) return video_->add(picture);
        writePng(files_.next(), picture, closing);
    }

    OutputSequence files_;
    OffscreenRenderer offscreen_;
    FrameClock clock_;
    std::unique_ptr<VideoFile> video_;
    std::optional<std::uint64_t> stepsBeforeFrames_;
    std::uint64_t frames_ = 0;
};

}  // namespace

OutputPath claimPictures(OutputGuard& guard, const PicturePlan& plan) {
    const std::string extension = extensionOf(plan.path);
    if (extension == ".png") return guard.claimFrames(plan.path);
    if (!VideoFile::takes(plan.path))
        throw InputError("cannot render to {}: the name must end in .png, .mp4, .webm, .mov or .gif",
                         plan.path.string());
    if (plan.hasAlpha && extension != ".webm" && extension != ".mov")
        throw InputError("{} files cannot hold --alpha; use .mov, .webm or .png", extension);
    if (plan.bits) throw InputError("--depth is for .png; a .mov always has 10 bits, and other films 8");
    return guard.claim(plan.path);
}

std::unique_ptr<Job> makePictureJob(JobSetup setup, const PicturePlan& plan, device::ShaderLibrary& shaders) {
    OutputPath path = claimPictures(setup.guard, plan);
    return std::make_unique<PictureJob>(setup, std::move(path), plan, shaders);
}

}  // namespace murmur
