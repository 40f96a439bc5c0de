#pragma once

#include <functional>

#include "base/files.h"
#include "tables/table.h"

namespace murmur {

/// Animals through time, from murmur or a tracker.
struct Trajectories {
    struct Frame {
        std::string label;  ///< As the file has it, or else its number from 0.
        /// How many frames have passed since the last; 0 for the first, and after a jump or a restart.
        double sinceLast = 1;
    };

    int dimensions = 2;
    std::size_t animals = 0;
    bool givesVelocities = false;
    /// False if the file does not say which animal in one frame is which in the next.
    bool followsAnimals = true;
    bool isExport = false;  ///< It has the form that murmur writes.
    std::vector<Frame> frames;
    /// Those with a position in a frame, in order of animal.
    std::function<std::vector<Fix>(std::size_t frame)> fixesIn;
};

/// One CSV or NPY; or several CSVs of one animal each, as TRex writes. Throws InputError with the file and
/// line.
Trajectories readTrajectories(const std::vector<Path>& paths, const TableRequest& request,
                              const Notify& notify);

Trajectories decodeTrajectoryTables(const std::vector<NamedText>& files, const TableRequest& request,
                                    const Notify& notify);
Trajectories decodeTrajectoryArray(std::string npy);

/// Of the shape (frames, animals, 2 or 3), or with velocities, 4 or 6. A number that is not finite is a gap.
Trajectories trajectoriesOfArray(const std::array<std::size_t, 3>& shape,
                                 std::function<double(std::size_t, std::size_t, std::size_t)> numberAt);
/// Throws InputError if the request needs a table. Of an array's columns, only z can be dropped or kept.
void requireFitForArray(const TableRequest& request);

}  // namespace murmur
