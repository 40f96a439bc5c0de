// The exports behind `window.murmur.run`. web/src/run.ts is the other side.

#include <nlohmann/json.hpp>

#include "backends/backend_chooser.h"
#include "base/stopwatch.h"
#include "recording/flock_file.h"
#include "report/report.h"
#include "report/wording.h"
#include "web/boundary.h"

namespace murmur::web {
namespace {

/// A job that writes no files, and steps for a given time at once.
class SlicedJob final : public Job {
public:
    using Job::Job;

    void advanceFor(double milliseconds) {
        for (const Stopwatch slice; !done();) {
            const Stopwatch batch;
            for (stepsLeftInBatch_ = batchSize_; stepsLeftInBatch_ > 0 && !done(); --stepsLeftInBatch_) {
                // An event may have made the steps slower.
                if (slice.milliseconds() > milliseconds) stepsLeftInBatch_ = 1;
                advance();
            }
            batchSize_ = batch.milliseconds() < milliseconds / 2 ? std::min(2 * batchSize_, kLargestBatch)
                                                                 : std::max(batchSize_ / 2, 1);
            if (slice.milliseconds() > milliseconds) return;
        }
    }

private:
    static constexpr int kLargestBatch = 256;

    /// A GPU accepts steps far faster than it takes them, so each batch ends by waiting for it. Otherwise the
    /// page's frames would queue behind the whole run.
    void stepAndWrite() override { step(stepsLeftInBatch_ == 1); }
    void close(const Closing& /*closing*/) override {}

    int batchSize_ = 1;
    int stepsLeftInBatch_ = 0;
};

/// The runs share a chooser, so that each kernel is built and checked only once.
struct Runs {
    device::ShaderLibrary shaders;
    BackendChooser backends{{}, shaders, [] {}, {}};
    std::map<int, std::unique_ptr<SlicedJob>> jobs;
    int lastId = 0;
};

Runs& runs() {
    static Runs all;
    return all;
}

Source load(std::string_view kind, std::string_view contents, const Overrides& overrides) {
    if (kind == "toml") return loadSceneText(std::string(contents), overrides);
    if (kind == "glsl") return loadRuleText(std::string(contents), overrides);
    if (kind == "flock") return loadFlockBytes(contents, overrides);
    return loadSource(std::string(contents), overrides);
}

std::unique_ptr<SlicedJob> makeJob(std::string_view kind, std::string_view contents,
                                   std::string_view flagsJson) {
    const auto flags = nlohmann::json::parse(flagsJson);
    const auto flag = [&](const char* name) {
        return flags.contains(name) ? std::optional(flags[name].get<std::string>()) : std::nullopt;
    };
    std::optional<std::uint64_t> steps;
    if (const auto text = flag("steps"))
        steps = at("--steps", [&] { return wholeNumber(*text, 0, kMaxSteps); });
    const std::string backend =
        at("--backend", [&] { return oneOf(backendChoices(), flag("backend").value_or("auto")); });
    Overrides overrides = overridesByFlags();
    overrides.assignments = flags["set"].get<Names>();
    overrides.seed = flag("seed");
    overrides.count = flag("count");

    const Source source = load(kind, contents, overrides);
    const std::uint64_t length = steps ? *steps : lengthOf(source);
    JobSetup setup{source, runs().backends.make(backend), length, {}};
    return std::make_unique<SlicedJob>(setup);
}

/// Works like answer(), but gives an error the hint that the command line would add.
template <class Work>
void answerAsCommandLine(const Work& work) {
    answer([&] {
        try {
            return work();
        } catch (const InputError& error) {
            throw InputError("{}", messageOf(error)).about(error.cause, error.key);
        } catch (const std::exception& error) {
            throw RunError("{}", messageOf(error));
        }
    });
}

}  // namespace

/// Answers with the run's id.
MURMUR_EXPORT("startRun")
void startRun(const Argument& kind, const Argument& contents, const Argument& flags) {
    answerAsCommandLine([&] {
        std::unique_ptr<SlicedJob> job = makeJob(kind.text(), contents.text(), flags.text());
        runs().jobs[++runs().lastId] = std::move(job);
        return runs().lastId;
    });
}

/// Answers with the milliseconds that it took, or -1 once the run is done.
MURMUR_EXPORT("advanceRun") void advanceRun(int id, double milliseconds) {
    answerAsCommandLine([&] {
        const Stopwatch watch;
        SlicedJob& job = *runs().jobs.at(id);
        job.advanceFor(milliseconds);
        return job.done() ? -1 : watch.milliseconds();
    });
}

MURMUR_EXPORT("reportRun") void reportRun(int id) {
    answerAsCommandLine([&] { return RunReport(*runs().jobs.at(id)).json(); });
}

MURMUR_EXPORT("saveRun") void saveRun(int id) {
    answerAsCommandLine([&] { return Binary{encodeFlockFile(runs().jobs.at(id)->simulation().snapshot())}; });
}

MURMUR_EXPORT("endRun") void endRun(int id) {
    answer([&] { runs().jobs.erase(id); });
}

}  // namespace murmur::web
