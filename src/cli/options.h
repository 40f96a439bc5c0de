#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "export/plot_plan.h"
#include "net/transport.h"
#include "report/wording.h"
#include "scene/builtin.h"
#include "source/source.h"

namespace murmur::cli {

/// Holds the value of every flag. A subcommand offers only the flags that it reads.
struct Options {
    std::string source{kDefaultScene};
    Overrides overrides = overridesByFlags();
    std::string backend = "auto";
    std::string against = "reference";
    std::optional<int> device;
    std::optional<int> threads;
    std::string shaders;
    bool json = false;
    bool quiet = false;

    std::optional<std::uint64_t> steps;
    std::optional<std::uint64_t> every;
    std::string out;
    std::string save;
    std::string stats;
    std::string cells;
    int width = 1280;
    int height = 720;
    std::optional<double> framesPerSecond;
    bool alpha = false;
    std::string depth;
    std::optional<std::uint64_t> from;
    double loopSeconds = 0;
    std::string sound;
    PlotPlan plot;

    std::optional<std::uint64_t> frames;
    std::string screenshot;
    std::string record;
    bool fullscreen = false;
    bool show = false;
    std::string monitor;
    std::string projector;

    std::optional<std::uint16_t> oscPort;
    std::string oscBind;
    std::string oscOut;

    std::string address;
    std::string bind = "127.0.0.1";
    std::uint16_t port = net::kDefaultPort;
    std::string code;
    bool viewOnly = false;
    bool headless = false;

    Names workloads;
    bool all = false;
    bool report = false;

    Names vary;
    std::uint64_t seeds = 1;
    std::uint64_t skip = 0;
    std::uint64_t shard = 0;
    std::uint64_t shards = 1;

    bool structure = false;
    bool largestGroup = false;
    Names files;
    Names only;
    Names columns;
    std::optional<Vector> wrap;

    bool isShort = false;
    std::string topic;  ///< The scene name for `scenes`, or the page name for `manual`.
};

/// Returns which boids to measure the structure of, or nothing if it was not asked for.
inline std::optional<Scope> scopeOf(const Options& options) {
    if (options.largestGroup) return Scope::LargestGroup;
    return options.structure ? std::optional(Scope::All) : std::nullopt;
}

}  // namespace murmur::cli
