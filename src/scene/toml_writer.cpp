#include "scene/toml_file.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "scene/key_needs.h"

namespace murmur {
namespace {

std::string line(const Parameter& parameter, const Value& value) {
    return fmt::format("{} = {}\n", parameter.name, toToml(value));
}

std::string entry(const Scene& scene, const Parameter& parameter, SceneStyle style) {
    const Value& value = scene.value(parameter);
    const bool isCount = parameter.index == key::flock_count.index;
    if (isCount && !scene.species.empty()) return "";
    const bool needed = value != scene.defaultOf(parameter) || parameter.index == key::scene_format.index;
    if (style == SceneStyle::Tidy) return needed ? line(parameter, value) : "";
    if (!needed && (!applies(parameter, scene) || parameter.group == "pointer")) return "";
    const std::string unit = *parameter.unit == 0 ? "" : fmt::format(" ({})", parameter.unit);
    const std::string choices =
        parameter.choices.empty() ? "" : fmt::format(" ({})", joined(parameter.choices));
    const std::string help =
        *parameter.help == 0 ? "" : fmt::format("# {}{}{}\n", parameter.help, unit, choices);
    return help + (needed ? "" : "#") + line(parameter, value);
}

/// Adds the model's name to a path that would otherwise be misread as a key of the scene's own model.
std::string unambiguous(const Scene& scene, const std::string& path) {
    if (scene.qualified(path) == path) return path;
    return path.substr(0, path.rfind('.') + 1) + Scene::parameterAt(path).key;
}

std::string items(const Scene& scene, std::string_view name, const std::vector<Settings>& list) {
    std::string text;
    for (const Settings& item : list) {
        text += fmt::format("\n[[{}]]\n", name);
        for (const auto& [row, value] : item.given()) {
            if (parameters()[row].belongsToItem()) text += line(parameters()[row], value);
        }
        for (const auto& [row, value] : item.given()) {
            const Parameter& parameter = parameters()[row];
            if (!parameter.isOfModel) continue;
            if (parameter.group != scene.model().name) text += fmt::format("{}.", parameter.group);
            text += line(parameter, value);
        }
        for (const Parameter& uniform : scene.uniformKeys()) {
            if (item.has(uniform)) text += "rule." + line(uniform, item.value(uniform));
        }
    }
    return text;
}

std::string tableOf(const Track& track, const Scene& scene) {
    const std::optional<TrackSound>& sound = track.sound;
    Names values;
    for (const Value& value : sound ? sound->values : track.values) values.push_back(toToml(value));
    const std::string head = fmt::format("\n[[track]]\nkey = {}\n", toToml(unambiguous(scene, track.path)));
    if (sound) {
        return head +
               fmt::format("sound = {}\n{}values = [{}]\nrelease = {}\n", toToml(sound->file),
                           sound->band ? fmt::format("band = [{}]\n", fmt::join(*sound->band, ", ")) : "",
                           joined(values), sound->release);
    }
    return head + fmt::format("steps = [{}]\nvalues = [{}]\nease = \"{}\"\n{}", fmt::join(track.steps, ", "),
                              joined(values), kEaseNames[static_cast<int>(track.ease)],
                              track.loops ? "loop = true\n" : "");
}

}  // namespace

std::string writeScene(const Scene& scene, SceneStyle style) {
    std::string text;
    std::string_view openGroup = "scene";
    std::vector<Parameter> keys(parameters().begin(), parameters().end());
    keys.insert(keys.begin() + key::rule_text.index, scene.uniformKeys().begin(), scene.uniformKeys().end());
    for (const Parameter& parameter : keys) {
        const std::string lines = parameter.belongsToItem() ? "" : entry(scene, parameter, style);
        if (lines.empty()) continue;
        if (parameter.group != openGroup) text += fmt::format("\n[{}]\n", parameter.group);
        openGroup = parameter.group;
        text += lines;
    }
    text += items(scene, "species", scene.species) + items(scene, "obstacle", scene.obstacles);
    for (const Track& track : scene.tracks.all()) text += tableOf(track, scene);
    for (const Event& event : scene.events.all()) {
        // A table cannot hold a key twice, and the last value is the one that counts.
        std::map<std::string, std::string> byPath;
        for (const Assignment& change : event.changes)
            byPath[unambiguous(scene, change.path)] = toToml(change.value);
        Names changes;
        for (const auto& [path, value] : byPath) changes.push_back(toToml(path) + " = " + value);
        text += fmt::format("\n[[event]]\nstep = {}\nset = {{ {} }}\n", event.step, joined(changes));
    }
    return text;
}

}  // namespace murmur
