#include <cmath>
#include <fstream>
#include <unordered_map>

#include "base/bytes.h"
#include "export/exporter.h"

namespace murmur {
namespace {

constexpr std::uint32_t kAbsent = ~0U;

/// Each boid has one column for the whole run, in the order in which they first appear.
class NpyExporter final : public Exporter {
public:
    NpyExporter(const OutputPath& path, const Scene& scene)
        : path_(path), file_(path), dimensions_(scene.dimensions()) {
        for (int i = 0; i < 2 * dimensions_; ++i) absent_.put(NAN);
        file_.write(header());
    }

    void add(Simulation& simulation) override {
        requireDimensions(simulation, dimensions_);
        const World world(simulation.scene());
        const Flock& flock = simulation.flock();
        if (flock.ids != ids_ || flock.count() != count_) assignColumns(flock);
        const auto width = static_cast<std::uint32_t>(indexInColumn_.size());
        if (segments_.empty() || segments_.back().boids != width) segments_.push_back({width, 0});
        ++segments_.back().frames;
        ++frames_;

        ByteWriter row;
        for (const std::uint32_t index : indexInColumn_) {
            if (index == kAbsent) {
                file_.write(absent_.bytes);
                continue;
            }
            const BoidState boid = flock[index];
            row.bytes.clear();
            for (int axis = 0; axis < dimensions_; ++axis)
                row.put(static_cast<float>(world.decode(boid.position[axis], axis)));
            for (int axis = 0; axis < dimensions_; ++axis) row.put(boid.velocity[axis]);
            file_.write(row.bytes);
        }
    }

    void commit(const Closing& closing) override {
        if (segments_.size() > 1) return commitPadded(closing);
        file_.rewriteStart(header());
        file_.commit(closing);
    }

private:
    /// A run of consecutive frames with the same number of columns.
    struct Segment {
        std::uint32_t boids;
        std::uint64_t frames;
    };

    void assignColumns(const Flock& flock) {
        std::ranges::fill(indexInColumn_, kAbsent);
        for (std::uint32_t index = 0; index < flock.count(); ++index) {
            const std::uint32_t id = flock.ids[index];
            if (id == plainColumns_ && columnOfId_.empty()) ++plainColumns_;
            const std::size_t column =
                id < plainColumns_ ? id : columnOfId_.try_emplace(id, indexInColumn_.size()).first->second;
            if (column == indexInColumn_.size()) indexInColumn_.emplace_back();
            indexInColumn_[column] = index;
        }
        ids_ = flock.ids;
        count_ = flock.count();
    }

    [[nodiscard]] std::string header() const {
        return npyHeader("'<f4'",
                         fmt::format("({}, {}, {})", frames_, indexInColumn_.size(), 2 * dimensions_));
    }

    /// Rewrites the file at its final width, with NaN in the earlier frames for boids that came later.
    void commitPadded(const Closing& closing) {
        file_.flush();
        std::ifstream ragged(file_.part(), std::ios::binary);
        ragged.seekg(std::ssize(header()));
        OutputFile padded(path_);
        padded.write(header());
        for (const Segment& segment : segments_) {
            std::string frame(segment.boids * absent_.bytes.size(), '\0');
            for (std::uint64_t i = 0; i < segment.frames; ++i) {
                if (!ragged.read(frame.data(), std::ssize(frame)))
                    throw RunError("cannot write {}: its frames went missing", path_.path().string());
                padded.write(frame);
                for (std::size_t column = segment.boids; column < indexInColumn_.size(); ++column)
                    padded.write(absent_.bytes);
            }
        }
        padded.commit(closing);
    }

    OutputPath path_;
    OutputFile file_;
    int dimensions_;
    std::vector<Segment> segments_;
    std::uint64_t frames_ = 0;
    ByteWriter absent_;

    /// Each id below this is its own column, which spares a large flock the map.
    std::uint32_t plainColumns_ = 0;
    std::unordered_map<std::uint32_t, std::size_t> columnOfId_;
    // These three describe the last frame that was written.
    std::vector<std::uint32_t> indexInColumn_;
    BoidIds ids_;
    std::uint32_t count_ = 0;
};

}  // namespace

std::string npyHeader(std::string_view type, std::string_view shape) {
    constexpr std::size_t kPreamble = 10;
    constexpr std::size_t kRoomBesideType = 120;
    constexpr std::size_t kAlignment = 64;
    const std::size_t bytes = (type.size() + kRoomBesideType + kAlignment - 1) / kAlignment * kAlignment;
    ByteWriter out{"\x93NUMPY\x01"};
    out.put(std::uint8_t{0});
    out.put(static_cast<std::uint16_t>(bytes - kPreamble));
    const std::string fields =
        fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': {}, }}", type, shape);
    return out.bytes + fmt::format("{:<{}}\n", fields, bytes - kPreamble - 1);
}

std::unique_ptr<Exporter> makeNpyExporter(const OutputPath& path, const Scene& scene) {
    return std::make_unique<NpyExporter>(path, scene);
}

}  // namespace murmur
