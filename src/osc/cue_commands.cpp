#include "osc/osc_inbox.h"

#include <cmath>
#include <cstring>

#include "base/text.h"
#include "net/messages.h"
#include "scene/builtin.h"
#include "scene/slider.h"
#include "scene/toml_file.h"
#include "show/presets.h"

namespace murmur {
namespace {

constexpr std::uint32_t kDefaultSpawnCount = 10;
constexpr double kSpawnRadius = 0.015;  ///< As a fraction of the world's width.

/// Returns the cue's arguments as numbers. Slider values are clamped, because a knob may overshoot.
std::vector<double> numbersOf(const Cue& cue) {
    std::vector<double> numbers;
    for (const Value& argument : cue.arguments) {
        const auto* flag = std::get_if<bool>(&argument);
        const double number = flag != nullptr ? static_cast<double>(*flag) : asNumber(argument).value_or(NAN);
        if (!std::isfinite(number))
            throw InputError("{} needs finite numbers, not {}", printable(cue.name),
                             printable(toToml(argument)));
        numbers.push_back(cue.isOnSlider ? std::clamp(number, 0.0, 1.0) : number);
    }
    return numbers;
}

Point placeInWorld(std::span<const double> fractions, const Scene& scene) {
    Point place = scene.origin();
    for (std::size_t axis = 0; axis < fractions.size(); ++axis)
        place[axis] += fractions[axis] * scene.size()[axis];
    return place;
}

Value vectorFor(const Parameter& parameter, const Cue& cue, const std::vector<double>& numbers,
                const Scene& scene) {
    if (std::ssize(numbers) != scene.dimensions())
        throw InputError("{0} takes {1} numbers in a {1}D world", parameter.key, scene.dimensions());
    Point point{};
    std::ranges::copy(numbers, point.begin());
    if (!cue.isOnSlider) return Vector::of(point, scene.dimensions());
    if (parameter.name != "center" && parameter.name != "position")
        throw InputError("{} has no slider; send its own numbers", parameter.key);
    return Vector::of(placeInWorld(numbers, scene), scene.dimensions());
}

Value choiceFor(const Parameter& parameter, const Cue& cue, double number) {
    const auto count = static_cast<double>(parameter.choices.size());
    const double index =
        cue.isOnSlider ? std::min(std::floor(number * count), count - 1) : std::round(number);
    if (index < 0 || index >= count)
        throw InputError("{} must be {}, or their number from 0", parameter.key, parameter.accepted());
    return parameter.choices[static_cast<std::size_t>(index)];
}

/// A message may hold several samples of a value, and only the last one is used.
std::vector<double> lastSampleFor(const Parameter& parameter, std::vector<double> numbers, int dimensions) {
    std::ptrdiff_t each = parameter.kind == Kind::Vector ? dimensions : 1;
    if (parameter.kind == Kind::Color) each = numbers.size() % 3 == 0 ? 3 : 4;
    if (!numbers.empty() && std::ssize(numbers) % each == 0)
        numbers.erase(numbers.begin(), numbers.end() - each);
    return numbers;
}

Value valueFromNumbers(const Parameter& parameter, const Cue& cue, const Scene& scene, double opened) {
    if (parameter.kind == Kind::Numbers) {
        NumberList list{numbersOf(cue)};
        for (double& number : list.numbers) {
            if (cue.isOnSlider) number = Slider(parameter, parameter.slider.low).valueAt(number);
            if (parameter.uniform->type != rule::Scalar::Real) number = std::round(number);
        }
        return list;
    }
    const std::vector<double> numbers = lastSampleFor(parameter, numbersOf(cue), scene.dimensions());
    if (parameter.kind == Kind::Vector) return vectorFor(parameter, cue, numbers, scene);
    const auto isLevel = [](double number) { return number >= 0 && number <= 1; };
    if (parameter.kind == Kind::Color) {
        if (numbers.size() < 3 || numbers.size() > 4 || !std::ranges::all_of(numbers, isLevel))
            throw InputError("{} takes \"#rrggbb\", or three or four numbers from 0 to 1", parameter.key);
        return colorText(
            {static_cast<float>(numbers[0]), static_cast<float>(numbers[1]), static_cast<float>(numbers[2])});
    }
    if (numbers.size() != 1) throw InputError("{} takes one value, not {}", parameter.key, numbers.size());
    if (parameter.kind == Kind::Flag) return numbers[0] >= 0.5;
    if (parameter.kind == Kind::Choice) return choiceFor(parameter, cue, numbers[0]);
    const double number = cue.isOnSlider ? Slider(parameter, opened).valueAt(numbers[0]) : numbers[0];
    return parameter.kind == Kind::Integer ? std::round(number) : number;
}

Names scenesInPickersOrder() {
    Names all;
    for (const Path& file : presetFiles()) all.push_back(file.string());
    for (const BuiltinScene& scene : builtinScenes()) all.push_back(scene.name);
    return all;
}

/// A species, obstacle or rule that was added after the scene was opened falls back to the key's default.
double openedNumberAt(const std::string& path, const Parameter& parameter, const Scene& opened) {
    try {
        return asNumber(opened.valueAt(path)).value_or(0);
    } catch (const InputError&) {
        return asNumber(parameter.initial).value_or(0);
    }
}

}  // namespace

SetValues settingOf(const Cue& cue, const Scene& scene, const Scene& opened) {
    const std::string path = scene.qualified(cue.name);
    const Parameter parameter = scene.knownParameterAt(path);
    if (parameter.bringsContent())
        throw InputError("{} brings a file, a rule or text, which OSC cannot", parameter.key);
    Names texts;
    for (const Value& argument : cue.arguments) {
        if (const auto* text = std::get_if<std::string>(&argument)) texts.push_back(*text);
    }
    const bool isText = !cue.isOnSlider && texts.size() == cue.arguments.size();
    for (std::string& text : texts) {
        // murmur's colours have no alpha.
        const bool isColor = parameter.kind == Kind::Color || parameter.kind == Kind::Colors ||
                             parameter.kind == Kind::Numbers;
        if (isColor && text.starts_with('#') && text.size() == std::strlen("#rrggbbaa"))
            text.resize(text.size() - 2);
    }
    if (isText && texts.size() != 1 && (parameter.kind == Kind::Colors || parameter.kind == Kind::List))
        return {{{path, parameter.checked(texts)}}};
    if (isText && !texts.empty()) return {{{path, parseValue(parameter, texts.back())}}};
    return {{{path, parameter.checked(
                        valueFromNumbers(parameter, cue, scene, openedNumberAt(path, parameter, opened)))}}};
}

Spawn spawnOf(const Cue& cue, const Scene& scene) {
    const std::vector<double> numbers = numbersOf({cue.name, false, cue.arguments});
    const auto dimensions = static_cast<std::size_t>(scene.dimensions());
    if (numbers.size() > dimensions + 2 || (numbers.size() > 1 && numbers.size() <= dimensions))
        throw InputError("spawn takes a count, then {} numbers for the place, then a species' number",
                         dimensions);
    const auto whole = [](double number, double minimum, double maximum, const char* what) {
        if (std::round(number) < minimum || std::round(number) > maximum)
            throw InputError("spawn takes a {} from {} to {}, not {}", what, minimum, maximum, number);
        return static_cast<std::uint32_t>(std::round(number));
    };
    Spawn spawn{scene.center(), kSpawnRadius * scene.size()[0], kDefaultSpawnCount, 0};
    if (!numbers.empty()) spawn.count = whole(numbers[0], 1, net::kLargestGuestSpawn, "count");
    if (numbers.size() > 1) {
        const std::span<const double> place = std::span(numbers).subspan(1, dimensions);
        std::ranges::copy(place, spawn.center.begin());
        if (cue.isOnSlider) spawn.center = placeInWorld(place, scene);
    }
    if (numbers.size() == dimensions + 2)
        spawn.species = whole(numbers.back(), 0, kMaxSpecies - 1, "species");
    return spawn;
}

std::string presetOf(const Cue& cue) {
    if (cue.arguments.empty() || cue.arguments.size() > 2)
        throw InputError("preset takes a name or a number, and then any seconds to blend for");
    if (const auto* name = std::get_if<std::string>(&cue.arguments[0])) {
        std::string found = sceneNamed(*name);
        if (found.empty()) throw InputError("there is no preset or built-in scene '{}'", printable(*name));
        return found;
    }
    const Names all = scenesInPickersOrder();
    const double index = std::round(asNumber(cue.arguments[0]).value_or(NAN));
    if (index >= 0 && index < static_cast<double>(all.size())) return all[static_cast<std::size_t>(index)];
    throw InputError("presets are numbered from 0 to {}, not {}", all.size() - 1, toToml(cue.arguments[0]));
}

std::string presetAfter(const std::string& name) {
    const Names all = scenesInPickersOrder();
    const auto present = std::ranges::find(all, sceneNamed(name));
    return present == all.end() ? all[0] : all[(present - all.begin() + 1) % all.size()];
}

bool pausesBy(const Cue& cue, bool isPaused) {
    return cue.arguments.empty() ? !isPaused : numbersOf(cue)[0] >= 0.5;
}

}  // namespace murmur
