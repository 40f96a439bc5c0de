#include "scene/toml_file.h"

#include <functional>

#include "base/text.h"
#include "scene/directing.h"
#include "scene/toml_text.h"

namespace murmur {
namespace {

/// Flattens nested lists. Returns false unless they hold only numbers and flags.
bool appendNumbers(const toml::node& node, std::vector<double>& numbers) {
    if (const auto* array = node.as_array())
        return std::ranges::all_of(*array,
                                   [&](const toml::node& item) { return appendNumbers(item, numbers); });
    if (const auto* whole = node.as_integer()) numbers.push_back(static_cast<double>(whole->get()));
    if (const auto* number = node.as_floating_point()) numbers.push_back(number->get());
    if (const auto* flag = node.as_boolean()) numbers.push_back(flag->get() ? 1 : 0);
    return node.is_number() || node.is_boolean();
}

std::optional<Value> listValue(const toml::array& array) {
    if (!array.empty() && array.is_homogeneous(toml::node_type::string)) {
        Names names;
        for (const toml::node& item : array) names.push_back(item.as_string()->get());
        return names;
    }
    NumberList list;
    if (!appendNumbers(array, list.numbers)) return std::nullopt;
    if (list.numbers.size() > 3 || !std::ranges::all_of(array, &toml::node::is_number)) return list;
    Vector vector;
    for (const double number : list.numbers) vector.numbers[vector.size++] = number;
    return vector;
}

Value valueOf(const Parameter& parameter, const toml::node& node) {
    if (const auto* whole = node.as_integer()) return parameter.checked(whole->get());
    if (const auto* number = node.as_floating_point()) return parameter.checked(number->get());
    if (const auto* flag = node.as_boolean()) return parameter.checked(flag->get());
    if (const auto* text = node.as_string()) return parameter.checked(text->get());
    if (const auto* array = node.as_array()) {
        if (const std::optional<Value> list = listValue(*array)) return parameter.checked(*list);
    }
    throw InputError("{} must be {}", parameter.key, parameter.accepted());
}

/// Returns the length of the string or comment that `text` starts with, or 1 if it starts with neither.
std::size_t lengthOfToken(std::string_view text) {
    if (text[0] == '#') return text.find_first_of("\r\n");
    if (text[0] != '"' && text[0] != '\'') return 1;
    const bool isLong = text.starts_with(std::string(3, text[0]));
    const std::string_view quotes = text.substr(0, isLong ? 3 : 1);
    for (std::size_t at = quotes.size(); at < text.size(); ++at) {
        if (text.substr(at).starts_with(quotes)) return isLong ? text.find_first_not_of(text[0], at) : at + 1;
        if (text[0] == '"' && text[at] == '\\') ++at;
    }
    return text.size();
}

/// toml++ recurses once for each part of a dotted key, so thousands of them would overflow the stack.
void refuseEndlessKeys(std::string_view whole, std::string_view source) {
    constexpr int kMaxParts = 12;
    constexpr std::string_view kBetweenKeys = "\n=,[]{}";
    int parts = 1;
    for (std::string_view text = whole; !text.empty();
         text.remove_prefix(std::min(lengthOfToken(text), text.size()))) {
        if (kBetweenKeys.find(text[0]) != std::string_view::npos) parts = 1;
        if (text[0] == '.') ++parts;
        if (parts <= kMaxParts) continue;
        const auto line = std::count(whole.data(), text.data(), '\n') + 1;
        throw InputError("{}:{}: a key has more than {} dotted parts", source, line, kMaxParts);
    }
}

class Reader {
public:
    explicit Reader(SceneDraft& draft) : draft_(draft) {}

    void read(toml::table& root) {
        if (const auto* format = root.get_as<std::int64_t>("format");
            format != nullptr && format->get() > 1) {
            throw InputError(
                "{}: scene format {} comes from a later version of murmur; this one reads format 1",
                placeOf(*format), format->get());
        }
        Scene& scene = draft_.scene;
        // What a species' keys mean depends on the model.
        if (const toml::node* model = root.get("model"); model != nullptr && model->is_string()) {
            const Parameter& row = parameterOf(key::scene_model);
            at(placeOf(*model), [&] { scene.assign({row.key, valueOf(row, *model)}); });
        }
        readItems(root, "species", scene.species, kMaxSpecies);
        readItems(root, "obstacle", scene.obstacles, kMaxObstacles);
        at(draft_.source, [&] { scene.countSpecies(); });
        readEvents(root);
        readTracks(root);
        for (const Assignment& change : changesIn(root))
            at(draft_.places[change.path], [&] { scene.assign(change); });
    }

private:
    using Visit = std::function<void(const Assignment&)>;

    [[nodiscard]] std::string placeOf(const toml::node& node) const {
        return fmt::format("{}:{}", draft_.source, node.source().begin.line);
    }

    void forEachChange(const toml::table& table, const std::string& prefix, const Visit& visit) {
        for (const auto& entry : table) {
            const std::string written = prefix + std::string(entry.first.str());
            const toml::node& node = entry.second;
            if (const toml::table* inner = node.as_table();
                inner != nullptr && (!inner->empty() || isGroup(written))) {
                forEachChange(*inner, written + ".", visit);
                continue;
            }
            const std::string path = draft_.scene.qualified(written);
            draft_.places[path] = placeOf(node);
            at(placeOf(node), [&] { visit({path, valueOf(Scene::parameterAt(path), node)}); });
        }
    }

    /// Returns the assignments in a scene's or an event's table, which may give only one rule and one shape.
    std::vector<Assignment> changesIn(const toml::table& table) {
        std::vector<Assignment> changes;
        forEachChange(table, "", [&](const Assignment& change) { changes.push_back(change); });
        for (const std::span<const int> rows : kExclusiveKeys) {
            Names given;
            for (const Assignment& change : changes) {
                const Parameter parameter = Scene::parameterAt(change.path);
                if (std::ranges::count(rows, parameter.index) > 0 && change.value != parameter.initial)
                    given.push_back(change.path);
            }
            if (given.size() > 1)
                throw InputError("{}: give {} or {}, not both", draft_.places[given[1]], given[0], given[1]);
        }
        return changes;
    }

    static bool isGroup(std::string_view name) {
        return std::ranges::count(parameters(), name, &Parameter::group) > 0;
    }

    /// Visits each [[name]] table, and then removes them all from `root`.
    void takeTables(toml::table& root, std::string_view name,
                    const std::function<void(toml::table&)>& visit) {
        toml::node* node = root.get(name);
        if (node == nullptr) return;
        toml::array* array = node->as_array();
        if (array == nullptr || (!array->empty() && !array->is_array_of_tables())) {
            throw InputError("{0}: write each {1} as a table headed [[{1}]]", placeOf(*node), name);
        }
        for (toml::node& item : *array) visit(*item.as_table());
        root.erase(name);
    }

    void readItems(toml::table& root, std::string_view name, std::vector<Settings>& items, int most) {
        takeTables(root, name, [&](const toml::table& table) {
            if (std::ssize(items) == most) {
                throw InputError("{}: a scene holds at most {} [[{}]] tables", placeOf(table), most, name);
            }
            Settings& item = items.emplace_back();
            forEachChange(
                table, fmt::format("{}.{}.", name, items.size() - 1),
                [&](const Assignment& change) { item.set(Scene::parameterAt(change.path), change.value); });
        });
    }

    void refuseOtherKeys(const toml::table& table, std::string_view kind, const Names& known) const {
        for (const auto& [name, node] : table) {
            if (std::ranges::count(known, name.str()) > 0) continue;
            throw InputError("{}: unknown {} key '{}'; did you mean '{}'? Its keys are {}", placeOf(node),
                             kind, printable(name.str()), nearestWord(name.str(), known), joined(known));
        }
    }

    static std::optional<std::uint64_t> stepIn(const toml::node* node) {
        const std::int64_t step =
            node != nullptr && node->is_number() ? node->value<std::int64_t>().value_or(-1) : -1;
        return step < 0 ? std::nullopt : std::optional<std::uint64_t>(step);
    }

    [[nodiscard]] Ease easeIn(const toml::node& node) const {
        const std::string name = lowercase(node.value_or(std::string()));
        const Names known(kEaseNames.begin(), kEaseNames.end());
        const auto found = std::ranges::find(known, name);
        if (found == known.end())
            throw InputError("{}: a track's ease must be one of {}, not '{}'", placeOf(node), joined(known),
                             printable(name));
        return static_cast<Ease>(found - known.begin());
    }

    /// Until its sound is analysed, such a track has just the two values as its points.
    TrackSound readSound(const toml::table& table, const Track& track) const {
        const auto require = [&](bool isRight, const char* name, const char* form) {
            if (!isRight)
                throw InputError("{}: a track's {} must be {}", placeOf(*table.get(name)), name, form);
        };
        TrackSound sound{table["sound"].value_or(std::string())};
        require(!sound.file.empty() && parameterOf(key::shape_image).conformed(sound.file), "sound",
                "a file's path");
        require(track.values.size() == 2, "values", "two, for silence and for the loudest sound");
        sound.values = track.values;
        if (table.contains("release")) {
            sound.release = table["release"].value_or(-1.0);
            require(sound.release >= 0 && sound.release <= 1e4, "release", "from 0 to 10,000 seconds");
        }
        if (const toml::node* band = table.get("band")) {
            std::vector<double> hertz;
            require(appendNumbers(*band, hertz) && hertz.size() == 2 && hertz[0] >= 0 && hertz[0] < hertz[1],
                    "band", "a lower and a higher frequency in Hz, such as [40, 200]");
            sound.band = {hertz[0], hertz[1]};
        }
        return sound;
    }

    Track readTrack(const toml::table& table) {
        const bool hasSound = table.contains("sound");
        refuseOtherKeys(table, hasSound ? "sound track" : "track",
                        hasSound ? Names{"key", "sound", "values", "band", "release"}
                                 : Names{"key", "steps", "values", "ease", "loop", "sound"});
        const toml::array twoSteps{0, 1};
        const auto* path = table.get_as<std::string>("key");
        const auto* steps = hasSound ? &twoSteps : table.get_as<toml::array>("steps");
        const auto* values = table.get_as<toml::array>("values");
        if (path == nullptr || steps == nullptr || values == nullptr)
            throw InputError(
                R"({}: a track needs key = "KEY", values = [...], and steps = [...] or sound = "FILE")",
                placeOf(table));
        Track track{draft_.scene.qualified(trimmed(path->get())), {}, {}};
        const Parameter parameter = at(placeOf(*path), [&] { return Scene::parameterAt(track.path); });
        if (!canHaveTrack(parameter)) at(placeOf(*path), [&] { track.validate(); });
        for (const toml::node& node : *steps) {
            const std::optional<std::uint64_t> step = stepIn(&node);
            if (!step)
                throw InputError("{}: a track's steps must be whole numbers, 0 or more", placeOf(node));
            track.steps.push_back(*step);
        }
        for (const toml::node& node : *values)
            track.values.push_back(at(placeOf(node), [&] { return valueOf(parameter, node); }));
        if (const toml::node* ease = table.get("ease")) track.ease = easeIn(*ease);
        if (const toml::node* loop = table.get("loop"); loop != nullptr && !loop->is_boolean())
            throw InputError("{}: a track's loop must be true or false", placeOf(*loop));
        track.loops = table["loop"].value_or(false);
        if (hasSound) track.sound = readSound(table, track);
        at(placeOf(hasSound ? *values : *steps), [&] { track.validate(); });
        draft_.trackPlaces[placeOfTrack(track.path)] = placeOf(*path);
        return track;
    }

    void readTracks(toml::table& root) {
        std::vector<Track> tracks;
        takeTables(root, "track", [&](const toml::table& table) { tracks.push_back(readTrack(table)); });
        draft_.scene.tracks = at(draft_.source, [&] { return Tracks(std::move(tracks)); });
        markTrackedWallsMoving(draft_.scene);
    }

    Event readEvent(const toml::table& table) {
        refuseOtherKeys(table, "event", {"step", "set"});
        const std::optional<std::uint64_t> step = stepIn(table.get("step"));
        if (!step) {
            throw InputError("{}: an event needs step = a whole number, 0 or more",
                             placeOf(table.contains("step") ? *table.get("step") : table));
        }
        const toml::table* changes = table.get_as<toml::table>("set");
        if (changes == nullptr)
            throw InputError("{}: an event needs set = {{ \"KEY\" = VALUE }}", placeOf(table));
        return {*step, changesIn(*changes)};
    }

    void readEvents(toml::table& root) {
        const auto itemPlaces = std::exchange(draft_.places, {});
        std::multimap<std::uint64_t, std::pair<Event, std::string>> byStep;
        takeTables(root, "event", [&](const toml::table& table) {
            const Event event = readEvent(table);
            byStep.emplace(event.step, std::pair(event, placeOf(*table.get("set"))));
        });
        std::vector<Event> events;
        for (auto& [step, entry] : byStep) {
            events.push_back(std::move(entry.first));
            draft_.eventPlaces.push_back(std::move(entry.second));
        }
        draft_.scene.events = Events(std::move(events));
        draft_.places = itemPlaces;
    }

    SceneDraft& draft_;
};

}  // namespace

toml::table parseToml(std::string text, const std::string& source) {
    text = at(source, [&] { return decodeText(std::move(text)); });
    if (text.find('\n') == std::string::npos) std::replace(text.begin(), text.end(), '\r', '\n');
    refuseEndlessKeys(text, source);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw InputError("{}:{}: not valid TOML: {}", source, error.source().begin.line,
                         printable(error.description(), 200));
    }
}

SceneDraft readScene(std::string text, const std::string& source) {
    toml::table root = parseToml(std::move(text), source);
    SceneDraft draft;
    draft.source = source;
    Reader(draft).read(root);
    return draft;
}

Value parseValue(const Parameter& parameter, std::string_view text) {
    const std::string_view whole = std::exchange(text, trimmed(text));
    const bool isQuoted = text.starts_with('"') || text.starts_with('\'');
    // A rule is not trimmed, so that the line numbers in its errors stay right.
    if (parameter.kind == Kind::Rule && !isQuoted) return parameter.checked(std::string(whole));
    const bool isBareColors = parameter.kind == Kind::Colors && text.starts_with('#');
    if ((std::holds_alternative<std::string>(parameter.initial) && !isQuoted) || isBareColors)
        return parameter.checked(std::string(text));
    if (const std::optional<double> number = parseNumber(text)) return parameter.checked(*number);
    refuseEndlessKeys(text, parameter.key);
    try {
        const toml::table table = toml::parse(fmt::format("value = {}", text));
        if (table.size() == 1) return valueOf(parameter, *table.get("value"));
    } catch (const toml::parse_error&) {
        // Treat it as plain text. If text is not allowed, checked() says what is.
    }
    return parameter.checked(std::string(text));
}

std::string SceneDraft::assignText(std::string_view text, std::string_view origin) {
    const std::string place = fmt::format("{} {}", origin, printable(text));
    return at(place, [&] {
        const std::size_t equals = text.find('=');
        if (equals == std::string_view::npos) throw InputError("write KEY=VALUE, such as wind.curl=0.5");
        std::string path = scene.qualified(trimmed(text.substr(0, equals)));
        if (!findParameter(path) && std::ranges::count(scene.uniformKeys(), path, &Parameter::name) > 0)
            throw InputError("unknown key '{0}'; did you mean 'rule.{0}'?", path)
                .about(Cause::UnknownName, path);
        scene.assign({path, parseValue(Scene::parameterAt(path), text.substr(equals + 1))});
        places[path] = place;
        return path;
    });
}

std::string SceneDraft::placeOf(const std::string& key) const {
    if (places.contains(key)) return places.at(key);
    return trackPlaces.contains(key) ? trackPlaces.at(key) : source;
}

Scene SceneDraft::finish(std::uint64_t fromStep) const {
    Scene finished = scene;
    try {
        for (const auto& [path, place] : places) finished.checkUniformAt(path);
        finished.conformUniforms();
        finished.validate();
    } catch (const InputError& error) {
        throw InputError("{}: {}", placeOf(error.key), error.what()).about(error.cause, error.key);
    }
    for (const Track& track : finished.tracks.all()) {
        // Only a costly key can contradict another.
        if (!Scene::parameterAt(track.path).is(mark::Costly)) continue;
        at(placeOf(placeOfTrack(track.path)), [&] {
            Scene then = finished;
            const auto step = track.steps[&track.largest() - track.values.data()];
            for (const Track& other : finished.tracks.all())
                then.assign(assignmentAt(finished, other, static_cast<double>(step)));
            then.validate();
        });
    }
    Scene later = finished;
    const std::span<const Event> events = scene.events.all();
    for (std::size_t index = 0; index < events.size(); ++index) {
        if (events[index].step < fromStep) continue;
        at(index < eventPlaces.size() ? eventPlaces[index] : source, [&] {
            later.assignAll(events[index].changes);
            if (later.dimensions() != scene.dimensions())
                throw InputError("an event cannot switch between 2D and 3D");
            later.validate();
        });
    }
    return finished;
}

}  // namespace murmur
