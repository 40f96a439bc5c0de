#include <cmath>
#include <cstring>

#include "base/text.h"
#include "io/exporter.h"

namespace murmur {
namespace {

/// Lines are written out, and continued by new ones, whenever this many points are waiting.
constexpr std::size_t kMostPointsHeld = 1 << 19;

constexpr std::string_view kPen =
    R"(fill="none" stroke="black" stroke-width="0.2" stroke-linecap="round" stroke-linejoin="round")";

/// Holds a layer's lines on disk until the layers before it have been written.
class Spool {
public:
    void write(std::string_view text) {
        if (!file_) file_ = platform::createTemporary();
        if (!file_ || std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) fail();
    }

    void copyTo(OutputFile& output) {
        if (!file_) return;
        if (std::fseek(file_.get(), 0, SEEK_SET) != 0) fail();
        std::string piece(1 << 16, 0);
        while (const std::size_t size = std::fread(piece.data(), 1, piece.size(), file_.get()))
            output.write({piece.data(), size});
        if (std::ferror(file_.get()) != 0) fail();
    }

private:
    [[noreturn]] static void fail() {
        throw RunError("cannot keep the SVG's layers in a temporary file: {}", std::strerror(errno));
    }

    platform::File file_;
};

/// The number at the start of its label is how plotters' programs choose a layer.
std::string layerStart(std::size_t species, const Scene& scene) {
    std::string label = std::to_string(species + 1);
    const std::string& name = scene.keysOf(species).own[key::species_name];
    if (!name.empty()) label += ' ';
    for (const char letter : name)
        label += std::strchr("<>&\"", letter) != nullptr ? fmt::format("&#{};", int{letter})
                                                         : std::string(1, letter);
    return fmt::format("<g id=\"layer{}\" inkscape:groupmode=\"layer\" inkscape:label=\"{}\" {}>\n",
                       species + 1, label, kPen);
}

class SvgExporter final : public Exporter {
public:
    SvgExporter(const OutputPath& path, const Scene& scene, const PlotPlan& plan)
        : drawn_(scene),
          page_(plan, {drawn_.size[0], drawn_.size[1]}),
          tolerance_(plan.tolerance),
          file_(path) {
        file_.write(
            fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                        "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                        "xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" width=\"{0:.3f}mm\" "
                        "height=\"{1:.3f}mm\" "
                        "viewBox=\"0 0 {0:.3f} {1:.3f}\">\n{2}",
                        page_.sides[0], page_.sides[1], layerStart(0, scene)));
    }

    void add(Simulation& simulation) override {
        requireDimensions(simulation, 2);
        const World world(simulation.scene());
        while (laterLayers_.size() + 1 < simulation.scene().speciesCount()) {
            Spool& layer = laterLayers_.emplace_back();
            layer.write(layerStart(laterLayers_.size(), simulation.scene()));
        }
        const Flock& flock = simulation.flock();
        const bool restarted = std::exchange(run_, simulation.runVersion()) != simulation.runVersion();
        for (std::size_t id = restarted ? 0 : flock.count(); id < lines_.size(); ++id) finishLine(lines_[id]);
        lines_.resize(flock.count());
        const auto steps =
            static_cast<double>(simulation.stepCount() - std::exchange(step_, simulation.stepCount()));

        for (std::uint32_t id = 0; id < lines_.size(); ++id) {
            Line& line = lines_[id];
            const BoidState boid = flock[id];
            if (boid.species != line.species) finishLine(line);
            line.species = boid.species;
            const Point place = world.decode(boid.position);
            Dot dot{};
            bool onPage = true;
            bool wrapped = false;
            bool tooFar = false;
            for (int axis = 0; axis < 2; ++axis) {
                const double fromOrigin = place[axis] - drawn_.origin[axis];
                dot[axis] = static_cast<float>(page_.corner[axis] + fromOrigin * page_.scale);
                onPage = onPage && fromOrigin >= 0 && fromOrigin <= drawn_.size[axis];
                if (line.dots.empty() || !world.wraps()) continue;
                // Frames far apart can hide a crossing that the velocity gives away.
                const double moved = (dot[axis] - line.dots.back()[axis]) / page_.scale;
                wrapped =
                    wrapped || std::max(std::abs(moved), std::abs(moved - steps * boid.velocity[axis])) >
                                   world.size[axis] / 2;
                tooFar = tooFar || std::abs(steps * boid.velocity[axis]) > world.size[axis] / 4;
            }
            if (wrapped && tooFar) ++lostStrokes_;
            if (wrapped || !onPage) finishLine(line);
            if (onPage) line.dots.push_back(dot);
        }
        held_ += lines_.size();
        if (held_ >= std::max(kMostPointsHeld, 8 * lines_.size())) writeAndContinue();
    }

    void commit(const Closing& closing) override {
        for (Line& line : lines_) finishLine(line);
        for (Spool& layer : laterLayers_) {
            file_.write("</g>\n");
            layer.copyTo(file_);
        }
        file_.write("</g>\n</svg>\n");
        file_.commit(closing);
        if (lostStrokes_ > 0) {
            closing.notify(
                fmt::format("the SVG lacks {}: between its frames, boids cross too much of the wrapped world "
                            "to tell which way they went; export frames more often",
                            counted(lostStrokes_, "stroke")));
        } else if (!hasLines_) {
            closing.notify(
                "the SVG has no lines: a line needs a boid that is in the world for two frames in a row");
        }
    }

private:
    struct Line {
        std::vector<Dot> dots;
        std::uint32_t species = 0;
    };

    void finishLine(Line& line) {
        if (line.dots.size() >= 2) {
            hasLines_ = true;
            if (tolerance_) line.dots = simplified(line.dots, *tolerance_);
            std::string text = "<polyline points=\"";
            for (const Dot& dot : line.dots)
                fmt::format_to(std::back_inserter(text), "{:.3f},{:.3f} ", dot[0], dot[1]);
            text.back() = '"';
            text += "/>\n";
            if (line.species == 0) {
                file_.write(text);
            } else {
                laterLayers_[line.species - 1].write(text);
            }
        }
        line.dots.clear();
    }

    void writeAndContinue() {
        for (Line& line : lines_) {
            if (line.dots.empty()) continue;
            const Dot last = line.dots.back();
            finishLine(line);
            line.dots.push_back(last);
        }
        held_ = 0;
    }

    World drawn_;
    Page page_;
    std::optional<double> tolerance_;
    OutputFile file_;
    std::vector<Spool> laterLayers_;
    std::vector<Line> lines_;
    std::size_t held_ = 0;
    std::uint64_t lostStrokes_ = 0;
    bool hasLines_ = false;
    std::uint64_t run_ = 0;
    std::uint64_t step_ = 0;
};

}  // namespace

std::unique_ptr<Exporter> makeSvgExporter(const OutputPath& path, const Scene& scene, const PlotPlan& plot) {
    return std::make_unique<SvgExporter>(path, scene, plot);
}

}  // namespace murmur
