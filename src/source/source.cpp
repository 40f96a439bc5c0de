#include "source/source.h"

#include "base/text.h"
#include "recording/codec.h"
#include "recording/flock_file.h"
#include "scene/builtin.h"
#include "scene/directing.h"
#include "sim/population.h"
#include "source/scene_files.h"
#include "source/sound_tracks.h"

namespace murmur {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kLargestFlockFileMiB = 16384;

std::string_view keyIn(std::string_view assignment) {
    return trimmed(assignment.substr(0, assignment.find('=')));
}

void applySeedAndCount(SceneDraft& draft, const Overrides& overrides) {
    if (overrides.seed) {
        at(overrides.origins.seed, [&] {
            draft.scene.assign({"seed", parseValue(parameterOf(key::scene_seed), *overrides.seed)});
        });
    }
    if (!overrides.count) return;
    at(overrides.origins.count, [&] {
        const auto count =
            std::get<std::int64_t>(parseValue(parameterOf(key::flock_count), *overrides.count));
        if (overrides.keepDensity) {
            draft.scene.setCountKeepingDensity(count);
        } else {
            draft.scene.assign(assignment(key::flock_count, count));
        }
    });
}

bool changesCount(SceneDraft draft, const Overrides& overrides) {
    const auto isCount = [](const std::string& path) { return path.ends_with(".count"); };
    return overrides.count || std::ranges::any_of(assignOverrides(draft, overrides), isCount);
}

bool differsBeyondView(const Scene& a, const Scene& b) {
    const auto differs = [&](const Parameter& parameter) {
        return !isViewKey(parameter) && a.value(parameter) != b.value(parameter);
    };
    return std::ranges::any_of(parameters(), differs) || a.uniforms() != b.uniforms() ||
           a.species != b.species || a.obstacles != b.obstacles;
}

Notify noticeSink(Source& source) {
    return [&source](const std::string& notice) { source.notices.push_back({notice}); };
}

void addWarning(Source& source, std::string text) {
    source.notices.push_back({std::move(text), Notice::Kind::Warning});
}

void addNotices(Source& source, const CheckContext& context) {
    std::ranges::copy(noticesOf(source.scene, context), std::back_inserter(source.notices));
}

/// Visits the scene after each command of a recording, applying only what decides which keys are used.
void forScenesOfRecording(const Source& source, const VisitScene& visit) {
    if (!source.recording) return;
    Scene later = source.scene;
    for (const Recording::Entry& entry : source.recording->entries) {
        const auto* command = std::get_if<Command>(&entry.what);
        if (const auto* load = std::get_if<LoadScene>(command)) later = load->scene;
        if (const auto* add = std::get_if<AddObstacle>(command)) later.obstacles = {add->keys};
        later.events = {};
        if (const auto* set = std::get_if<SetValues>(command)) later.events = Events({{0, set->changes}});
        if (command != nullptr) visit(later);
    }
}

Names keysSetIn(const SceneDraft& draft) {
    Names paths;
    for (const auto& [path, place] : draft.places) {
        // A scene saved from the window holds where the pointer last was.
        if (!path.starts_with("pointer.")) paths.push_back(path);
    }
    for (const Event& event : draft.scene.events.all()) {
        for (const Assignment& change : event.changes) paths.push_back(change.path);
    }
    for (const Track& track : draft.scene.tracks.all()) paths.push_back(track.path);
    return paths;
}

std::string readFlockFile(const Path& path) {
    if (std::error_code absent; !fs::exists(path, absent) && fs::exists(path.string() + ".part", absent)) {
        throw InputError("{0} was never finished; open {0}.part for what was recorded", path.string());
    }
    return readFile(path, kLargestFlockFileMiB);
}

/// `name` identifies the file in messages.
void loadFlock(Source& source, std::string_view bytes, const std::string& name, const Overrides& overrides) {
    FlockFile file = at(name, [&] { return decodeFlockFile(bytes); });
    SceneDraft draft{file.snapshot.scene, name, {}, Names(file.snapshot.scene.events.all().size(), name)};
    if (draft.scene.hasLife() && changesCount(draft, overrides)) {
        // The scene's counts are those at the start, and the new ones are relative to the present.
        file.snapshot.scene.set(key::flock_capacity, draft.scene.capacity());
        file.snapshot.scene.setHeadcount(file.snapshot.flock.headcount());
        if (file.snapshot.flock.count() > 0) draft.scene.setHeadcount(file.snapshot.flock.headcount());
    }
    source.chosenKeys = assignOverrides(draft, overrides);
    // Only files that the overrides name are opened; a name inside the .flock file never is.
    const Events events = std::exchange(draft.scene.events, {});
    loadAttachments(draft, "", noticeSink(source));
    draft.scene.events = events;
    // A .flock file's texts are already typeset, possibly in a font that is not available.
    if (std::ranges::any_of(source.chosenKeys, isLetteringKey)) at(name, [&] { typesetTexts(draft.scene); });
    applySeedAndCount(draft, overrides);
    source.scene = draft.finish(UINT64_MAX);
    if (source.scene.dimensions() != file.snapshot.scene.dimensions()) {
        throw InputError("{} world.size: {} holds a {}D flock", overrides.origins.assignments, name,
                         file.snapshot.scene.dimensions());
    }
    const auto changesStart = [&](const Parameter& key) {
        return key.key.starts_with("flock.start") &&
               source.scene.value(key) != file.snapshot.scene.value(key);
    };
    if (std::ranges::any_of(parameters(), changesStart)) {
        addWarning(source,
                   "a .flock file goes on from its own state; flock.start keys matter only for new boids and "
                   "restarts");
    }

    if (file.cutShort) {
        addWarning(source, fmt::format("{} was cut short; it plays up to its last whole chunk, {} steps in",
                                       name, file.recording->ticks));
    }
    if (file.recording && differsBeyondView(source.scene, file.snapshot.scene)) {
        std::erase_if(file.recording->entries, [](const auto& entry) {
            return std::holds_alternative<Recording::HashCheck>(entry.what);
        });
        addWarning(source, "the options change the flock, so the recording's hashes are not checked");
    }
    source.snapshot = std::make_shared<const Snapshot>(std::move(file.snapshot));
    if (file.recording) source.recording = std::make_shared<const Recording>(std::move(*file.recording));
    addNotices(source,
               {.changedKeys = source.chosenKeys,
                .flock = &source.snapshot->flock,
                .forOtherScenes = [&](const VisitScene& visit) { forScenesOfRecording(source, visit); }});
}

/// Returns the default scene with this rule, in a world that suits it.
SceneDraft draftForRule(const SharedRule& rule, const std::string& source) {
    SceneDraft draft{{}, source, {}, {}};
    draft.scene.set(key::scene_model, "rule");
    draft.scene.set(key::rule_text, rule);
    if (rule.rule->naturalDimensions() == 3) draft.scene.set(key::world_size, Vector{480, 270, 480});
    return draft;
}

SceneDraft draftOfRuleFile(const Path& path) {
    const Attach attach = attachFile(parameterOf(key::rule_file), path, ignoreNotice);
    SceneDraft draft = draftForRule(std::get<SharedRule>(*attach.content), path.string());
    draft.scene = sceneAfter(draft.scene, attach);
    return draft;
}

SceneDraft draftOf(Source& source, const std::string& name) {
    if (const BuiltinScene* builtin = findBuiltinScene(name)) {
        source.name = builtin->name;
        source.isBuiltIn = true;
        return readScene(std::string(builtin->toml), builtin->name);
    }
    const Path path = name;
    if (std::error_code absent;
        !fs::exists(path, absent) && !path.has_extension() && !path.has_parent_path()) {
        throw InputError(
            "there is no scene '{}'; did you mean '{}'? Give a .toml, .glsl or .flock file, or one of {}",
            printable(name), nearestWord(name, builtinSceneNames()), joined(builtinSceneNames()));
    }
    source.file = path;
    if (isRuleFile(path)) return draftOfRuleFile(path);
    return readScene(readFile(path, kLargestSceneMiB), name);
}

void loadScene(Source& source, SceneDraft draft, bool isUsersOwn, const Overrides& overrides) {
    // Skip reading any file that an override replaces. Apply flock.start_columns early, because it decides
    // how the start file is read.
    for (const std::string_view text : overrides.assignments) {
        const std::optional<Parameter> parameter = findParameter(keyIn(text));
        if (parameter && parameter->kind == Kind::File) draft.scene.set(*parameter, parameter->initial);
        if (parameter && parameter->isUniform() && namesPicture(draft.scene.value(*parameter)))
            draft.scene.unset(*parameter);
        if (parameter && parameter->index == key::flock_start_columns.index)
            draft.assignText(text, overrides.origins.assignments);
    }
    if (isUsersOwn) source.chosenKeys = keysSetIn(draft);
    loadAttachments(draft, source.file.parent_path(), noticeSink(source));
    Names overridden = assignOverrides(draft, overrides);
    std::ranges::copy(overridden, std::back_inserter(source.chosenKeys));
    applySeedAndCount(draft, overrides);
    loadAttachments(draft, "", noticeSink(source));
    if (overrides.count && !draft.scene[key::flock_start_file].empty()) {
        addWarning(source, overrides.origins.count + " is ignored: flock.start_file decides the count");
    }
    at(draft.source, [&] { takeCountsFromStartFile(draft.scene); });
    at(draft.source, [&] { typesetTexts(draft.scene); });
    source.scene = draft.finish();
    // This is slow, and needs the tracks' two values to be valid.
    if (!Music::of(draft.scene).files.empty()) {
        analyseSounds(draft, source.file.parent_path());
        source.scene = draft.finish();
    }
    if (overrides.count && draft.scene[key::flock_start_file].empty())
        overridden.push_back(parameterOf(key::flock_count).key);
    addNotices(source, {.isStart = true, .changedKeys = overridden, .chosenKeys = source.chosenKeys});
}

}  // namespace

Names assignOverrides(SceneDraft& draft, const Overrides& overrides) {
    Names paths;
    // Assign the model first, because the meaning of a species' keys depends on it.
    Names assignments = overrides.assignments;
    std::stable_partition(assignments.begin(), assignments.end(),
                          [](std::string_view text) { return keyIn(text) == "model"; });
    for (const std::string& text : assignments) {
        paths.push_back(draft.assignText(text, overrides.origins.assignments));
        const Parameter parameter = Scene::parameterAt(paths.back());
        if (parameter.kind != Kind::File && !parameter.isUniform()) continue;
        // Prefix "./" so that the name cannot be mistaken for a file that the scene carries.
        const Value value =
            parameter.isUniform() ? draft.scene.value(parameter) : draft.scene.valueAt(paths.back());
        if (const auto* name = std::get_if<std::string>(&value);
            name != nullptr && draft.scene.attachments.contains(*name))
            draft.scene.assign({paths.back(), (Path(".") / *name).string()});
    }
    return paths;
}

bool isFlockFile(const Path& path) {
    return extensionOf(path) == ".flock" || extensionOf(path) == ".part";
}

bool isRuleFile(const Path& path) {
    return extensionOf(path) == ".glsl";
}

Source loadSource(const std::string& name, const Overrides& overrides) {
    Source source;
    source.name = Path(name).stem().string();
    source.overrides = overrides;
    if (isFlockFile(name)) {
        source.file = name;
        loadFlock(source, readFlockFile(name), name, overrides);
        return source;
    }
    SceneDraft draft = draftOf(source, name);
    loadScene(source, std::move(draft), source.isSceneFile(), overrides);
    return source;
}

Source loadSceneText(std::string text, const Overrides& overrides) {
    if (text.size() > kLargestSceneMiB << 20) throw InputError("a scene is at most {} MiB", kLargestSceneMiB);
    Source source;
    loadScene(source, readScene(std::move(text), "<scene>"), true, overrides);
    return source;
}

Source loadRuleText(std::string text, const Overrides& overrides) {
    Source source;
    loadScene(source, draftForRule(compileRule(std::move(text), "<rule>"), "<rule>"), true, overrides);
    return source;
}

Source loadFlockBytes(std::string_view bytes, const Overrides& overrides) {
    Source source;
    loadFlock(source, bytes, "<bytes>", overrides);
    return source;
}

Source sourceOf(std::shared_ptr<const Snapshot> snapshot, std::shared_ptr<const Recording> recording) {
    Source source;
    source.scene = snapshot->scene;
    source.snapshot = std::move(snapshot);
    source.recording = std::move(recording);
    return source;
}

OutputGuard Source::guard() const {
    OutputGuard guard;
    // A .flock file carries copies, named without folders. Any original beside it is protected too.
    const auto protectIfThere = [&](const Path& carried) {
        const Path path = file.parent_path() / carried;
        if (std::error_code absent; fs::exists(path, absent)) guard.protect(path);
    };
    const auto protectFilesOf = [&](const Scene& named) {
        for (const auto& [path, content] : named.attachments) protectIfThere(path);
    };
    if (!file.empty()) guard.protect(file);
    protectFilesOf(scene);
    std::ranges::for_each(Music::of(scene).files, protectIfThere);
    if (!recording) return guard;
    for (const Recording::Entry& entry : recording->entries) {
        const auto* command = std::get_if<Command>(&entry.what);
        if (const auto* attach = std::get_if<Attach>(command))
            protectIfThere(std::get<std::string>(attach->file.value));
        if (const auto* load = std::get_if<LoadScene>(command)) protectFilesOf(load->scene);
    }
    return guard;
}

std::unique_ptr<Simulation> Source::start(std::unique_ptr<Backend> backend, const RunContext& context) const {
    if (!snapshot) return std::make_unique<Simulation>(scene, std::move(backend), context);
    auto simulation = std::make_unique<Simulation>(*snapshot, std::move(backend), context);
    simulation->apply(LoadScene{scene, false});
    return simulation;
}

void Source::restart(Simulation& simulation) const {
    if (snapshot) simulation.restore(*snapshot);
    simulation.apply(LoadScene{scene, !snapshot});
}

}  // namespace murmur
