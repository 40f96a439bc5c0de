#include <cmath>
#include <fstream>

#include "base/bytes.h"
#include "export/exporter.h"

namespace murmur {
namespace {

constexpr std::size_t kHeaderBytes = 128;

class NpyExporter final : public Exporter {
public:
    NpyExporter(const OutputPath& path, const Scene& scene)
        : path_(path), file_(path), dimensions_(scene.dimensions()) {
        file_.write(header());
    }

    void add(Simulation& simulation) override {
        requireDimensions(simulation, dimensions_);
        const World world(simulation.scene());
        const Flock& flock = simulation.flock();
        if (stretches_.empty() || stretches_.back().boids != flock.count())
            stretches_.push_back({flock.count(), 0});
        ++stretches_.back().frames;
        ++frames_;
        widest_ = std::max(widest_, flock.count());

        ByteWriter row;
        for (std::uint32_t id = 0; id < stretches_.back().boids; ++id) {
            const BoidState boid = flock[id];
            row.bytes.clear();
            for (int axis = 0; axis < dimensions_; ++axis)
                row.put(static_cast<float>(world.decode(boid.position[axis], axis)));
            for (int axis = 0; axis < dimensions_; ++axis) row.put(boid.velocity[axis]);
            file_.write(row.bytes);
        }
    }

    void commit(const Closing& closing) override {
        if (stretches_.size() > 1) return commitPadded(closing);
        file_.rewriteStart(header());
        file_.commit(closing);
    }

private:
    /// Frames in a row with the same count.
    struct Stretch {
        std::uint32_t boids;
        std::uint64_t frames;
    };

    [[nodiscard]] std::string header() const {
        const std::string shape =
            fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}, {}), }}", frames_,
                        widest_, 2 * dimensions_);
        ByteWriter out{"\x93NUMPY\x01"};
        out.put(std::uint8_t{0});
        out.put(static_cast<std::uint16_t>(kHeaderBytes - 10));
        return out.bytes + fmt::format("{:<{}}\n", shape, kHeaderBytes - 11);
    }

    /// An array has one width, so when the count has changed, boids that a frame lacks are NaN.
    void commitPadded(const Closing& closing) {
        file_.flush();
        std::ifstream ragged(file_.part(), std::ios::binary);
        ragged.seekg(kHeaderBytes);
        OutputFile padded(path_);
        padded.write(header());
        ByteWriter absent;
        for (int i = 0; i < 2 * dimensions_; ++i) absent.put(NAN);
        for (const Stretch& stretch : stretches_) {
            std::string frame(stretch.boids * absent.bytes.size(), '\0');
            for (std::uint64_t i = 0; i < stretch.frames; ++i) {
                if (!ragged.read(frame.data(), std::ssize(frame)))
                    throw RunError("cannot write {}: its frames went missing", path_.path().string());
                padded.write(frame);
                for (std::uint32_t id = stretch.boids; id < widest_; ++id) padded.write(absent.bytes);
            }
        }
        padded.commit(closing);
    }

    OutputPath path_;
    OutputFile file_;
    int dimensions_;
    std::vector<Stretch> stretches_;
    std::uint64_t frames_ = 0;
    std::uint32_t widest_ = 0;
};

}  // namespace

std::unique_ptr<Exporter> makeNpyExporter(const OutputPath& path, const Scene& scene) {
    return std::make_unique<NpyExporter>(path, scene);
}

}  // namespace murmur
