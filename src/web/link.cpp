#include "web/link.h"

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "import/meshes.h"
#include "scene/builtin.h"
#include "scene/directing.h"
#include "scene/toml_file.h"
#include "scene/toml_text.h"
#include "web/boundary.h"
#include "web/link_cost.h"
#include "web/link_text.h"

namespace murmur::web {
namespace {

constexpr std::size_t kMostRules = 3;
constexpr std::size_t kLongestRule = 32 << 10;
constexpr std::size_t kMostAssignments = 100;
constexpr const char* kLinkName = "link";

struct Link {
    std::string fragment;
    std::string scene;
    Names assignments;
};

/// Reading a scene compiles each rule in it, so rules are counted first. Any text with a brace might be one.
class RuleCounter {
public:
    void add(std::string_view text) {
        if (text.size() > kLongestRule)
            throw InputError("its rule is longer than {} KiB", kLongestRule >> 10);
        if (++rules_ > kMostRules) throw InputError("it has more than {} rules", kMostRules);
    }

    void addAllIn(const toml::node& node) {
        if (const auto* text = node.as_string();
            text != nullptr && text->get().find('{') != std::string::npos)
            add(text->get());
        if (const auto* array = node.as_array()) {
            for (const toml::node& item : *array) addAllIn(item);
        }
        if (const auto* table = node.as_table()) {
            for (const auto& entry : *table) addAllIn(entry.second);
        }
    }

private:
    std::size_t rules_ = 0;
};

void requireFewRules(const std::string& text, const Names& assignments) {
    RuleCounter rules;
    rules.addAllIn(parseToml(text, kLinkName));
    for (const std::string& assignment : assignments) {
        // In quotes, a rule's braces could be written as escapes.
        if (assignment.find_first_of("{\\") != std::string::npos) rules.add(assignment);
    }
}

void requireNoFiles(Scene scene) {
    if (const Names sounds = Music::of(scene).files; !sounds.empty())
        throw InputError("a track names the sound '{}', and a link may name no file", printable(sounds[0]));
    scene.renameFiles([](const Parameter& parameter, const std::string& name,
                         std::optional<std::size_t> /*event*/) {
        if (name == kKnotName) return name;
        throw InputError("{} names the file '{}', and a link may name none", parameter.key, printable(name));
    });
}

const BuiltinScene& builtinNamed(std::string_view name) {
    if (const BuiltinScene* scene = findBuiltinScene(name.empty() ? kDefaultScene : name)) return *scene;
    throw InputError("there is no scene '{}'; the scenes are {}", printable(name),
                     joined(builtinSceneNames()));
}

OpenedLink inspectAndLoad(const Link& link) {
    std::size_t assignedBytes = 0;
    for (const std::string& assignment : link.assignments) assignedBytes += assignment.size();
    if (link.assignments.size() > kMostAssignments || assignedBytes > kLongestFragment) {
        throw InputError("it sets more than {} keys, or uses more than {} characters to do so",
                         kMostAssignments, withCommas(kLongestFragment));
    }
    const BuiltinScene* builtin = link.fragment.empty() ? &builtinNamed(link.scene) : nullptr;
    const std::string text = builtin != nullptr ? std::string(builtin->toml) : textOfFragment(link.fragment);
    requireFewRules(text, link.assignments);
    Overrides overrides;
    overrides.origins.assignments = "set";
    overrides.assignments = link.assignments;

    // A draft opens no files, so it can be inspected before it is loaded.
    SceneDraft draft = readScene(text, kLinkName);
    const Scene trusted = builtin != nullptr ? draft.scene : Scene();
    requireQuickToLoad(draft.scene);
    requireNoFiles(draft.scene);
    assignOverrides(draft, overrides);
    requireQuickToLoad(draft.scene);
    requireNoFiles(draft.scene);

    OpenedLink opened{
        builtin != nullptr ? loadSource(builtin->name, overrides) : loadSceneText(text, overrides), ""};
    if (builtin == nullptr) opened.source.name = kLinkName;
    if (const Names concerns = concernsAbout(opened.source.scene, trusted); !concerns.empty())
        opened.question =
            fmt::format("This scene may be slow, and could stall the page: {}.", joined(concerns, "; "));
    return opened;
}

/// Moves the text of each rule file into rule.text, which a link can carry.
void inlineRules(Scene& scene) {
    const std::string& fileKey = parameterOf(key::rule_file).key;
    scene.rewriteEvents([&](Assignment& change, std::size_t /*event*/) {
        if (change.path != fileKey) return;
        if (const auto* rule = scene.attachedAs<SharedRule>(std::get<std::string>(change.value)))
            change = assignment(key::rule_text, *rule);
    });
    if (!scene[key::rule_file].empty()) scene.assign(assignment(key::rule_text, scene.rule()));
}

/// Returns what it has removed.
Names removeFiles(Scene& scene) {
    std::set<std::string> keys;
    std::vector<Track> tracks = scene.tracks.copies();
    if (std::erase_if(tracks, [](const Track& track) { return track.sound.has_value(); }) > 0)
        keys.insert("the tracks that follow a sound");
    scene.tracks = Tracks(std::move(tracks));
    for (std::size_t index = scene.obstacles.size(); index-- > 0;) {
        const std::string& mesh = scene.obstacles[index][key::obstacle_mesh];
        if (mesh.empty() || isBuiltIn(mesh)) continue;
        keys.insert(parameterOf(key::obstacle_mesh).key);
        removeObstacle(scene, index);
    }
    scene.renameFiles(
        [&](const Parameter& parameter, const std::string& name, std::optional<std::size_t> /*event*/) {
            if (isBuiltIn(name)) return name;
            keys.insert(parameter.key);
            return std::string();
        });
    return {keys.begin(), keys.end()};
}

}  // namespace

MadeLink makeLink(Scene scene) {
    for (const Parameter& parameter : parameters()) {
        // These hold only where the pointer last was.
        if (parameter.group == "pointer") scene.unset(parameter);
    }
    inlineRules(scene);
    Names caveats;
    if (const Names removed = removeFiles(scene); !removed.empty()) {
        caveats.push_back(fmt::format(
            "A link carries no files, so it leaves out {}; a snapshot keeps everything.", joined(removed)));
    }
    std::string fragment = fragmentOf(writeScene(scene, SceneStyle::Tidy));
    const OpenedLink opened = at("a link cannot carry this scene", [&] {
        return inspectAndLoad({fragment, "", {}});
    });
    if (!opened.question.empty())
        caveats.emplace_back("The scene may be slow, so the link asks before it opens.");
    return {std::move(fragment), joined(caveats, " ")};
}

OpenedLink openLink(std::string_view packed) {
    const auto parts = nlohmann::json::parse(packed);
    return inspectAndLoad({parts.at("fragment"), parts.at("scene"), parts.at("set")});
}

MURMUR_EXPORT("assessLink") void assessLink(const Argument& packed) {
    answer([&] { return openLink(packed.text()).question; });
}

}  // namespace murmur::web
