#include "api/open_flock.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "notices/notices.h"
#include "source/scene_files.h"

namespace murmur {
namespace {

Value valueIn(const Scene& scene, std::string_view key) {
    const std::string path = scene.qualified(key);
    return asSeenByRule(scene.knownParameterAt(path), scene.valueAt(path));
}

Value valueOfKey(OpenFlock& flock, std::string_view key) {
    if (!flock.scene().hasLife() || !key.ends_with(".count")) return valueIn(flock.scene(), key);
    Scene present = flock.scene();
    present.setHeadcount(flock.simulation().flock().headcount());
    return valueIn(present, key);
}

/// The species of a living flock have left their starting shares, so this scales their present counts.
Command resizing(OpenFlock& flock, const Assignment& count) {
    Scene scene = flock.scene();
    if (flock.simulation().count() > 0) scene.setHeadcount(flock.simulation().flock().headcount());
    if (count.value == Value(std::int64_t{flock.simulation().count()})) return SetValues{};
    scene.assign(count);
    SetValues each;
    for (std::size_t index = 0; index < scene.species.size(); ++index)
        each.changes.push_back(
            {fmt::format("species.{}.count", index), scene.species[index][key::species_count]});
    return each.changes.empty() ? SetValues{{count}} : each;
}

}  // namespace

void setKey(OpenFlock& flock, std::string_view key, std::string_view text) {
    const std::string path = flock.scene().qualified(trimmed(key));
    at(fmt::format("{} {}", kSettingOrigin, printable(fmt::format("{}={}", key, text))), [&] {
        const Parameter parameter = flock.scene().knownParameterAt(path);
        const Value value = parseValue(parameter, text);
        Command command = SetValues{{{path, value}}};
        if (parameter.index == key::flock_count.index && flock.scene().hasLife())
            command = resizing(flock, {path, value});
        // A file that the scene carries may be on no disk, so its own name keeps it.
        if (parameter.kind == Kind::File && value != parameter.initial &&
            value != flock.scene().valueAt(path))
            command = attachFile(parameter.placedAt(path), std::get<std::string>(value), flock.notify(),
                                 flock.scene());
        command = withLettering(flock.scene(), withStartColumns(flock.scene(), command, flock.notify()));
        flock.checkEventsAfter(command);
        flock.edit(command);
    });
    OpenFlock::advise([&] {
        const Flock* boids = flock.scene().hasLife() ? nullptr : &flock.simulation().roster();
        tell(noticesOf(flock.scene(), {.changedKeys = {path}, .flock = boids}), flock.notify());
        if (path.starts_with("flock.start") && !flock.simulation().isAtStart())
            flock.notify()(
                "the flock goes on from its own state; flock.start keys matter only for new boids");
    });
}

void setKey(OpenFlock& flock, std::string_view key, std::span<const double> numbers) {
    const Parameter parameter = flock.scene().knownParameterAt(flock.scene().qualified(key));
    if (std::holds_alternative<std::string>(parameter.initial) || parameter.kind == Kind::Rule)
        throw InputError("{} must be {}, not numbers", parameter.key, parameter.accepted());
    const std::string list = fmt::format("{}", fmt::join(numbers, ", "));
    if (parameter.kind == Kind::Vector || parameter.kind == Kind::Numbers || numbers.size() != 1)
        return setKey(flock, key, "[" + list + "]");
    if (parameter.kind == Kind::Flag && (numbers[0] == 0 || numbers[0] == 1))
        return setKey(flock, key, toToml(numbers[0] == 1));
    setKey(flock, key, list);
}

std::string textOfKey(OpenFlock& flock, std::string_view key) {
    const Value value = valueOfKey(flock, key);
    const std::string text = toToml(value);
    // A reader of TOML then gives each key one type.
    const bool looksWhole =
        std::holds_alternative<double>(value) && text.find_first_of(".e") == std::string::npos;
    return looksWhole ? text + ".0" : text;
}

std::vector<double> numbersOfKey(OpenFlock& flock, std::string_view key) {
    const Value value = valueOfKey(flock, key);
    if (numbersIn(value).empty() && value != Value(Vector()))
        throw InputError("{} is {}, not numbers", key, toToml(value));
    return numbersIn(value);
}

}  // namespace murmur
