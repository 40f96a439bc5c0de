#include <cmath>

#include "base/bytes.h"
#include "export/exporter.h"

namespace murmur {
namespace {

class PlyExporter final : public Exporter {
public:
    explicit PlyExporter(OutputPath path) : files_(std::move(path), 0) {}

    void add(Simulation& simulation) override {
        const World world(simulation.scene());
        const Flock& flock = simulation.flock();
        const std::vector<Rgb> colors = ownColorsOf(simulation);

        OutputFile& file = file_.emplace(files_.next());
        file.write(
            fmt::format("ply\nformat binary_little_endian 1.0\ncomment murmur step {}\nelement vertex {}\n",
                        simulation.stepCount(), flock.count()));
        for (const char* name : {"x", "y", "z", "vx", "vy", "vz"})
            file.write(fmt::format("property float {}\n", name));
        file.write(
            "property int id\nproperty uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n");
        ByteWriter row;
        for (std::uint32_t index = 0, count = flock.count(); index < count; ++index) {
            const BoidState boid = flock[index];
            row.bytes.clear();
            for (const double part : world.decode(boid.position)) row.put(static_cast<float>(part));
            for (const float part : boid.velocity) row.put(part);
            row.put(flock.ids[index]);
            for (const float level : colors[index])
                row.put(static_cast<std::uint8_t>(std::lround(255 * level)));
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
