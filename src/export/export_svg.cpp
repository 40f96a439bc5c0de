#include <cmath>
#include <cstring>
#include <deque>

#include "base/bytes.h"
#include "base/text.h"
#include "export/exporter.h"

namespace murmur {
namespace {

/// Lines are written out, and continued by new ones, whenever this many points are waiting.
constexpr std::size_t kMaxPointsHeld = 1 << 19;

constexpr std::string_view kPen =
    R"(fill="none" stroke="black" stroke-width="0.2" stroke-linecap="round" stroke-linejoin="round")";

/// Holds a layer's lines on disk, in world units, until the run has shown how large a page they need.
class SvgLayer {
public:
    SvgLayer(const OutputPath& path, std::string start) : start_(std::move(start)), lines_(path) {}

    [[nodiscard]] const std::string& start() const { return start_; }

    void write(const std::vector<Sides>& line) {
        ByteWriter size;
        size.put(line.size());
        lines_.write(size.bytes);
        lines_.write({reinterpret_cast<const char*>(line.data()), line.size() * sizeof(Sides)});
    }

    template <class Visit>
    void forEachLine(const Visit& visit) {
        for (std::string size; !(size = lines_.read(sizeof(std::size_t))).empty();) {
            std::vector<Sides> line(ByteReader(size).get<std::size_t>());
            const std::string bytes = lines_.read(line.size() * sizeof(Sides));
            std::memcpy(line.data(), bytes.data(), bytes.size());
            visit(line);
        }
    }

private:
    std::string start_;
    Spool lines_;
};

/// Returns a layer's opening tag. Plotter software selects a layer by the number that starts its label.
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
        : plan_(plan), path_(path), file_(path) {
        cover(scene);
        // Margins that leave no room are refused before the run.
        std::ignore = page();
    }

    void add(Simulation& simulation) override {
        requireDimensions(simulation, 2);
        const World world(simulation.scene());
        cover(simulation.scene());
        const Flock& flock = simulation.flock();
        if (std::exchange(run_, simulation.runVersion()) != simulation.runVersion()) {
            for (Line& line : lines_) finishLine(line);
        }
        followIds(flock);
        const auto steps =
            static_cast<double>(simulation.stepCount() - std::exchange(step_, simulation.stepCount()));
        // A rule may put a boid farther away than any could have flown.
        const rule::Program* rule = simulation.scene().program();
        const double longestFlight = rule != nullptr && rule->setsPosition
                                         ? 2 * steps * flock.fastest() + LONGEST_HOP * world.size[0]
                                         : HUGE_VAL;

        for (std::uint32_t index = 0; index < lines_.size(); ++index) {
            Line& line = lines_[index];
            const BoidState boid = flock[index];
            if (boid.species != line.species) finishLine(line);
            line.species = boid.species;
            const Point place = world.decode(boid.position);
            bool wrapped = false;
            bool tooFar = false;
            for (int axis = 0; axis < 2 && world.wraps() && !line.places.empty(); ++axis) {
                // Frames far apart can hide a crossing that the velocity gives away.
                const double moved = place[axis] - line.places.back()[axis];
                wrapped =
                    wrapped || std::max(std::abs(moved), std::abs(moved - steps * boid.velocity[axis])) >
                                   world.size[axis] / 2;
                tooFar = tooFar || std::abs(steps * boid.velocity[axis]) > world.size[axis] / 4;
            }
            if (wrapped && tooFar) ++lostStrokes_;
            // When the world changes, boids left outside are moved in. That jump must not be drawn.
            const auto isOutside = [&](int axis) {
                const double share = (line.places.back()[axis] - world.origin[axis]) / world.size[axis];
                return std::abs(share - 0.5) > 0.5 + world.margin() + 1e-6;
            };
            const auto wasMoved = [&](int axis) {
                return isOutside(axis) || std::abs(place[axis] - line.places.back()[axis]) > longestFlight;
            };
            if (wrapped || (!line.places.empty() && (wasMoved(0) || wasMoved(1)))) finishLine(line);
            cover(place);
            line.places.push_back({place[0], place[1]});
        }
        held_ += lines_.size();
        if (held_ >= std::max(kMaxPointsHeld, 8 * lines_.size())) writeAndContinue();
    }

    void commit(const Closing& closing) override {
        for (Line& line : lines_) finishLine(line);
        const Page paper = page();
        file_.write(
            fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                        "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                        "xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" width=\"{0:.3f}mm\" "
                        "height=\"{1:.3f}mm\" "
                        "viewBox=\"0 0 {0:.3f} {1:.3f}\">\n",
                        paper.sides[0], paper.sides[1]));
        for (SvgLayer& layer : layers_) {
            file_.write(layer.start());
            layer.forEachLine([&](const std::vector<Sides>& line) { file_.write(polylineOf(line, paper)); });
            file_.write("</g>\n");
        }
        file_.write("</svg>\n");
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
        std::vector<Sides> places;
        std::uint32_t species = 0;
        std::uint32_t id = 0;
    };

    /// Moves each line to its boid's current index, and finishes the lines of boids that are gone.
    void followIds(const Flock& flock) {
        std::map<std::uint32_t, Line> displaced;
        for (std::uint32_t index = 0; index < lines_.size(); ++index) {
            const std::uint32_t id = lines_[index].id;
            if (index >= flock.count() || flock.ids[index] != id)
                displaced[id] = std::exchange(lines_[index], {});
        }
        lines_.resize(flock.count());
        for (std::uint32_t index = 0; index < lines_.size(); ++index) {
            if (auto found = displaced.extract(flock.ids[index])) lines_[index] = std::move(found.mapped());
            lines_[index].id = flock.ids[index];
        }
        for (auto& [id, line] : displaced) finishLine(line);
    }

    /// Grows the drawing's bounds, which cover every world of the run and every position of every boid.
    void cover(const Point& place) {
        for (int axis = 0; axis < 2; ++axis) {
            low_[axis] = std::min(low_[axis], place[axis]);
            high_[axis] = std::max(high_[axis], place[axis]);
        }
    }

    void cover(const Scene& scene) {
        cover(scene.origin());
        cover(Point{scene.origin()[0] + scene.size()[0], scene.origin()[1] + scene.size()[1]});
        while (layers_.size() < scene.speciesCount())
            layers_.emplace_back(path_, layerStart(layers_.size(), scene));
    }

    [[nodiscard]] Page page() const { return {plan_, {high_[0] - low_[0], high_[1] - low_[1]}}; }

    [[nodiscard]] std::string polylineOf(const std::vector<Sides>& line, const Page& paper) const {
        std::vector<Dot> dots;
        for (const Sides& place : line) {
            Dot& dot = dots.emplace_back();
            for (int axis = 0; axis < 2; ++axis)
                dot[axis] = static_cast<float>(paper.corner[axis] + (place[axis] - low_[axis]) * paper.scale);
        }
        if (plan_.tolerance) dots = simplified(dots, *plan_.tolerance);
        std::string text = "<polyline points=\"";
        for (const Dot& dot : dots)
            fmt::format_to(std::back_inserter(text), "{:.3f},{:.3f} ", dot[0], dot[1]);
        text.back() = '"';
        return text + "/>\n";
    }

    void finishLine(Line& line) {
        if (line.places.size() >= 2) {
            hasLines_ = true;
            layers_[line.species].write(line.places);
        }
        line.places.clear();
    }

    void writeAndContinue() {
        for (Line& line : lines_) {
            if (line.places.empty()) continue;
            const Sides last = line.places.back();
            finishLine(line);
            line.places.push_back(last);
        }
        held_ = 0;
    }

    PlotPlan plan_;
    Sides low_{HUGE_VAL, HUGE_VAL};
    Sides high_{-HUGE_VAL, -HUGE_VAL};
    OutputPath path_;
    OutputFile file_;
    std::deque<SvgLayer> layers_;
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
