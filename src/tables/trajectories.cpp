#include "tables/trajectories.h"

#include "base/error.h"
#include "base/text.h"

namespace murmur {
namespace {

/// If two frames are more than this many median intervals apart, a frame is missing between them.
constexpr double kJump = 1.5;

constexpr std::string_view kAdviceForArchives =
    R"(it is an archive of arrays, which murmur does not open. For TRex's, run this Python in their folder, and measure the .csv files together:
import glob, numpy as np
for name in glob.glob("*.npz"):
    with np.load(name) as a:
        np.savetxt(name[:-3] + "csv", np.c_[a["frame"], a["X"], a["Y"]], delimiter=",", header="frame,x,y")
For any other, give numpy.save one array of the shape (frames, animals, 2 or 3))";

double medianInterval(const Table& table) {
    std::vector<double> intervals;
    for (std::size_t index = 1; index < table.frames.size(); ++index) {
        if (!table.frames[index].restarts)
            intervals.push_back(table.frames[index].time - table.frames[index - 1].time);
    }
    std::ranges::sort(intervals);
    return intervals.empty() ? 0 : intervals[(intervals.size() - 1) / 2];
}

/// Returns the length in frames if the table numbers them, and otherwise in median intervals. A jump is 0.
double lengthOfInterval(double interval, double median, const Table& table) {
    if (interval > kJump * median) return 0;
    if (table.countsFrames) return interval;
    // Evenly spaced times differ a little once they are rounded for printing.
    constexpr double kRounding = 0.1;
    return std::abs(interval / median - 1) < kRounding ? 1 : interval / median;
}

}  // namespace

Trajectories decodeTrajectoryTables(const std::vector<NamedText>& files, const TableRequest& request,
                                    const Notify& notify) {
    Table table = readTable(files, request, notify);
    Trajectories trajectories{
        table.dimensions, table.animals, false, table.followsAnimals, table.isExport, {}, {}};
    const double median = medianInterval(table);
    const auto fixes = std::make_shared<std::vector<std::vector<Fix>>>();
    for (std::size_t index = 0; index < table.frames.size(); ++index) {
        Table::Frame& frame = table.frames[index];
        const double interval =
            index == 0 || frame.restarts ? HUGE_VAL : frame.time - table.frames[index - 1].time;
        trajectories.frames.push_back(
            {table.hasFrames ? frame.label : "0", lengthOfInterval(interval, median, table)});
        std::vector<Fix>& found = fixes->emplace_back();
        for (const Table::Entry& entry : std::exchange(frame.entries, {})) {
            if (entry.isLost()) continue;
            found.push_back(entry);
            trajectories.givesVelocities |= !std::isnan(entry.velocity[0] + entry.velocity[1]);
        }
        std::ranges::sort(found, {}, &Fix::animal);
    }
    const std::string name = nameOf(files);
    if (std::ranges::all_of(*fixes, &std::vector<Fix>::empty))
        throw InputError("{}: no {}row has a whole position", name, request.only.empty() ? "" : "chosen ");
    trajectories.fixesIn = [fixes](std::size_t frame) { return (*fixes)[frame]; };
    if (table.reading.empty()) return trajectories;
    std::string speeds;
    if (!trajectories.givesVelocities && median > 0)
        speeds = table.countsFrames ? "; speeds are per frame"
                                    : fmt::format("; speeds are per interval of {:.4g}", median);
    notify(fmt::format("{}: read {}: {} in {}{}", name, table.reading, counted(table.animals, "animal"),
                       counted(table.frames.size(), "frame"), speeds));
    return trajectories;
}

void requireFitForArray(const TableRequest& request) {
    if (!request.only.empty())
        throw InputError("an array has no column '{}'", printable(request.only[0].column));
    for (const auto& [role, column] : request.columns.byRole) {
        if (role != "z") throw InputError("an array has no column '{}'", printable(column));
    }
}

Trajectories readTrajectories(const std::vector<Path>& paths, const TableRequest& request,
                              const Notify& notify) {
    constexpr std::uint64_t kLargestMiB = 16384;
    std::vector<NamedText> tables;
    for (const Path& path : paths) {
        const std::string extension = extensionOf(path);
        if (extension == ".flock" || extension == ".toml") {
            throw InputError("{} is a flock to run, and holds no trajectories; export them from a run",
                             path.string());
        }
        std::string bytes = readFile(path, kLargestMiB);
        if (extension != ".npy" && extension != ".npz" && !bytes.starts_with("\x93NUMPY")) {
            tables.push_back(
                {path.string(), at(path.string(), [&] { return decodeText(std::move(bytes)); })});
            continue;
        }
        return at(path.string(), [&] {
            if (bytes.starts_with("PK")) throw InputError("{}", kAdviceForArchives);
            if (paths.size() > 1) throw InputError("an array holds a whole group, so measure it by itself");
            requireFitForArray(request);
            return decodeTrajectoryArray(std::move(bytes));
        });
    }
    return decodeTrajectoryTables(tables, request, notify);
}

}  // namespace murmur
