#include <atomic>
#include <fstream>
#include <future>
#include <mutex>

#include "base/parallel.h"
#include "base/portable_math.h"
#include "base/text.h"
#include "cli/progress_bar.h"
#include "cli/report.h"
#include "cli/setup.h"
#include "cli/subcommands.h"
#include "cli/sweep_plan.h"
#include "notices/notices.h"
#include "recording/codec.h"
#include "scene/toml_file.h"
#include "terminal/terminal.h"

namespace murmur::cli {
namespace {

/// Flocks up to this size run in parallel, one on each core.
constexpr std::uint32_t kSmallFlock = 20'000;

/// Holds the finished rows, and appends each to a .part file whose first line identifies the sweep.
class Journal {
public:
    Journal(const OutputPath& part, const std::string& firstLine) : path_(part.path().string()) {
        if (std::filesystem::exists(path_)) {
            std::string kept = readFile(path_, 4096);
            if (!kept.starts_with(firstLine))
                throw InputError(
                    "{} belongs to another sweep, or another version; finish that one, remove the file or "
                    "choose another --out",
                    path_);
            // A killed process can leave half a row.
            kept.resize(kept.rfind('\n') + 1);
            for (const std::string_view row : split(kept, '\n')) {
                if (const auto run = parseNumber(row.substr(0, row.find(','))))
                    rows[static_cast<std::uint64_t>(*run)] = row;
            }
            std::filesystem::resize_file(path_, kept.size());
        } else {
            writeFile(part, firstLine);
        }
        file_.open(part.path(), std::ios::app | std::ios::binary);
    }

    void add(std::uint64_t run, const std::string& row) {
        file_ << row << '\n' << std::flush;
        if (!file_) throw RunError("cannot write {}; the same command resumes the sweep", path_);
        rows[run] = row;
    }
    void remove() {
        file_.close();
        std::filesystem::remove(path_);
    }

    std::map<std::uint64_t, std::string> rows;

private:
    std::string path_;
    std::ofstream file_;
};

std::string identityOf(const Options& options, const Source& source, const device::ShaderLibrary& shaders) {
    ByteWriter all;
    // Keys at their defaults are left out, so that a version with more keys can resume it.
    all.putArray(writeScene(source.scene, SceneStyle::Tidy));
    for (const auto& [name, content] : source.scene.attachments) encode(all, *content);
    all.put(source.snapshot ? source.snapshot->flock.hash() + source.snapshot->step : 0);
    all.putArray(fmt::format("{} {} {} {} {} {}/{}", joined(options.vary), options.overrides.keepDensity,
                             options.seeds, *options.steps, options.skip, options.shard, options.shards));
    if (scopeOf(options) || options.every)
        all.putArray(
            fmt::format("{} {} {}", options.structure, options.largestGroup, options.every.value_or(1)));
    // Rows computed with edited simulation shaders must not be mixed with other rows.
    for (const Path& shader : shaders.rulesAreEdited() ? shaders.files() : std::vector<Path>())
        all.putArray(readFile(shader, 1));
    std::uint64_t hash = kRulesVersion;
    for (const char byte : all.bytes) hash = mix64(hash + static_cast<std::uint8_t>(byte));
    return fmt::format("# murmur sweep {}\n", hashText(hash));
}

/// Returns the CSV fields that follow a run's keys, or nothing if the run was interrupted.
std::optional<std::string> averagesOver(Simulation& simulation, const Options& options, const Names& totals) {
    Statistics sums;
    std::vector<double> sumsOfTotals(totals.size());
    MeanStructure structure;
    double samples = 0;
    for (std::uint64_t step = 0; step < *options.steps; ++step) {
        if (interrupted()) return std::nullopt;
        simulation.step();
        if (step < options.skip || (step + 1 - options.skip) % options.every.value_or(1) != 0) continue;
        const Survey now = simulation.survey(scopeOf(options));
        for (const StatisticColumn& column : kStatisticColumns)
            sums.*column.value += now.statistics.*column.value;
        for (std::size_t i = 0; i < totals.size(); ++i)
            sumsOfTotals[i] += now.statistics.total(totals[i]).value_or(NAN);
        structure.add(now.structure);
        samples += 1;
    }
    std::string fields = fmt::format(",{}", simulation.count());
    for (const StatisticColumn& column : kStatisticColumns)
        fields += fmt::format(",{:.7g}", sums.*column.value / samples);
    if (scopeOf(options)) fields += csvFieldsOf(structure.value(), kStructureColumns);
    for (const double sum : sumsOfTotals)
        fields += std::isnan(sum) ? "," : fmt::format(",{:.10g}", sum / samples);
    return fields + "," + hashText(simulation.hash());
}

struct SweepOutcome {
    std::string backend;
    bool exact = true;
    std::uint64_t sampledRuns = 0;
};

SweepOutcome runMissing(const Options& options, Headless& headless, const SweepPlan& plan,
                        const Names& totals, const std::vector<std::uint64_t>& runs, Journal& journal) {
    SweepOutcome outcome{headless.backends().resolve(options.backend)};
    const bool inParallel = plan.largestCount() <= kSmallFlock && outcome.backend != "gpu";
    RunContext context{ignoreNotice, ignoreProgress, inParallel ? 1 : options.threads};
    context.progress = [](std::string_view /*task*/, double /*done*/) {
        if (interrupted()) throw RunError("interrupted; the same command resumes the sweep");
    };
    ProgressBar bar(options);
    std::atomic<std::size_t> next = 0;
    std::size_t done = 0;
    std::mutex mutex;
    const auto makeBackend = [&] {
        const std::scoped_lock lock(mutex);
        return headless.backends().make(inParallel ? outcome.backend : options.backend);
    };
    const auto work = [&] {
        for (std::size_t i = next++; i < runs.size(); i = next++) {
            const auto simulation = plan.sourceOf(runs[i]).start(makeBackend(), context);
            const std::optional<std::string> fields = averagesOver(*simulation, options, totals);
            if (!fields) return;
            const std::scoped_lock lock(mutex);
            journal.add(runs[i], plan.fieldsOf(runs[i]) + *fields);
            if (!inParallel) outcome.backend = simulation->backend().name();
            outcome.exact = outcome.exact && simulation->exact();
            if (simulation->hasSampled()) ++outcome.sampledRuns;
            ++done;
            bar.show(done, runs.size());
        }
    };
    std::vector<std::future<void>> others(inParallel ? options.threads.value_or(threadCount()) - 1 : 0);
    for (std::future<void>& other : others) other = std::async(std::launch::async, work);
    work();
    for (std::future<void>& other : others) other.get();
    if (done < runs.size())
        throw RunError("interrupted with {} runs to go; the same command resumes the sweep",
                       runs.size() - done);
    return outcome;
}

}  // namespace

void sweep(const Options& options) {
    const Source source = openSource(options, /*isSweep=*/true);
    if (source.recording) throw InputError("a recording cannot be swept; give a scene or a snapshot");
    if (options.steps.value_or(0) <= options.skip)
        throw InputError("--steps is required, and must be more than --skip ({})", options.skip);
    if (options.every.value_or(1) > *options.steps - options.skip)
        throw InputError("--every must be at most the {} steps that --skip leaves",
                         *options.steps - options.skip);
    const SweepPlan plan(source, options.vary, options.seeds, options.overrides.keepDensity,
                         terminal(options).notify);
    if (source.snapshot && options.seeds > 1)
        warn("warning: every seed starts from the snapshot's state, so the runs are not independent");
    const bool small = plan.largestCount() <= kSmallFlock;
    Headless headless(options,
                      {small ? BackendNeeds::Purpose::ManySmallResults : BackendNeeds::Purpose::Result});
    OutputGuard guard = headless.guard(source);
    const OutputPath out = guard.claim(options.out, ".csv");
    noticeAbandonedParts(guard, terminal(options).notify);
    Journal journal(guard.claim(options.out + ".part"), identityOf(options, source, headless.shaders()));
    const std::uint64_t resumed = journal.rows.size();
    if (resumed > 0) notice(options, fmt::format("resuming after {} finished runs", resumed));

    std::vector<std::uint64_t> missing;
    for (std::uint64_t run = options.shard; run < plan.runs(); run += options.shards) {
        if (!journal.rows.contains(run)) missing.push_back(run);
    }
    const Names totals = namesOfTotalsIn(source.scene);
    const SweepOutcome outcome = runMissing(options, headless, plan, totals, missing, journal);
    if (outcome.sampledRuns > 0)
        notice(options, samplingNotice(counted(outcome.sampledRuns, "run"), source.scene));
    if (const std::string text = pairSamplingNotice(static_cast<double>(plan.largestCount()));
        scopeOf(options) && !text.empty())
        notice(options, text);

    std::string table = plan.header() + ",count";
    for (const StatisticColumn& column : kStatisticColumns) table.append(",").append(column.name);
    if (scopeOf(options)) table += csvNamesOf(kStructureColumns);
    for (const std::string& name : totals) table.append(",").append(name);
    table += ",hash\n";
    for (const auto& [run, row] : journal.rows) table += row + "\n";
    writeFile(out, table);
    journal.remove();
    const std::uint64_t runs = journal.rows.size();
    Report result;
    result.add("runs", runs)
        .add("resumed", resumed)
        .add("out", options.out)
        .add("backend", outcome.backend)
        .add("exact", outcome.exact)
        .add("sampled", outcome.sampledRuns > 0);
    printReport(options, result, fmt::format("{} runs are in {}", runs, options.out));
}

}  // namespace murmur::cli
