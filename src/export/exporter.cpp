#include "export/exporter.h"

#include "base/text.h"

namespace murmur {

OutputPath claimExport(OutputGuard& guard, const Path& path, const Scene& scene, bool manyFrames) {
    const std::string extension = extensionOf(path);
    if (!isAmong(extension, ".csv .npy .ply .svg .usda")) {
        throw InputError("cannot export to {}: the name must end in .csv, .npy, .ply, .svg or .usda",
                         path.string());
    }
    if (extension == ".svg" && scene.dimensions() != 2)
        throw InputError("an .svg holds 2D trails, and this scene is 3D; use .ply, .npy or .csv");
    if (extension == ".ply") {
        if (manyFrames && !NumberedPath::parse(path))
            throw InputError("a .ply holds one frame; for a sequence, use a name such as frame%04d.ply");
        return guard.claimFrames(path);
    }
    const bool renewsExport = extension == ".csv" && isCsvExport(path, scene);
    return guard.claim(path, renewsExport ? OutputGuard::Inputs::MayReplace : OutputGuard::Inputs::Keep);
}

std::unique_ptr<Exporter> makeExporter(const OutputPath& path, const Scene& scene, const PlotPlan& plot) {
    const std::string extension = extensionOf(path.path());
    if (extension == ".csv") return makeCsvExporter(path, scene);
    if (extension == ".npy") return makeNpyExporter(path, scene);
    if (extension == ".svg") return makeSvgExporter(path, scene, plot);
    return makePlyExporter(path);
}

void requireDimensions(const Simulation& simulation, int dimensions) {
    if (simulation.scene().dimensions() == dimensions) return;
    throw RunError("the run changes from {}D to {}D, which one export cannot hold", dimensions,
                   simulation.scene().dimensions())
        .about(Cause::DimensionsChange);
}

}  // namespace murmur
