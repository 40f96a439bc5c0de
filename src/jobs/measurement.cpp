#include "jobs/measurement.h"

#include "base/text.h"

namespace murmur {
namespace {

enum class Velocities { Given, Differences, Unknown };

/// Iterates over the frames in order, and fetches each only once.
class FrameReader {
public:
    FrameReader(const Trajectories& trajectories, const Space& space, Velocities velocities)
        : trajectories_(trajectories),
          space_(space),
          velocities_(velocities),
          after_(trajectories.fixesIn(0)) {}

    /// Returns the animals of the next frame that have no missing data.
    Animals next() {
        before_ = std::exchange(now_, std::exchange(after_, {}));
        const double sinceLast = trajectories_.frames[frame_].sinceLast;
        ++frame_;
        const bool isLast = frame_ == trajectories_.frames.size();
        if (!isLast) after_ = trajectories_.fixesIn(frame_);
        const double untilNext = isLast ? 0 : trajectories_.frames[frame_].sinceLast;

        Animals animals{space_, {}, {}};
        for (const Fix& fix : now_) {
            if (velocities_ != Velocities::Unknown) {
                const std::optional<Point> velocity =
                    velocities_ == Velocities::Given ? givenBy(fix) : differenceAt(fix, sinceLast, untilNext);
                if (!velocity) continue;
                animals.velocities.push_back(*velocity);
            }
            animals.positions.push_back(fix.position);
        }
        return animals;
    }

private:
    [[nodiscard]] std::optional<Point> givenBy(const Fix& fix) const {
        Point velocity = fix.velocity;
        if (space_.dimensions == 2) velocity[2] = 0;
        if (std::isnan(velocity[0] + velocity[1] + velocity[2])) return std::nullopt;
        return velocity;
    }

    [[nodiscard]] std::optional<Point> differenceAt(const Fix& fix, double sinceLast,
                                                    double untilNext) const {
        const Fix* earlier = fixOf(before_, fix.animal);
        const Fix* later = fixOf(after_, fix.animal);
        if (earlier == nullptr || later == nullptr || sinceLast == 0 || untilNext == 0) return std::nullopt;
        const Point move = space_.offset(earlier->position, later->position);
        const double frames = sinceLast + untilNext;
        return Point{move[0] / frames, move[1] / frames, move[2] / frames};
    }

    const Trajectories& trajectories_;
    Space space_;
    Velocities velocities_;
    std::size_t frame_ = 0;
    std::vector<Fix> before_;
    std::vector<Fix> now_;
    std::vector<Fix> after_;
};

Measurement measureWith(Velocities velocities, const Trajectories& trajectories, const MeasuringPlan& plan,
                        const Progress& progress) {
    FrameReader reader(trajectories, {trajectories.dimensions, plan.wrap.value_or(Vector()).numbers},
                       velocities);
    Measurement measurement{trajectories.dimensions, {}, {}};
    MeanStructure mean;
    const auto frames = static_cast<double>(trajectories.frames.size());
    while (measurement.frames.size() < trajectories.frames.size()) {
        const Structure& structure = measurement.frames.emplace_back(structureOf(reader.next(), plan.scope));
        if (structure.count > 0) mean.add(structure);
        progress("measuring", static_cast<double>(measurement.frames.size()) / frames);
    }
    measurement.mean = mean.value();
    return measurement;
}

void requireValidWrap(const Vector& wrap, int dimensions) {
    const auto isSide = [](double side) { return side > 0 && side <= kLargestMeasured; };
    if (wrap.size == 0) return;
    if (wrap.size != dimensions ||
        !std::all_of(wrap.numbers.begin(), wrap.numbers.begin() + dimensions, isSide))
        throw InputError("the animals are in {0}D, so the world that wraps needs {0} sides above 0",
                         dimensions);
}

void reportGaps(const Trajectories& trajectories, const Measurement& measurement, const Notify& notify) {
    const auto empty = std::ranges::count(measurement.frames, 0.0, &Structure::count);
    const auto frames = std::ssize(measurement.frames);
    if (empty > 0) {
        notify(fmt::format("{} of the {} left out, for want of {}", withCommas(empty),
                           counted(frames, "frame") + (empty == 1 ? " is" : " are"),
                           trajectories.givesVelocities ? "any animal" : "an animal in it and on each side"));
    }
    if (measurement.mean.count < static_cast<double>(trajectories.animals)) {
        notify(fmt::format(
            "an animal with a gap is left out of that frame, which leaves {:.4g} of the {} on average",
            measurement.mean.count, withCommas(trajectories.animals)));
    }
}

}  // namespace

Measurement measure(Trajectories trajectories, const MeasuringPlan& plan, const RunContext& context) {
    const Vector wrap = plan.wrap.value_or(Vector());
    if (plan.keepsZ == false && trajectories.dimensions == 3)
        trajectories = withoutAxis(std::move(trajectories), 2);
    if (const std::optional<int> flat =
            plan.keepsZ || wrap.size == 3 ? std::nullopt : findFlatAxis(trajectories)) {
        context.notify(fmt::format(
            "{} barely varies, so the animals are measured in the plane; --columns z=z keeps them in 3D",
            "xyz"[*flat]));
        trajectories = withoutAxis(std::move(trajectories), *flat);
    }
    requireValidWrap(wrap, trajectories.dimensions);
    if (!plan.wrap) refuseHiddenWrap(trajectories, context.notify);
    Measurement measurement;
    if (trajectories.givesVelocities || trajectories.followsAnimals) {
        const Velocities velocities =
            trajectories.givesVelocities ? Velocities::Given : Velocities::Differences;
        measurement = measureWith(velocities, trajectories, plan, context.progress);
    }
    if (measurement.mean.count == 0) {
        measurement = measureWith(Velocities::Unknown, trajectories, plan, context.progress);
        if (measurement.mean.count == 0) throw InputError("no animal has a whole position");
        context.notify(
            "there are no velocities, and no animal can be followed through three frames in a row, so only "
            "positions are measured");
    }
    reportGaps(trajectories, measurement, context.notify);
    const double largestCount = std::ranges::max(measurement.frames, {}, &Structure::count).count;
    if (const std::string text = pairSamplingNotice(largestCount); !text.empty()) context.notify(text);
    return measurement;
}

}  // namespace murmur
