#pragma once

#include "base/output_guard.h"
#include "notices/notices.h"
#include "recording/recording.h"

namespace murmur {

/// Changes to a source that the caller asks for.
struct Overrides {
    /// What messages call each.
    struct Origins {
        std::string assignments = "the setting";
        std::string seed = "the seed";
        std::string count = "the count";
    };

    Names assignments;  ///< Each "KEY=VALUE".
    std::optional<std::string> seed;
    std::optional<std::string> count;
    bool keepDensity = false;
    Origins origins{};
};

/// What a run starts from: a built-in scene, a .toml scene, a rule, a snapshot or a recording.
struct Source {
    std::string name;
    Path file;    ///< Empty for a built-in scene.
    Scene scene;  ///< With the overrides.
    std::shared_ptr<const Snapshot> snapshot;
    std::shared_ptr<const Recording> recording;
    Overrides overrides;  ///< To load it again with.
    Names chosenKeys;     ///< Those that the user set, in a scene file or as an override.
    std::vector<Notice> notices;

    [[nodiscard]] bool isSceneFile() const { return !file.empty() && !snapshot; }
    /// One that knows every file that this was read from, or that it names.
    [[nodiscard]] OutputGuard guard() const;

    [[nodiscard]] std::unique_ptr<Simulation> start(std::unique_ptr<Backend> backend,
                                                    const RunContext& context = {}) const;
    /// Puts an existing simulation at the start.
    void restart(Simulation& simulation) const;
};

/// One that is open. It is changed in place when its file is edited or saved, so it is known by its address.
using SharedSource = std::shared_ptr<Source>;

/// These throw InputError.
Source loadSource(const std::string& name, const Overrides& overrides = {});
Source loadSceneText(std::string text, const Overrides& overrides);
Source loadRuleText(std::string text, const Overrides& overrides);
Source loadFlockBytes(std::string_view bytes, const Overrides& overrides);

/// Of a run that is in memory.
Source sourceOf(std::shared_ptr<const Snapshot> snapshot,
                std::shared_ptr<const Recording> recording = nullptr);

bool isFlockFile(const Path& path);
bool isRuleFile(const Path& path);

}  // namespace murmur
