#include "scene/scene.h"

#include <charconv>
#include <cmath>

#include "base/text.h"

namespace murmur {
namespace {

[[noreturn]] void refuseKey(std::string_view path, std::string_view item) {
    Names known;
    for (const Parameter& parameter : parameters()) {
        const bool fits = item.empty()
                              ? !parameter.belongsToItem()
                              : parameter.group == item || (item == "species" && parameter.group == "steer");
        if (fits) known.emplace_back(item.empty() ? parameter.key : parameter.name);
    }
    const std::string_view written = item.empty() ? path : path.substr(path.rfind('.') + 1);
    throw InputError("unknown {}{}key '{}'; did you mean '{}'?", item, item.empty() ? "" : " ",
                     printable(written), nearestWord(written, known));
}

std::optional<std::size_t> parseIndex(std::string_view text, std::size_t count) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
    if (error != std::errc() || end != text.data() + text.size() || index >= count) return std::nullopt;
    return index;
}

/// Libraries round std::cbrt differently, and the world's size feeds the state.
double cubeRoot(double number) {
    double root = 1;
    for (int i = 0; i < 100; ++i) root = (2 * root + number / (root * root)) / 3;
    return root;
}

Value scaled(Value value, double factor) {
    if (auto* number = std::get_if<double>(&value)) *number *= factor;
    if (auto* vector = std::get_if<Vector>(&value)) {
        for (double& number : vector->numbers) number *= factor;
    }
    return value;
}

}  // namespace

Point Scene::center() const {
    Point middle = origin();
    for (int axis = 0; axis < 3; ++axis) middle[axis] += size()[axis] / 2;
    return middle;
}

const Settings& Scene::settingsOf(std::size_t speciesIndex, const Parameter& parameter) const {
    if (speciesIndex < species.size() && species[speciesIndex].has(parameter)) return species[speciesIndex];
    return *this;
}

std::string Scene::speciesName(std::size_t index) const {
    const std::string& name = species[index][key::species_name];
    return name.empty() ? std::to_string(index) : name;
}

std::optional<std::size_t> Scene::findSpecies(std::string_view name) const {
    for (std::size_t index = 0; index < species.size(); ++index) {
        if (lowercase(speciesName(index)) == lowercase(name)) return index;
    }
    return parseIndex(name, species.size());
}

const Parameter& Scene::parameterAt(std::string_view path) {
    const std::vector<std::string_view> parts = split(path, '.');
    if (parts.size() == 3 && (parts[0] == "species" || parts[0] == "obstacle")) {
        const Parameter* parameter = findParameter(fmt::format("{}.{}", parts[0], parts[2]));
        if (parameter == nullptr && parts[0] == "species")
            parameter = findParameter(fmt::format("steer.{}", parts[2]));
        if (parameter == nullptr) refuseKey(path, parts[0]);
        return *parameter;
    }
    const Parameter* parameter = findParameter(path);
    if (parameter == nullptr) refuseKey(path, "");
    if (parameter->belongsToItem()) {
        throw InputError("'{0}' belongs in a [[{1}]] table; elsewhere say which one, as in {1}.0.{2}", path,
                         parameter->group, parameter->name);
    }
    return *parameter;
}

void Scene::assign(const Assignment& change) {
    const Parameter& parameter = parameterAt(change.path);
    const std::vector<std::string_view> parts = split(change.path, '.');
    if (parts.size() < 3) {
        set(parameter, change.value);
        if (parameter.index == key::flock_count.index) shareCountAmongSpecies();
        return;
    }
    const bool isSpecies = parts[0] == "species";
    std::vector<Settings>& items = isSpecies ? species : obstacles;
    const auto index = isSpecies ? findSpecies(parts[1]) : parseIndex(parts[1], items.size());
    if (!index) {
        throw InputError("there is no {} '{}'; the scene has {}, numbered from 0", parts[0],
                         printable(parts[1]), items.size());
    }
    items[*index].set(parameter, change.value);
    if (parameter.index == key::species_count.index) countSpecies();
}

void Scene::countSpecies() {
    if (species.empty()) return;
    std::int64_t total = 0;
    for (const Settings& kind : species) total += kind[key::species_count];
    set(key::flock_count, total);
}

void Scene::shareCountAmongSpecies() {
    if (species.empty()) return;
    std::vector<std::int64_t> shares;
    std::int64_t total = 0;
    for (const Settings& kind : species) total += shares.emplace_back(kind[key::species_count]);
    if (total == 0) {
        std::fill(shares.begin(), shares.end(), 1);
        total = std::ssize(shares);
    }
    // Shares round up, so a rare species survives; the largest ones give back the excess.
    const std::int64_t wanted = count();
    std::int64_t excess = -wanted;
    for (std::int64_t& share : shares) excess += share = (share * wanted + total - 1) / total;
    for (; excess > 0; --excess) --*std::max_element(shares.begin(), shares.end());
    for (std::size_t index = 0; index < species.size(); ++index)
        species[index].set(key::species_count, shares[index]);
}

void Scene::setCountKeepingDensity(std::int64_t newCount) {
    const double before = count();
    assign(assignment(key::flock_count, newCount));
    if (before == 0 || newCount == 0) return;
    const double ratio = static_cast<double>(newCount) / before;
    const double factor = dimensions() == 2 ? std::sqrt(ratio) : cubeRoot(ratio);

    const auto scale = [&](Settings& settings, std::initializer_list<int> rows) {
        for (const int row : rows)
            settings.set(parameters()[row], scaled(settings.value(parameters()[row]), factor));
    };
    const std::initializer_list<int> places = {key::world_size.index,      key::world_origin.index,
                                               key::flock_start_min.index, key::flock_start_max.index,
                                               key::food_position.index,   key::terrain_height.index,
                                               key::view_center.index,     key::pointer_position.index};
    const std::initializer_list<int> shapes = {key::obstacle_center.index, key::obstacle_radius.index,
                                               key::obstacle_size.index};
    scale(*this, places);
    for (Settings& obstacle : obstacles) scale(obstacle, shapes);
    rewriteEvents([&](Assignment& change, std::size_t /*event*/) {
        const Parameter& parameter = parameterAt(change.path);
        const auto isIn = [&](auto rows) {
            return std::count(rows.begin(), rows.end(), parameter.index) > 0;
        };
        if (isIn(places) || isIn(shapes)) change.value = parameter.checked(scaled(change.value, factor));
    });
}

void Scene::rewriteEvents(const std::function<void(Assignment&, std::size_t)>& rewrite) {
    std::vector<Event> list(events.all().begin(), events.all().end());
    for (std::size_t index = 0; index < list.size(); ++index) {
        for (Assignment& change : list[index].changes) rewrite(change, index);
    }
    events = Events(std::move(list));
}

}  // namespace murmur
