#pragma once

#include <functional>

#include "base/files.h"
#include "base/messages.h"
#include "sim/animals.h"

namespace murmur {

/// One animal in one frame.
struct Fix {
    std::uint32_t animal = 0;
    Point position{};
    Point velocity{NAN, NAN, NAN};
};

/// Animals through time, from murmur or a tracker.
struct Trajectories {
    struct Frame {
        std::string label;        ///< As the file has it, or else its number from 0.
        bool followsLast = true;  ///< False after a jump in the labels.
    };

    int dimensions = 2;
    std::size_t animals = 0;
    bool givesVelocities = false;
    /// False if the file does not say which animal in one frame is which in the next.
    bool followsAnimals = true;
    std::vector<Frame> frames;
    /// Those with a position in a frame, in order of animal.
    std::function<std::vector<Fix>(std::size_t frame)> fixesIn;
};

/// A choice of rows, such as "kind=sheep". Values of one column add up, and columns narrow each other.
struct RowChoice {
    std::string column;
    std::string value;

    /// Throws InputError without an equals sign.
    static RowChoice of(std::string_view text);
};

/// One CSV or NPY; or several CSVs of one animal each, as TRex writes. Throws InputError with the file and
/// line.
Trajectories readTrajectories(const std::vector<Path>& paths, const std::vector<RowChoice>& only,
                              const Notify& notify);

struct NamedText {
    std::string name;
    std::string text;
};
Trajectories decodeTrajectoryTables(std::vector<NamedText> files, const std::vector<RowChoice>& only,
                                    const Notify& notify);
Trajectories decodeTrajectoryArray(std::string npy);

/// Of the shape (frames, animals, 2 or 3), or with velocities, 4 or 6. A number that is not finite is a gap.
Trajectories trajectoriesOfArray(const std::array<std::size_t, 3>& shape,
                                 std::function<double(std::size_t, std::size_t, std::size_t)> numberAt);

/// Farther from zero, squares and their sums could overflow.
constexpr double kLargestMeasured = 1e100;

}  // namespace murmur
