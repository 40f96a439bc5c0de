#include <cmath>

#include "base/text.h"
#include "io/exporter.h"

namespace murmur {
namespace {

/// The drawing's longer side, in millimetres: it fits A4 and US Letter one way or the other.
constexpr double kLongerSide = 260;
/// Lines are written out, and continued by new ones, whenever this many points are waiting.
constexpr std::size_t kMostPointsHeld = 1 << 19;

class SvgExporter final : public Exporter {
public:
    SvgExporter(const OutputPath& path, const Scene& scene)
        : file_(path), page_(scene), scale_(kLongerSide / std::max(page_.size[0], page_.size[1])) {
        file_.write(
            fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.3f}mm\" height=\"{1:.3f}mm\" "
                        "viewBox=\"0 0 {0:.3f} {1:.3f}\">\n"
                        "<g fill=\"none\" stroke=\"black\" stroke-width=\"0.2\" stroke-linecap=\"round\" "
                        "stroke-linejoin=\"round\">\n",
                        page_.size[0] * scale_, page_.size[1] * scale_));
    }

    void add(Simulation& simulation) override {
        requireDimensions(simulation, 2);
        const World world(simulation.scene());
        const Flock& flock = simulation.flock();
        const bool restarted = std::exchange(run_, simulation.runVersion()) != simulation.runVersion();
        for (std::size_t id = restarted ? 0 : flock.count(); id < lines_.size(); ++id) finishLine(lines_[id]);
        lines_.resize(flock.count());
        const auto steps =
            static_cast<double>(simulation.stepCount() - std::exchange(step_, simulation.stepCount()));

        for (std::uint32_t id = 0; id < lines_.size(); ++id) {
            Line& line = lines_[id];
            const BoidState boid = flock[id];
            const Point place = world.decode(boid.position);
            Dot dot{};
            bool onPage = true;
            bool wrapped = false;
            bool tooFar = false;
            for (int axis = 0; axis < 2; ++axis) {
                const double fromOrigin = place[axis] - page_.origin[axis];
                dot[axis] = static_cast<float>(fromOrigin * scale_);
                onPage = onPage && fromOrigin >= 0 && fromOrigin <= page_.size[axis];
                if (line.empty() || !world.wraps()) continue;
                // Frames far apart can hide a crossing that the velocity gives away.
                const double moved = (dot[axis] - line.back()[axis]) / scale_;
                wrapped =
                    wrapped || std::max(std::abs(moved), std::abs(moved - steps * boid.velocity[axis])) >
                                   world.size[axis] / 2;
                tooFar = tooFar || std::abs(steps * boid.velocity[axis]) > world.size[axis] / 4;
            }
            if (wrapped && tooFar) ++lostStrokes_;
            if (wrapped || !onPage) finishLine(line);
            if (onPage) line.push_back(dot);
        }
        held_ += lines_.size();
        if (held_ >= std::max(kMostPointsHeld, 8 * lines_.size())) writeAndContinue();
    }

    void commit(const Closing& closing) override {
        for (Line& line : lines_) finishLine(line);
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
    using Dot = std::array<float, 2>;
    using Line = std::vector<Dot>;

    void finishLine(Line& line) {
        if (line.size() >= 2) {
            hasLines_ = true;
            std::string text = "<polyline points=\"";
            for (const Dot& dot : line)
                fmt::format_to(std::back_inserter(text), "{:.3f},{:.3f} ", dot[0], dot[1]);
            text.back() = '"';
            file_.write(text + "/>\n");
        }
        line.clear();
    }

    void writeAndContinue() {
        for (Line& line : lines_) {
            if (line.empty()) continue;
            const Dot last = line.back();
            finishLine(line);
            line.push_back(last);
        }
        held_ = 0;
    }

    OutputFile file_;
    World page_;
    double scale_;
    std::vector<Line> lines_;
    std::size_t held_ = 0;
    std::uint64_t lostStrokes_ = 0;
    bool hasLines_ = false;
    std::uint64_t run_ = 0;
    std::uint64_t step_ = 0;
};

}  // namespace

std::unique_ptr<Exporter> makeSvgExporter(const OutputPath& path, const Scene& scene) {
    return std::make_unique<SvgExporter>(path, scene);
}

}  // namespace murmur
