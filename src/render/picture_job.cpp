#include "render/picture_job.h"

#include "export/film_loop.h"
#include "export/video.h"
#include "import/sounds.h"
#include "jobs/frame_clock.h"
#include "render/offscreen_renderer.h"
#include "scene/directing.h"

namespace murmur {
namespace {

/// Returns whether a track, an event or a recorded command sets a key that passes the test.
bool changesAny(const Source& source, bool (*passes)(const Parameter&)) {
    const auto setsOne = [&](const Assignment& change) { return passes(Scene::parameterAt(change.path)); };
    const auto inEvent = [&](const Event& event) { return std::ranges::any_of(event.changes, setsOne); };
    const auto inEntry = [&](const Recording::Entry& entry) {
        const auto* set = std::get_if<SetValues>(std::get_if<Command>(&entry.what));
        return set != nullptr && std::ranges::any_of(set->changes, setsOne);
    };
    const auto inTrack = [&](const Track& track) { return passes(Scene::parameterAt(track.path)); };
    return std::ranges::any_of(source.scene.tracks.all(), inTrack) ||
           std::ranges::any_of(source.scene.events.all(), inEvent) ||
           (source.recording && std::ranges::any_of(source.recording->entries, inEntry));
}

bool cameraMoves(const Source& source) {
    return source.scene.followsBoid() || source.scene[key::view_track] || changesAny(source, isCameraKey);
}

bool isRateKey(const Parameter& parameter) {
    return parameter.index == key::world_rate.index;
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

FrameClock clockOf(const PicturePlan& plan, double stepsPerSecond) {
    const bool drawsEveryStep = !plan.every && !plan.framesPerSecond && !VideoFile::takes(plan.path);
    return {drawsEveryStep ? 1 : plan.every, plan.framesPerSecond, stepsPerSecond,
            VideoFile::fastestRate(plan.path)};
}

class PictureJob final : public Job {
public:
    PictureJob(JobSetup& setup, OutputPath path, const PicturePlan& plan, device::ShaderLibrary& shaders)
        : Job(setup),
          files_(std::move(path), 1),
          offscreen_(shaders, framingOf(plan, setup.source), setup.context.notify),
          clock_(clockOf(plan, simulation().scene()[key::world_rate])),
          hasFrames_(VideoFile::takes(plan.path) || files_.path().isSequence()),
          followsSound_(!plan.sound.empty() || !Music::of(simulation().scene()).files.empty()) {
        if (plan.from) stepsBeforeFrames_ = stepsUntil(*plan.from);
        if (!plan.from && followsSound_) stepsBeforeFrames_ = 0;
        offscreen_.noteStart(simulation());
        const std::uint64_t dissolving = plan.loopSeconds > 0 ? startLoop(plan, setup.source) : 0;
        if (VideoFile::takes(plan.path))
            video_ = VideoFile::create(files_.path(), plan.width, plan.height, pixelFormatOf(plan),
                                       clock_.framesPerSecond(), soundtrackOf(plan, dissolving));
        if (hasFrames_ && stepsBeforeFrames_ == 0U) addFrame(1);
        if (!plan.every && !plan.framesPerSecond && !plan.from) return;
        if (!hasFrames_ && plan.from) {
            setup.context.notify(
                "one picture is of the last step, whatever the first; for a sequence, use a name such as "
                "frame%04d.png");
        } else if (!hasFrames_ && simulation().scene()[key::view_shutter] == 0) {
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
        if (!hasFrames_ || stepsDone() < stepsBeforeFrames_) return;
        if (stepsDone() == stepsBeforeFrames_) return addFrame(1);
        clock_.noteStep(simulation().scene()[key::world_rate], [&](double blend) {
            // With a sound, a frame shows the moment at which it appears, so the run's very end has none.
            if (!followsSound_ || !done() || blend < 1 - FrameClock::kSlack) addFrame(blend);
        });
    }

    [[nodiscard]] std::uint64_t stepsUntil(std::uint64_t from) const {
        const std::uint64_t first = simulation().stepCount();
        if (from < first || from > first + steps())
            throw InputError("--from {} is not in this run, which goes from step {} to step {}", from, first,
                             first + steps());
        return from - first;
    }

    [[nodiscard]] double stepsPerFrame() const {
        return clock_.stepsPerFrame(simulation().scene()[key::world_rate]);
    }

    /// Returns how many frames the dissolve takes.
    std::uint64_t startLoop(const PicturePlan& plan, const Source& source) {
        if (!plan.every && changesAny(source, isRateKey))
            throw InputError("a film cannot loop while world.rate changes, as its length is then not known");
        const auto span = static_cast<double>(steps() - stepsBeforeFrames_.value_or(0));
        const double slack = followsSound_ ? -FrameClock::kSlack : FrameClock::kSlack;
        const double frames = std::floor((span + slack) / stepsPerFrame()) + (stepsBeforeFrames_ ? 1 : 0);
        const double dissolving = std::max(std::round(plan.loopSeconds * clock_.framesPerSecond()), 1.0);
        if (frames < 2 * dissolving)
            throw InputError("a loop's dissolve may take at most half of the run, which is {:.3g} seconds",
                             std::floor(frames / 2) / clock_.framesPerSecond());
        loop_.emplace(files_.path(), static_cast<std::uint64_t>(frames),
                      static_cast<std::uint64_t>(dissolving));
        return static_cast<std::uint64_t>(dissolving);
    }

    [[nodiscard]] Soundtrack soundtrackOf(const PicturePlan& plan, std::uint64_t dissolving) const {
        if (!followsSound_ || !VideoFile::holdsSound(plan.path)) return {};
        const Music music =
            plan.sound.empty() ? Music::of(simulation().scene()) : Music{{plan.sound.string()}};
        const double rate = simulation().scene()[key::world_rate];
        if (!music.isInStep || std::abs(stepsPerFrame() * clock_.framesPerSecond() / rate - 1) > 1e-9) {
            simulation().context().notify("the film does not run at the speed of its sound, so it is silent");
            return {};
        }
        return {{music.files.begin(), music.files.end()},
                static_cast<double>(simulation().stepCount() + stepsBeforeFrames_.value_or(0)) / rate,
                static_cast<double>(dissolving) / clock_.framesPerSecond()};
    }

    void close(const Closing& closing) override {
        if (frames_ == 0) write(offscreen_.take(simulation(), 1, stepsPerFrame()), closing);
        if (video_) video_->commit(closing);
        files_.commit(closing);
    }

    void addFrame(double blend) {
        const Picture* picture = &offscreen_.take(simulation(), blend, stepsPerFrame());
        if (loop_) picture = loop_->add(*picture);
        if (picture != nullptr) write(*picture, {});
    }

    void write(const Picture& picture, const Closing& closing) {
        ++frames_;
        if (video_) return video_->add(picture);
        writePng(files_.next(), picture, closing);
    }

    OutputSequence files_;
    OffscreenRenderer offscreen_;
    FrameClock clock_;
    bool hasFrames_;
    bool followsSound_;
    std::optional<FilmLoop> loop_;
    std::unique_ptr<VideoFile> video_;
    std::optional<std::uint64_t> stepsBeforeFrames_;
    std::uint64_t frames_ = 0;
};

}  // namespace

OutputPath claimPictures(OutputGuard& guard, const PicturePlan& plan) {
    const std::string extension = extensionOf(plan.path);
    if (!plan.sound.empty() && !VideoFile::holdsSound(plan.path))
        throw InputError("{} files cannot hold --sound; use .mp4, .mov or .webm", extension);
    if (!plan.sound.empty()) guard.protect(plan.sound);
    if (extension == ".png" && plan.loopSeconds > 0 && !NumberedPath::parse(plan.path))
        throw InputError("one picture cannot loop; use a film, or a name such as frame%04d.png");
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
    if (!plan.sound.empty()) at(plan.sound.string(), [&] { std::ignore = Sound(plan.sound); });
    return std::make_unique<PictureJob>(setup, std::move(path), plan, shaders);
}

}  // namespace murmur
