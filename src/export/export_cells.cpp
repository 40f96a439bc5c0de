#include <cstring>

#include "base/bytes.h"
#include "base/text.h"
#include "dialect/rule_inputs.h"
#include "export/exporter.h"
#include "export/picture.h"

namespace murmur {
namespace {

/// Writes an array of records, so that NumPy gives each field by its name.
class CellArrayExporter final : public Exporter {
public:
    CellArrayExporter(const OutputPath& path, const Scene& scene) : file_(path), first_(scene) {
        file_.write(header());
    }

    void add(Simulation& simulation) override {
        const CellState& cells = simulation.flock().cells;
        if (cells.grid != first_.cellLayout() ||
            !std::ranges::equal(simulation.scene().cellFields(), first_.cellFields()))
            throw RunError(
                "the cells change their grid or their fields by step {}, which one array cannot hold",
                simulation.stepCount());
        ByteWriter frame;
        for (std::size_t cell = 0; cell < cells.grid.count(); ++cell) {
            for (int field = 0; field < cells.grid.fields; ++field) frame.put(cells.field(field)[cell]);
        }
        file_.write(frame.bytes);
        ++frames_;
    }

    void commit(const Closing& closing) override {
        file_.rewriteStart(header());
        file_.commit(closing);
    }

private:
    [[nodiscard]] std::string header() const {
        Names fields;
        for (const rule::NamedNumber& field : first_.cellFields())
            fields.push_back(fmt::format("('{}', '<f4')", field.name));
        Names shape = {std::to_string(frames_)};
        for (int axis = first_.dimensions() - 1; axis >= 0; --axis)
            shape.push_back(std::to_string(first_.cellLayout().counts[axis]));
        return npyHeader("[" + joined(fields) + "]", "(" + joined(shape) + ")");
    }

    OutputFile file_;
    Scene first_;
    std::uint64_t frames_ = 0;
};

/// Writes a pixel for each cell. In 3D, each layer of z is below the one before.
class CellPictureExporter final : public Exporter {
public:
    explicit CellPictureExporter(OutputPath path) : files_(std::move(path), 0) {}

    void add(Simulation& simulation) override {
        const StepInputs& inputs = simulation.inputs();
        if (!inputs.rule || !inputs.rule->hasCellColor)
            throw RunError("by step {}, the rule has no color(Cell) to make a picture with",
                           simulation.stepCount());
        std::vector<CellPaint> paints;
        paintCells(inputs, simulation.flock(), runOnCellsSingly, paints);
        const std::array<int, 3> counts = inputs.cells.counts;
        Picture& picture = last_.emplace(counts[0], counts[1] * counts[2], PixelFormat{true, 16});
        std::memcpy(picture.pixels.data(), paints.data(), picture.pixels.size());
        if (files_.path().isSequence()) writeLast({});
    }

    void commit(const Closing& closing) override {
        doAll(
            closing.notify, [&] { writeLast(closing); }, [&] { files_.commit(closing); });
    }

private:
    void writeLast(const Closing& closing) {
        if (const std::optional<Picture> picture = std::exchange(last_, std::nullopt))
            writePng(files_.next(), *picture, closing);
    }

    OutputSequence files_;
    std::optional<Picture> last_;
};

}  // namespace

OutputPath claimCellExport(OutputGuard& guard, const Path& path, const Scene& scene, bool manyFrames) {
    if (!scene.hasCells()) throw InputError("the scene has no cells to export; its rule needs a struct Cell");
    if (extensionOf(path) == ".npy") return guard.claim(path);
    if (extensionOf(path) != ".png")
        throw InputError("cannot export cells to {}: the name must end in .npy or .png", path.string());
    if (!scene.program()->hasCellColor)
        throw InputError(
            "a picture of the cells needs vec4 color(Cell cell) in the rule; .npy has their numbers");
    if (manyFrames && !NumberedPath::parse(path))
        throw InputError("a .png holds one frame; for a sequence, use a name such as cells%04d.png");
    return guard.claimFrames(path);
}

std::unique_ptr<Exporter> makeCellExporter(const OutputPath& path, const Scene& scene) {
    if (extensionOf(path.path()) == ".npy") return std::make_unique<CellArrayExporter>(path, scene);
    return std::make_unique<CellPictureExporter>(path);
}

}  // namespace murmur
