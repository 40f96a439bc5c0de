#pragma once

#include "base/output_file.h"
#include "export/plot_plan.h"
#include "scene/scene.h"
#include "sim/simulation.h"

namespace murmur {

/// Writes frames of a run as they come, so memory does not grow with its length.
class Exporter : NonCopyable {
public:
    virtual ~Exporter() = default;

    virtual void add(Simulation& simulation) = 0;
    /// Finishes the file. Until then, any older file of that name is untouched.
    virtual void commit(const Closing& closing) = 0;
};

/// Claims the path for an export. Throws InputError if its extension's format cannot hold what is asked.
OutputPath claimExport(OutputGuard& guard, const Path& path, const Scene& scene, bool manyFrames);
std::unique_ptr<Exporter> makeExporter(const OutputPath& path, const Scene& scene, const PlotPlan& plot = {});

std::unique_ptr<Exporter> makeCsvExporter(const OutputPath& path, const Scene& scene);
std::unique_ptr<Exporter> makeNpyExporter(const OutputPath& path, const Scene& scene);
std::unique_ptr<Exporter> makePlyExporter(const OutputPath& path);
std::unique_ptr<Exporter> makeSvgExporter(const OutputPath& path, const Scene& scene, const PlotPlan& plot);
/// These two export the cells: their numbers as .npy, or their colours as .png.
OutputPath claimCellExport(OutputGuard& guard, const Path& path, const Scene& scene, bool manyFrames);
std::unique_ptr<Exporter> makeCellExporter(const OutputPath& path, const Scene& scene);
/// Returns the start of an .npy file. `type` and `shape` are in Python's syntax. The length does not depend
/// on the shape, so the header can be written again once that is known.
std::string npyHeader(std::string_view type, std::string_view shape);

/// Makes an exporter that writes one CSV row of statistics for each frame.
std::unique_ptr<Exporter> makeStatisticsExporter(const OutputPath& path, const Scene& scene,
                                                 std::optional<Scope> structure);

/// Returns whether the file's header is exactly that of a CSV export.
bool isCsvExport(const Path& path, const Scene& scene);

/// Throws RunError if a recording has moved between 2D and 3D, which one file cannot follow.
void requireDimensions(const Simulation& simulation, int dimensions);

/// Returns each boid's base colour, by index. It comes from the picture, the rule, the species, or the
/// palette by id.
std::vector<Rgb> ownColorsOf(Simulation& simulation);

/// Returns each boid's colour as shaders/draw/look.glsl computes it, before lighting. It follows view.color,
/// and gives the members of a species different shades.
std::vector<Rgb> drawnColorsOf(Simulation& simulation);

}  // namespace murmur
