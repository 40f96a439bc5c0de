#include "scene/scene.h"

#include <charconv>
#include <cmath>

#include "base/text.h"

namespace murmur {
namespace {

[[noreturn]] void refuseKey(std::string_view path, std::string_view item) {
    Names known;
    for (const Parameter& parameter : parameters()) {
        if (parameter.fitsIn(item)) known.emplace_back(item.empty() ? parameter.key : parameter.name);
    }
    const std::string_view written = item.empty() ? path : path.substr(path.rfind('.') + 1);
    throw InputError("unknown {}{}key '{}'; did you mean '{}'?", item, item.empty() ? "" : " ",
                     printable(written), nearestWord(written, known))
        .about(Cause::UnknownName, path);
}

/// `parts` is a path that starts with "species" or "obstacle", split at its dots.
std::optional<Parameter> findItemsParameter(const std::vector<std::string_view>& parts) {
    const bool isSpecies = parts[0] == "species";
    if (parts.size() == 3) {
        if (auto own = findParameter(fmt::format("{}.{}", parts[0], parts[2]))) return own;
    }
    const auto isModelsKey = [&](const Parameter& row) {
        return isSpecies && row.isOfModel && row.fitsIn("species") && row.name == parts.back();
    };
    if (parts.size() == 4) {
        const std::optional<Parameter> named = findParameter(fmt::format("{}.{}", parts[2], parts[3]));
        return named && isModelsKey(*named) ? named : std::nullopt;
    }
    const auto found = std::ranges::find_if(parameters(), isModelsKey);
    return found == parameters().end() ? std::nullopt : std::optional(*found);
}

std::optional<std::size_t> parseIndex(std::string_view text, std::size_t count) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
    if (error != std::errc() || end != text.data() + text.size() || index >= count) return std::nullopt;
    return index;
}

/// `parts` are as for findItemsParameter().
std::size_t indexOfItem(const Scene& scene, const std::vector<std::string_view>& parts) {
    const bool isSpecies = parts[0] == "species";
    const std::size_t count = isSpecies ? scene.species.size() : scene.obstacles.size();
    const auto index = isSpecies ? scene.findSpecies(parts[1]) : parseIndex(parts[1], count);
    if (index) return *index;
    throw InputError("there is no {} '{}'; the scene has {}, numbered from 0", parts[0], printable(parts[1]),
                     count);
}

Value scaled(Value value, double factor) {
    if (auto* number = std::get_if<double>(&value)) *number *= factor;
    if (auto* vector = std::get_if<Vector>(&value)) {
        for (double& number : vector->numbers) number *= factor;
    }
    return value;
}

}  // namespace

double cubeRoot(double number) {
    double root = 1;
    double before = 0;
    for (int i = 0; i < 100 && root != before; ++i) {
        before = root;
        root = (2 * root + number / (root * root)) / 3;
    }
    return root;
}

Point Scene::center() const {
    Point middle = origin();
    for (int axis = 0; axis < 3; ++axis) middle[axis] += size()[axis] / 2;
    return middle;
}

Vector Scene::automaticVector(const Parameter& parameter) const {
    const int row = parameter.index;
    Point point = center();
    if (row == key::world_origin.index || row == key::wind_velocity.index) point = {};
    if (row == key::flock_start_min.index) point = origin();
    for (int axis = 0; axis < 3 && row == key::flock_start_max.index; ++axis)
        point[axis] = origin()[axis] + size()[axis];
    return Vector::of(point, dimensions());
}

std::uint32_t Scene::features() const {
    const Scene& scene = *this;
    const Model& rules = model();
    std::uint32_t features = 0;
    const auto turnOn = [&](std::uint32_t feature, bool used) { features |= used ? feature : 0; };
    turnOn(FEATURE_WRAP, edges() == Edges::Wrap);
    turnOn(FEATURE_SOFT, edges() == Edges::Soft);
    turnOn(FEATURE_SLOPE, rules.heedsSlope && scene[key::terrain_weight] != 0);
    turnOn(FEATURE_GROUND, groundHeight() > 0);
    turnOn(FEATURE_SPECIES, !species.empty());
    const auto moving = static_cast<std::size_t>(std::ranges::count_if(obstacles, isMoving));
    turnOn(FEATURE_MOVING_OBSTACLES, moving > 0);
    turnOn(FEATURE_FIELD, obstacles.size() > moving || !scene[key::avoid_image].empty());
    turnOn(FEATURE_WIND, scene[key::wind_velocity].numbers != Point{});
    turnOn(FEATURE_WIND | FEATURE_CURL, scene[key::wind_curl] != 0);
    turnOn(FEATURE_SHAPE, hasShape() && scene[key::shape_weight] != 0);
    turnOn(FEATURE_POINTER, scene[key::pointer_weight] != 0);
    turnOn(FEATURE_NEAREST, hasNeighbors() && scene[key::flock_nearest] > 0);
    for (std::size_t index = 0; index < speciesCount(); ++index) {
        const SpeciesKeys keys = keysOf(index);
        turnOn(FEATURE_FOOD, rules.foodWeight && keys[*rules.foodWeight] != 0);
        turnOn(FEATURE_VARIATION, rules.variation && keys[*rules.variation] != 0);
        if (rules.features != nullptr) features |= rules.features(keys);
    }
    return features;
}

std::uint64_t Scene::stepOfDraws(std::uint64_t step) const {
    const auto* start = attached<StartTable>(key::flock_start_file);
    if (start == nullptr || !start->drawStep) return step;
    return *start->drawStep + (step - static_cast<std::uint64_t>((*this)[key::flock_start_step]));
}

bool Scene::hasShape() const {
    return std::ranges::any_of(kShapeKeys, [&](int row) { return !(*this)[key::TextKey{row}].empty(); });
}

std::string Scene::typefaceName() const {
    const std::string& font = (*this)[key::shape_font];
    return font.empty() ? std::string(Typeface::kBuiltIn) : font;
}

std::string Scene::letteringName() const {
    const std::int64_t weight = (*this)[key::shape_font_weight];
    // No text holds a tab.
    return (*this)[key::shape_text] + (weight == Typeface::kRegular ? "" : fmt::format("\t{}", weight));
}

std::shared_ptr<const GreyImage> Scene::lettering() const {
    const auto* typeface = attachedAs<Typeface>(typefaceName());
    if (typeface == nullptr) return nullptr;
    const auto found = typeface->texts.find(letteringName());
    return found == typeface->texts.end() ? nullptr : found->second;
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

std::optional<std::uint32_t> Scene::followedId() const {
    const auto* id = std::get_if<std::int64_t>(&value(parameterOf(key::view_follow)));
    return id != nullptr && *id >= 0 ? std::optional<std::uint32_t>(*id) : std::nullopt;
}

std::optional<std::size_t> Scene::followedSpecies() const {
    const auto* name = std::get_if<std::string>(&value(parameterOf(key::view_follow)));
    return name != nullptr ? findSpecies(*name) : std::nullopt;
}

Relations Scene::relationsOf(std::size_t index) const {
    if (species.empty()) return {};
    const auto listed = [&](key::ListKey list) {
        unsigned bits = 0;
        for (const std::string& name : species[index][list]) bits |= 1U << findSpecies(name).value();
        return bits;
    };
    if (model().seesEverySpecies) return {((1U << species.size()) - 1) & ~listed(key::species_ignores)};
    const unsigned flees = listed(key::species_flees);
    const unsigned chases = listed(key::species_chases);
    const unsigned own = (1U << index) & ~(flees | chases | listed(key::species_ignores));
    return {own | listed(key::species_flocks), flees, chases};
}

Headcount changedAlike(const Headcount& counts, const Headcount& before, const Headcount& after) {
    Headcount changed{};
    std::int64_t owed = 0;
    for (std::size_t species = 0; species < counts.size(); ++species) {
        const std::int64_t count = std::int64_t{counts[species]} + after[species] - before[species];
        changed[species] = static_cast<std::uint32_t>(std::max<std::int64_t>(count, 0));
        owed += changed[species] - count;
    }
    while (owed > 0 && totalOf(changed) > 0) {
        std::uint32_t& largest = *std::ranges::max_element(changed);
        const auto given = static_cast<std::uint32_t>(std::min<std::int64_t>(largest, owed));
        largest -= given;
        owed -= given;
    }
    return changed;
}

Headcount Scene::headcount() const {
    Headcount counts{count()};
    for (std::size_t index = 0; index < species.size(); ++index)
        counts[index] = static_cast<std::uint32_t>(species[index][key::species_count]);
    return counts;
}

void Scene::setHeadcount(const Headcount& counts) {
    set(key::flock_count, std::reduce(counts.begin(), counts.end(), std::int64_t{0}));
    for (std::size_t index = 0; index < species.size(); ++index)
        species[index].set(key::species_count, counts[index]);
}

std::string Scene::qualified(std::string_view path) const {
    const std::vector<std::string_view> parts = split(path, '.');
    if (parts.size() != 3 || parts[0] != "species") return std::string(path);
    const std::optional<Parameter> unqualified = findItemsParameter(parts);
    const std::optional<Parameter> own = findParameter(fmt::format("{}.{}", model().name, parts[2]));
    if (!own || (unqualified && (own->key == unqualified->key || !unqualified->isOfModel)))
        return std::string(path);
    return fmt::format("species.{}.{}", parts[1], own->key);
}

std::string Scene::canonical(std::string_view path) const {
    const std::vector<std::string_view> parts = split(path, '.');
    if (parts.size() < 3) return std::string(path);
    const Parameter parameter = parameterAt(path);
    return fmt::format("{}.{}.{}", parts[0], indexOfItem(*this, parts), parameter.key);
}

Parameter Scene::parameterAt(std::string_view path) {
    const std::vector<std::string_view> parts = split(path, '.');
    if ((parts.size() == 3 || parts.size() == 4) && (parts[0] == "species" || parts[0] == "obstacle")) {
        const std::optional<Parameter> parameter = findItemsParameter(parts);
        if (!parameter) refuseKey(path, parts[0]);
        return *parameter;
    }
    const std::optional<Parameter> parameter = findParameter(path);
    if (!parameter) refuseKey(path, "");
    if (parameter->belongsToItem()) {
        throw InputError("'{0}' belongs in a [[{1}]] table; elsewhere say which one, as in {1}.0.{2}", path,
                         parameter->group, parameter->name);
    }
    return *parameter;
}

Value Scene::valueAt(std::string_view path) const {
    const Parameter parameter = knownParameterAt(path);
    const std::vector<std::string_view> parts = split(path, '.');
    if (parts.size() < 3) return value(parameter);
    const std::size_t index = indexOfItem(*this, parts);
    const Settings& holder = parts[0] == "species" ? keysOf(index).holderOf(parameter) : obstacles[index];
    return holder.value(parameter);
}

Settings& Scene::holderAt(std::string_view path) {
    const std::vector<std::string_view> parts = split(path, '.');
    if (parts.size() < 3) return *this;
    std::vector<Settings>& items = parts[0] == "species" ? species : obstacles;
    return items[indexOfItem(*this, parts)];
}

Value Scene::defaultOf(const Parameter& parameter) const {
    return parameter.index == key::flock_nearest.index ? std::int64_t{model().nearest} : parameter.initial;
}

void Scene::assign(const Assignment& change) {
    const Parameter parameter = parameterAt(change.path);
    const bool nearestIsModels = (*this)[key::flock_nearest] == model().nearest;
    holderAt(change.path).set(parameter, change.value);
    if (parameter.index == key::scene_model.index && nearestIsModels &&
        (*this)[key::flock_nearest] != model().nearest)
        set(key::flock_nearest, model().nearest);
    if (parameter.index == key::flock_count.index) divideCountAmongSpecies();
    if (parameter.index == key::species_count.index) countSpecies();
    for (const std::span<const int> rows : kExclusiveKeys) {
        if (std::ranges::count(rows, parameter.index) == 0 || value(parameter) == parameter.initial) continue;
        for (const int row : rows) {
            if (row != parameter.index) unset(parameters()[row]);
        }
    }
}

void Scene::countSpecies() {
    if (species.empty()) return;
    std::int64_t total = 0;
    for (const Settings& own : species) total += own[key::species_count];
    set(key::flock_count, total);
}

void Scene::divideCountAmongSpecies() {
    if (species.empty()) return;
    std::vector<std::int64_t> counts;
    for (const Settings& own : species) counts.push_back(own[key::species_count]);
    if (std::ranges::max(counts) == 0) std::ranges::fill(counts, 1);
    const std::int64_t before = std::reduce(counts.begin(), counts.end());
    // Each count rounds up, so that a rare species survives. The largest ones then give back the excess.
    for (std::int64_t& each : counts) each = (each * count() + before - 1) / before;
    for (std::int64_t excess = std::reduce(counts.begin(), counts.end()) - count(); excess > 0; --excess) {
        std::int64_t& largest = *std::ranges::max_element(counts);
        --largest;
    }
    for (std::size_t index = 0; index < species.size(); ++index)
        species[index].set(key::species_count, counts[index]);
}

void Scene::setCountKeepingDensity(std::int64_t newCount) {
    const double before = count();
    assign(assignment(key::flock_count, newCount));
    if (before == 0 || newCount == 0) return;
    const double ratio = static_cast<double>(newCount) / before;
    const double room = std::ceil(ratio * static_cast<double>((*this)[key::flock_capacity]));
    if (room > 0) set(key::flock_capacity, static_cast<std::int64_t>(std::min<double>(room, kMaxBoids)));
    const double factor = dimensions() == 2 ? std::sqrt(ratio) : cubeRoot(ratio);

    for (const Parameter& parameter : parameters()) {
        if (!parameter.is(mark::Place)) continue;
        const auto scale = [&](Settings& settings) {
            settings.set(parameter, scaled(settings.value(parameter), factor));
        };
        if (parameter.belongsToItem()) {
            std::ranges::for_each(obstacles, scale);
        } else {
            scale(*this);
        }
    }
    rewriteEvents([&](Assignment& change, std::size_t /*event*/) {
        const Parameter& parameter = parameterAt(change.path);
        if (parameter.is(mark::Place)) change.value = parameter.checked(scaled(change.value, factor));
    });
    std::vector<Track> scaledTracks = tracks.copies();
    for (Track& track : scaledTracks) {
        if (!parameterAt(track.path).is(mark::Place)) continue;
        for (Value& point : track.values) point = scaled(point, factor);
        if (!track.sound) continue;
        for (Value& end : track.sound->values) end = scaled(end, factor);
    }
    tracks = Tracks(std::move(scaledTracks));
}

void Scene::renameFiles(const Rename& rename) {
    const auto namesFile = [](const Parameter& parameter, const Value& given) {
        return parameter.kind == Kind::File && !std::get<std::string>(given).empty();
    };
    const auto renameIn = [&](Settings& holder, const Parameter& parameter) {
        const Value given = holder.value(parameter);
        if (namesFile(parameter, given))
            holder.set(parameter, rename(parameter, std::get<std::string>(given), std::nullopt));
    };
    for (const Parameter& parameter : parameters()) renameIn(*this, parameter);
    // A number's uniform that has been given some text is left for checkUniformAt() to refuse.
    const auto keyOf = [&](const Assignment& change) {
        const auto known = std::ranges::find(uniformKeys(), change.path, &Parameter::key);
        return known != uniformKeys().end() && namesPicture(change.value) ? *known : parameterSetBy(change);
    };
    for (const auto& [name, given] : std::map(uniforms()))
        renameIn(*this, keyOf({anyUniform(name).key, given}));
    for (std::size_t index = 0; index < species.size(); ++index)
        renameIn(species[index],
                 parameterOf(key::species_mesh).placedAt(fmt::format("species.{}.mesh", index)));
    for (std::size_t index = 0; index < obstacles.size(); ++index) {
        if (isMesh(obstacles[index]))
            renameIn(obstacles[index],
                     parameterOf(key::obstacle_mesh).placedAt(fmt::format("obstacle.{}.mesh", index)));
    }
    rewriteEvents([&](Assignment& change, std::size_t event) {
        const Parameter parameter = keyOf(change);
        if (namesFile(parameter, change.value))
            change.value = rename(parameter, std::get<std::string>(change.value), event);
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
