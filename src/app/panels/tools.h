#pragma once

#include "app/panels/selection.h"
#include "app/window/widgets.h"

namespace murmur {

enum class Tool { Add, Attract, Repel, Select, Camera, Rock, Box, Wall, Move, Erase };

struct ToolLabel {
    const char* name;
    const char* help;
};

/// This is indexed by Tool. The number keys select the tools in the same order.
constexpr std::array<ToolLabel, 10> kToolLabels = {
    {{"Add", "Drag to add boids."},
     {"Attract", "Hold to draw boids toward the pointer."},
     {"Repel", "Hold to scare boids away."},
     {"Select", "Click a boid to see why it turns."},
     {"Camera", "Drag to pan, or in 3D to orbit. The right button always does this."},
     {"Rock", "Click, or drag out from its middle, to place a round obstacle."},
     {"Box", "Drag from corner to corner to place a box."},
     {"Wall", "Drag to paint a wall."},
     {"Move", "Drag an obstacle."},
     {"Erase", "Drag over obstacles to remove them. A painted wall goes whole."}}};

/// Handles the mouse over the flock, according to the selected tool.
class Tools {
public:
    struct Influence {
        double radius = 0.28;  ///< A fraction of the picture's height.
        double strength = 0.3;
    };

    Tools(Editor& editor, Viewport& viewport)
        : selection(editor, viewport), editor_(editor), viewport_(viewport) {}

    /// Call this once in each Dear ImGui frame. `path` holds the pointer's positions since the last frame, in
    /// Dear ImGui's coordinates.
    void update(bool pointerInWindow, std::span<const glm::dvec2> path);
    /// `which` must be Attract or Repel.
    Influence& influenceOf(Tool which) { return which == Tool::Attract ? attraction_ : repulsion_; }

    Tool tool = Tool::Add;
    std::uint32_t species = 0;  ///< The species that the Add tool spawns.
    Selection selection;

private:
    void navigate(glm::dvec2 moved);
    void press();
    void hold(glm::dvec2 moved);
    void release();
    void feed(bool pointerInWindow, bool moved);

    void addBoids(bool first);
    void erase();
    void influence(Tool which);
    void drawReach();
    [[nodiscard]] ImVec2 pointOf(glm::dvec2 pixel) const { return ui::pointOf(viewport_.toWindow(pixel)); }
    void paintWall(bool ends);
    void placeObstacle();
    void outlineObstacle() const;
    [[nodiscard]] std::optional<std::uint32_t> obstacleUnderPointer() const;
    /// Converts a fraction of the picture's height to world units.
    [[nodiscard]] double unitsFor(double fraction) const;
    [[nodiscard]] Vector vectorOf(const glm::dvec3& point) const {
        return Vector::of(toPoint(point), editor_.scene().dimensions());
    }

    Editor& editor_;
    Viewport& viewport_;
    Influence attraction_;
    Influence repulsion_;
    int dimensions_ = 2;
    glm::dvec2 pixel_{};  ///< In picture pixels, as are lastPixel_ and pressedAt_.
    std::optional<glm::dvec2> lastPixel_;
    std::optional<Tool> held_;
    glm::dvec2 pressedAt_{};
    glm::dvec3 wallEnd_{};
    double owedBoids_ = 0;
    std::optional<std::uint32_t> grabbed_;
    glm::dvec3 grabbedCenter_{};
    bool interruptedLoop_ = false;
};

}  // namespace murmur
