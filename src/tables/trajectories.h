#pragma once

#include <functional>

#include "base/files.h"
#include "tables/table.h"

namespace murmur {

/// The positions of animals over time, from murmur or a tracker.
struct Trajectories {
    struct Frame {
        std::string label;  ///< As written in the file, or else the frame's number from 0.
        /// The number of frames since the previous one. It is 0 for the first, and after a jump or a restart.
        double sinceLast = 1;
    };

    int dimensions = 2;
    std::size_t animals = 0;
    bool givesVelocities = false;
    /// This is false if the file does not say which animal in one frame is which in the next.
    bool followsAnimals = true;
    bool isExport = false;  ///< It has the form that murmur writes.
    std::vector<Frame> frames;
    /// Returns the animals that have a position in a frame, sorted by Fix::animal.
    std::function<std::vector<Fix>(std::size_t frame)> fixesIn;
};

/// Reads one CSV or NPY file, or several CSVs of one animal each, as TRex writes them. Throws InputError with
/// the file and line.
Trajectories readTrajectories(const std::vector<Path>& paths, const TableRequest& request,
                              const Notify& notify);

Trajectories decodeTrajectoryTables(const std::vector<NamedText>& files, const TableRequest& request,
                                    const Notify& notify);
Trajectories decodeTrajectoryArray(std::string npy);

/// Wraps an array of shape (frames, animals, 2 or 3), or 4 or 6 with velocities. NaN or infinity is a gap.
Trajectories trajectoriesOfArray(const std::array<std::size_t, 3>& shape,
                                 std::function<double(std::size_t, std::size_t, std::size_t)> numberAt);
/// Throws InputError if the request needs a table. For an array, the only choice is to keep or drop z.
void requireFitForArray(const TableRequest& request);

}  // namespace murmur
