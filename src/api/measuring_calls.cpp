// The calls of murmur.h that measure trajectories.

#include "api/boid_arrays.h"
#include "api/boundary.h"
#include "base/text.h"
#include "jobs/measurement.h"

struct murmur_measurement {
    murmur::Measurement measured;
    std::size_t animals = 0;
    murmur::Names notices;
};

namespace murmur {
namespace {

using ReadTrajectories = std::function<Trajectories(const TableRequest&, const Notify&)>;

murmur_status measureFrom(const murmur_measure_options* given, murmur_measurement** measurement,
                          const ReadTrajectories& read) {
    return guarded([&] {
        *nonNull(measurement, "measurement") = nullptr;
        constexpr std::size_t kFirstSize = offsetof(murmur_measure_options, threads) + sizeof(std::uint32_t);
        const murmur_measure_options options =
            knownOptions(given, kFirstSize, "murmur_default_measure_options");
        TableRequest request{
            ColumnChoices::parse(options.columns == nullptr ? "" : options.columns, "--columns")};
        for (const char* const* text = options.only; text != nullptr && *text != nullptr; ++text)
            request.only.push_back(RowChoice::of(*text));
        const Point wrap{options.wrap[0], options.wrap[1], options.wrap[2]};
        MeasuringPlan plan{options.largest_group != 0 ? Scope::LargestGroup : Scope::All};
        if (options.no_wrap != 0) plan.wrap = Vector();
        if (wrap != Point{}) plan.wrap = Vector::of(wrap, wrap[2] == 0 ? 2 : 3);
        plan.follow(request.columns);
        auto result = std::make_unique<murmur_measurement>();
        const RunContext context{[&](const std::string& notice) { result->notices.push_back(notice); }};
        ThreadPool(threadsUpTo(options.threads)).run([&] {
            const Trajectories trajectories = read(request, context.notify);
            result->animals = trajectories.animals;
            result->measured = measure(trajectories, plan, context);
        });
        *measurement = result.release();
    });
}

}  // namespace
}  // namespace murmur

using namespace murmur;

murmur_status murmur_measure_files(const char* const* paths, const murmur_measure_options* options,
                                   murmur_measurement** measurement) {
    return measureFrom(options, measurement, [&](const TableRequest& request, const Notify& notify) {
        std::vector<Path> files;
        for (const char* const* path = nonNull(paths, "paths"); *path != nullptr; ++path)
            files.emplace_back(*path);
        if (files.empty()) throw InputError("there is no file to measure");
        return readTrajectories(files, request, notify);
    });
}

murmur_status murmur_measure_array(const double* numbers, uint32_t frames, uint32_t animals, uint32_t columns,
                                   const murmur_measure_options* options, murmur_measurement** measurement) {
    return measureFrom(options, measurement, [&](const TableRequest& request, const Notify& /*notify*/) {
        requireFitForArray(request);
        return trajectoriesOfArray({frames, animals, columns},
                                   [=, first = nonNull(numbers, "numbers")](
                                       std::size_t frame, std::size_t animal, std::size_t column) {
                                       return first[(frame * animals + animal) * columns + column];
                                   });
    });
}

uint32_t murmur_measured_frames(const murmur_measurement* measurement) {
    return measurement == nullptr ? 0 : static_cast<uint32_t>(measurement->measured.frames.size());
}

uint32_t murmur_measured_animals(const murmur_measurement* measurement) {
    return measurement == nullptr ? 0 : static_cast<uint32_t>(measurement->animals);
}

murmur_status murmur_measured(const murmur_measurement* measurement, const char* name, double* mean,
                              double* by_frame, uint32_t most_frames) {
    return guarded([&] {
        const Measurement& measured = nonNull(measurement, "measurement")->measured;
        Names known;
        for (const StructureColumn& column : kMeasuredColumns) known.emplace_back(column.name);
        const std::size_t index = std::ranges::find(known, nonNull(name, "name")) - known.begin();
        if (index == known.size())
            throw InputError("there is no statistic '{}'; did you mean '{}'?", printable(name),
                             nearestWord(name, known));
        if (by_frame != nullptr && most_frames < measured.frames.size())
            throw TooShort("there are {} frames, and room for {}", measured.frames.size(), most_frames);
        if (mean != nullptr) *mean = measured.mean.*kMeasuredColumns[index].value;
        if (by_frame != nullptr)
            std::ranges::transform(measured.frames, by_frame, kMeasuredColumns[index].value);
    });
}

const char* murmur_measured_notice(const murmur_measurement* measurement, uint32_t index) {
    if (measurement == nullptr || index >= measurement->notices.size()) return nullptr;
    return measurement->notices[index].c_str();
}

void murmur_free_measurement(murmur_measurement* measurement) {
    delete measurement;
}
