#include "scene/tracks.h"

#include <cmath>

#include "base/overloaded.h"
#include "base/text.h"
#include "scene/scene.h"

namespace murmur {
namespace {

/// Returns a value's components. A colour gives its levels from 0 to 255.
Vector numbersIn(const Value& value) {
    const auto levelsOf = [](const std::string& text) {
        const std::array<float, 3> color = parseColor(text).value_or(std::array<float, 3>{});
        return Vector{std::round(255.0 * color[0]), std::round(255.0 * color[1]),
                      std::round(255.0 * color[2])};
    };
    return std::visit(Overloaded{[](double number) { return Vector{number}; },
                                 [](std::int64_t number) { return Vector{static_cast<double>(number)}; },
                                 [](const Vector& vector) { return vector; }, levelsOf,
                                 [](const auto&) { return Vector(); }},
                      value);
}

Value asKind(Kind kind, const Vector& vector) {
    const auto whole = [&](int part) {
        return static_cast<std::int64_t>(std::llround(vector.numbers[part]));
    };
    if (kind == Kind::Vector) return vector;
    if (kind == Kind::Integer) return whole(0);
    if (kind == Kind::Color) return fmt::format("#{:02x}{:02x}{:02x}", whole(0), whole(1), whole(2));
    return vector.numbers[0];
}

/// Returns the slope of the straight line from a point to the next.
double slopeAfter(const Track& track, std::size_t point, int part) {
    const double rise =
        numbersIn(track.values[point + 1]).numbers[part] - numbersIn(track.values[point]).numbers[part];
    return rise / static_cast<double>(track.steps[point + 1] - track.steps[point]);
}

/// Returns the spline's slope at a point, limited so that it never overshoots (Fritsch and Carlson, 1980).
/// The spline starts and ends at rest, unless it loops.
double slopeAt(const Track& track, std::size_t point, int part) {
    const std::size_t last = track.steps.size() - 1;
    const bool isEnd = point == 0 || point == last;
    if (isEnd && !track.loops) return 0;
    const double before = slopeAfter(track, isEnd ? last - 1 : point - 1, part);
    const double after = slopeAfter(track, isEnd ? 0 : point, part);
    if (before * after <= 0) return 0;
    const double steepest = 3 * std::min(std::abs(before), std::abs(after));
    return std::clamp((before + after) / 2, -steepest, steepest);
}

}  // namespace

Value Track::valueAt(double step, Kind kind) const {
    const auto first = static_cast<double>(steps.front());
    const auto last = static_cast<double>(steps.back());
    if (loops && last > first && step >= last) step = first + std::fmod(step - first, last - first);
    if (step <= first) return asKind(kind, numbersIn(values.front()));
    if (step >= last) return asKind(kind, numbersIn(values.back()));

    const std::size_t point =
        std::ranges::upper_bound(steps, static_cast<std::uint64_t>(step)) - steps.begin() - 1;
    Vector now = numbersIn(values[point]);
    const Vector next = numbersIn(values[point + 1]);
    const auto span = static_cast<double>(steps[point + 1] - steps[point]);
    const double t = (step - static_cast<double>(steps[point])) / span;
    const double done = ease == Ease::Hold ? 0 : ease == Ease::Linear ? t : 3 * t * t - 2 * t * t * t;
    for (int part = 0; part < now.size; ++part) {
        const double from = now.numbers[part];
        const double to = next.numbers[part];
        double number = from + (to - from) * done;
        if (ease == Ease::Spline)
            number += span * t * (1 - t) *
                      ((1 - t) * slopeAt(*this, point, part) - t * slopeAt(*this, point + 1, part));
        now.numbers[part] = std::clamp(number, std::min(from, to), std::max(from, to));
    }
    return asKind(kind, now);
}

const Value& Track::largest() const {
    return *std::ranges::max_element(values, {}, [](const Value& value) {
        const Point numbers = numbersIn(value).numbers;
        return std::abs(numbers[0]) + std::abs(numbers[1]) + std::abs(numbers[2]);
    });
}

std::optional<std::size_t> Track::pointAt(std::uint64_t step) const {
    const auto found = std::ranges::lower_bound(steps, step);
    if (found == steps.end() || *found != step) return std::nullopt;
    return found - steps.begin();
}

void Track::setPoint(std::uint64_t step, Value value) {
    if (const std::optional<std::size_t> old = pointAt(step)) erasePoint(*old);
    const std::ptrdiff_t index = std::ranges::lower_bound(steps, step) - steps.begin();
    steps.insert(steps.begin() + index, step);
    values.insert(values.begin() + index, std::move(value));
}

void Track::erasePoint(std::size_t index) {
    steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(index));
    values.erase(values.begin() + static_cast<std::ptrdiff_t>(index));
}

void Track::validate() const {
    const Parameter parameter = Scene::parameterAt(path);
    if (parameter.is(mark::ForStart))
        throw InputError("{} cannot have a track: it decides how a run starts", path);
    if (!canHaveTrack(parameter))
        throw InputError(
            "{} cannot have a track: it is not a number, a vector or a colour; an [[event]] can set it",
            path);
    if (steps.empty() || steps.size() != values.size()) {
        throw InputError("the track of {} has {} and {}; give it a value for each step, and at least one",
                         path, counted(steps.size(), "step"), counted(values.size(), "value"));
    }
    if (const auto stall = std::ranges::adjacent_find(steps, std::greater_equal()); stall != steps.end())
        throw InputError("the steps of the track of {} must rise, but {} follows {}", path, stall[1],
                         stall[0]);
    if (steps.back() > kLastTrackStep)
        throw InputError("the steps of the track of {} must be at most {}", path, withCommas(kLastTrackStep));
    for (const Value& value : values) {
        const int size = numbersIn(parameter.checked(value)).size;
        if (size == 0 || size != numbersIn(values[0]).size || value == Value(std::string()))
            throw InputError("the track of {} cannot ease through {}; give each value in full, and all alike",
                             path, toToml(value));
    }
}

bool canHaveTrack(const Parameter& parameter) {
    constexpr std::array kEasedKinds = {Kind::Number, Kind::Integer, Kind::Vector, Kind::Color,
                                        Kind::AnyUniform};
    return std::ranges::count(kEasedKinds, parameter.kind) > 0 && !parameter.is(mark::ForStart);
}

Tracks::Tracks(std::vector<Track> tracks) {
    if (tracks.size() > kMaxTracks)
        throw InputError("a scene holds at most {} tracks", withCommas(kMaxTracks));
    std::ranges::for_each(tracks, &Track::validate);
    list_ = std::make_shared<const std::vector<Track>>(std::move(tracks));
}

}  // namespace murmur
