#include "scene/tracks.h"

#include <cmath>

#include "base/text.h"
#include "scene/scene.h"

namespace murmur {
namespace {

/// Returns a value's components. A colour gives its levels from 0 to 255.
std::vector<double> componentsOf(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    if (text == nullptr)
        return std::holds_alternative<bool>(value) ? std::vector<double>() : numbersIn(value);
    const std::array<float, 3> color = parseColor(*text).value_or(std::array<float, 3>{});
    return {std::round(255.0 * color[0]), std::round(255.0 * color[1]), std::round(255.0 * color[2])};
}

Value asValueOf(const Parameter& parameter, std::vector<double> numbers) {
    const auto whole = [&](int part) { return static_cast<std::int64_t>(std::llround(numbers[part])); };
    const Kind kind = parameter.kind;
    if (kind == Kind::Vector)
        return Vector::of({numbers[0], numbers[1], numbers.back()}, static_cast<int>(numbers.size()));
    if (kind == Kind::Integer) return whole(0);
    if (kind == Kind::Color) return fmt::format("#{:02x}{:02x}{:02x}", whole(0), whole(1), whole(2));
    if (kind != Kind::Numbers && numbers.size() == 1) return numbers[0];
    const bool isWhole = parameter.uniform != nullptr && parameter.uniform->type != rule::Scalar::Real;
    for (double& number : numbers) number = isWhole ? std::round(number) : number;
    return NumberList{std::move(numbers)};
}

/// Returns the slope of the straight line from a point to the next.
double slopeAfter(const Track& track, std::size_t point, int part) {
    const double rise = componentsOf(track.values[point + 1])[part] - componentsOf(track.values[point])[part];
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

Value Track::valueAt(double step, const Parameter& parameter) const {
    const auto first = static_cast<double>(steps.front());
    const auto last = static_cast<double>(steps.back());
    if (loops && last > first && step >= last) step = first + std::fmod(step - first, last - first);
    if (step <= first) return asValueOf(parameter, componentsOf(values.front()));
    if (step >= last) return asValueOf(parameter, componentsOf(values.back()));

    const std::size_t point =
        std::ranges::upper_bound(steps, static_cast<std::uint64_t>(step)) - steps.begin() - 1;
    std::vector<double> now = componentsOf(values[point]);
    const std::vector<double> next = componentsOf(values[point + 1]);
    const auto span = static_cast<double>(steps[point + 1] - steps[point]);
    const double t = (step - static_cast<double>(steps[point])) / span;
    const double done = ease == Ease::Hold ? 0 : ease == Ease::Linear ? t : 3 * t * t - 2 * t * t * t;
    for (int part = 0; part < std::ssize(now); ++part) {
        const double from = now[part];
        const double to = next[part];
        double number = from + (to - from) * done;
        if (ease == Ease::Spline)
            number += span * t * (1 - t) *
                      ((1 - t) * slopeAt(*this, point, part) - t * slopeAt(*this, point + 1, part));
        now[part] = std::clamp(number, std::min(from, to), std::max(from, to));
    }
    return asValueOf(parameter, std::move(now));
}

const Value& Track::largest() const {
    return *std::ranges::max_element(values, {}, [](const Value& value) {
        double size = 0;
        for (const double number : componentsOf(value)) size += std::abs(number);
        return size;
    });
}

std::optional<std::size_t> Track::pointAt(std::uint64_t step) const {
    const auto found = std::ranges::lower_bound(steps, step);
    if (found == steps.end() || *found != step) return std::nullopt;
    return found - steps.begin();
}

void Track::setPoint(std::uint64_t step, Value value) {
    sound.reset();
    if (const std::optional<std::size_t> old = pointAt(step)) erasePoint(*old);
    const std::ptrdiff_t index = std::ranges::lower_bound(steps, step) - steps.begin();
    steps.insert(steps.begin() + index, step);
    values.insert(values.begin() + index, std::move(value));
}

void Track::erasePoint(std::size_t index) {
    sound.reset();
    steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(index));
    values.erase(values.begin() + static_cast<std::ptrdiff_t>(index));
}

void Track::validate() const {
    const Parameter parameter = Scene::parameterAt(path);
    if (parameter.is(mark::ForStart))
        throw InputError("{} cannot have a track: it decides how a run starts", path);
    if (!canHaveTrack(parameter))
        throw InputError("{} cannot have a track: {}; an [[event]] can set it", path,
                         parameter.is(mark::Typeset) ? "each value needs the text rendered again"
                                                     : "it is not a number, a vector or a colour");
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
        const std::size_t size = componentsOf(parameter.checked(value)).size();
        const auto* text = std::get_if<std::string>(&value);
        if (size == 0 || size != componentsOf(values[0]).size() || (text != nullptr && !parseColor(*text)))
            throw InputError("the track of {} cannot ease through {}; give each value in full, and all alike",
                             path, toToml(value));
    }
}

bool canHaveTrack(const Parameter& parameter) {
    constexpr std::array kEasedKinds = {Kind::Number, Kind::Integer, Kind::Vector,
                                        Kind::Color,  Kind::Numbers, Kind::AnyUniform};
    return std::ranges::count(kEasedKinds, parameter.kind) > 0 && !parameter.is(mark::ForStart) &&
           !parameter.is(mark::Typeset);
}

Tracks::Tracks(std::vector<Track> tracks) {
    if (tracks.size() > kMaxTracks)
        throw InputError("a scene holds at most {} tracks", withCommas(kMaxTracks));
    std::ranges::for_each(tracks, &Track::validate);
    list_ = std::make_shared<const std::vector<Track>>(std::move(tracks));
}

}  // namespace murmur
