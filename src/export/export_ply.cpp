#include <cmath>

#include "base/bytes.h"
#include "dialect/user_rule_state.h"
#include "export/exporter.h"
#include "scene/palette.h"

namespace murmur {
namespace {

class PlyExporter final : public Exporter {
public:
    explicit PlyExporter(OutputPath path) : files_(std::move(path), 0) {}

    void add(Simulation& simulation) override {
        const Scene& scene = simulation.scene();
        const World world(scene);
        const Flock& flock = simulation.flock();
        std::array<Rgb, 256> palette{};
        for (std::size_t i = 0; i < palette.size(); ++i)
            palette[i] = paletteColor(scene, static_cast<float>(i) / 255);
        std::array<std::optional<Rgb>, kMostSpecies> own;
        for (std::size_t kind = 0; kind < scene.species.size(); ++kind)
            own[kind] = parseColor(scene.species[kind][key::species_color]);

        std::vector<std::uint32_t> painted;
        if (scene.isPaintedByRule()) paintByRule(simulation.inputs(), flock, painted);

        OutputFile& file = file_.emplace(files_.next());
        file.write(
            fmt::format("ply\nformat binary_little_endian 1.0\ncomment murmur step {}\nelement vertex {}\n",
                        simulation.stepCount(), flock.count()));
        for (const char* name : {"x", "y", "z", "vx", "vy", "vz"})
            file.write(fmt::format("property float {}\n", name));
        file.write(
            "property int id\nproperty uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n");
        ByteWriter row;
        for (std::uint32_t id = 0, count = flock.count(); id < count; ++id) {
            const BoidState boid = flock[id];
            row.bytes.clear();
            for (const double part : world.decode(boid.position)) row.put(static_cast<float>(part));
            for (const float part : boid.velocity) row.put(part);
            row.put(id);
            const Rgb color = own[boid.species].value_or(palette[std::lround(255 * fractionOfId(id))]);
            for (int channel = 0; channel < 3; ++channel) {
                row.put(static_cast<std::uint8_t>(painted.empty() ? std::lround(255 * color[channel])
                                                                  : painted[id] >> 8 * channel));
            }
            file.write(row.bytes);
        }
        if (files_.path().isSequence()) closeFile({});
    }

    void commit(const Closing& closing) override {
        doAll(
            closing.notify, [&] { closeFile(closing); }, [&] { files_.commit(closing); });
    }

private:
    void closeFile(const Closing& closing) {
        if (file_) file_->commit(closing);
        file_.reset();
    }

    OutputSequence files_;
    std::optional<OutputFile> file_;
};

}  // namespace

std::unique_ptr<Exporter> makePlyExporter(const OutputPath& path) {
    return std::make_unique<PlyExporter>(path);
}

}  // namespace murmur
