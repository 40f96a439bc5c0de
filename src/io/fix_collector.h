#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "io/table_rows.h"
#include "io/trajectories.h"

namespace murmur {

/// Sorts a table's rows into frames and animals, in whatever order they come.
class FixCollector {
public:
    /// An empty `name` stands for the animal's place among the frame's rows. A lost one has no `fix`.
    void add(const FrameLabel& label, const std::string& labelText, const std::string& name,
             std::optional<Fix> fix);

    [[nodiscard]] std::size_t animals() const { return animals_.size(); }
    /// It fills in all but `dimensions` and `givesVelocities`.
    Trajectories finish(const Notify& notify) &&;

private:
    struct Frame {
        std::string text;
        std::vector<Fix> fixes;
        std::size_t rows = 0;
    };
    /// A run that starts again gives its labels a second time, and each such pass comes after the last.
    using Place = std::pair<std::size_t, FrameLabel>;

    std::size_t frameOf(const FrameLabel& label, const std::string& text);
    std::uint32_t animalNamed(const std::string& name);
    [[nodiscard]] std::vector<std::pair<Place, std::size_t>> framesInOrder() const;
    [[nodiscard]] std::vector<std::uint32_t> ranksOfAnimals() const;

    std::map<Place, std::size_t> places_;
    std::vector<Frame> frames_;
    std::unordered_map<std::string, std::uint32_t> animals_;
    std::unordered_set<std::uint64_t> seen_;  ///< Each a frame above an animal.
    std::optional<std::size_t> lastFrame_;
    std::size_t pass_ = 0;
    std::size_t doubled_ = 0;
    bool hasNames_ = true;
};

}  // namespace murmur
