#pragma once

#include "base/output_guard.h"
#include "notices/notices.h"
#include "recording/recording.h"
#include "scene/toml_file.h"

namespace murmur {

/// The changes that the caller wants made to a source as it is loaded.
struct Overrides {
    /// The names that error messages use for each override.
    struct Origins {
        std::string assignments = "the setting";
        std::string seed = "the seed";
        std::string count = "the count";
    };

    Names assignments;  ///< Each has the form "KEY=VALUE".
    std::optional<std::string> seed;
    std::optional<std::string> count;
    bool keepDensity = false;
    Origins origins{};
};

/// The starting point of a run: a built-in scene, a .toml scene, a rule, a snapshot or a recording.
struct Source {
    std::string name;
    Path file;    ///< Empty for a built-in scene.
    Scene scene;  ///< The overrides have been applied to it.
    std::shared_ptr<const Snapshot> snapshot;
    std::shared_ptr<const Recording> recording;
    Overrides overrides;  ///< Kept so that the source can be reloaded.
    Names chosenKeys;     ///< The keys that the user set, in a scene file or as an override.
    std::vector<Notice> notices;
    bool isBuiltIn = false;
    bool isThinned = false;  ///< The count was lowered to suit a slow machine.

    [[nodiscard]] bool isSceneFile() const { return !file.empty() && !snapshot; }
    /// Returns a guard that protects every file that this source was read from or names.
    [[nodiscard]] OutputGuard guard() const;

    [[nodiscard]] std::unique_ptr<Simulation> start(std::unique_ptr<Backend> backend,
                                                    const RunContext& context = {}) const;
    /// Resets an existing simulation to this source's starting state.
    void restart(Simulation& simulation) const;
};

/// An open source. It is updated in place when its file is edited or saved, so its address identifies it.
using SharedSource = std::shared_ptr<Source>;

/// These throw InputError.
Source loadSource(const std::string& name, const Overrides& overrides = {});
Source loadSceneText(std::string text, const Overrides& overrides);
Source loadRuleText(std::string text, const Overrides& overrides);
Source loadFlockBytes(std::string_view bytes, const Overrides& overrides);

/// Applies the overrides' assignments as loading does, but opens no file. Returns the paths of their keys.
Names assignOverrides(SceneDraft& draft, const Overrides& overrides);

/// Makes a source from a run that is in memory.
Source sourceOf(std::shared_ptr<const Snapshot> snapshot,
                std::shared_ptr<const Recording> recording = nullptr);

bool isFlockFile(const Path& path);
bool isRuleFile(const Path& path);

}  // namespace murmur
