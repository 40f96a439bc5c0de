#include "app/panels/tools.h"

#include <cmath>

#include "app/editor/navigation.h"
#include "scene/directing.h"
#include "world/obstacle.h"

namespace murmur {
namespace {

constexpr double kSpawnsPerSecond = 40;
// These are fractions of the picture's height.
constexpr double kWallRadius = 0.008;
constexpr double kWallSegment = 0.03;
constexpr double kClickedObstacle = 0.05;

/// Returns the first and the last obstacle of the stroke that this one is in. The Wall tool paints a stroke
/// as walls that each start where the one before ends.
std::pair<std::uint32_t, std::uint32_t> strokeOf(const Scene& scene, std::uint32_t index) {
    const auto continues = [&](std::uint32_t later) {
        const Settings& a = scene.obstacles[later - 1];
        const Settings& b = scene.obstacles[later];
        const auto endOf = [&](const Settings& wall, double way) {
            return toGlm(wall[key::obstacle_center].orElse(scene.center())) +
                   way / 2 * toGlm(wall[key::obstacle_size].numbers);
        };
        return a[key::obstacle_shape] == "wall" && b[key::obstacle_shape] == "wall" &&
               glm::distance(endOf(a, 1), endOf(b, -1)) <= 1e-3 * a[key::obstacle_radius];
    };
    std::pair stroke(index, index);
    while (stroke.first > 0 && continues(stroke.first)) --stroke.first;
    while (stroke.second + 1 < scene.obstacles.size() && continues(stroke.second + 1)) ++stroke.second;
    return stroke;
}

}  // namespace

double Tools::unitsFor(double fraction) const {
    const Camera& camera = viewport_.camera();
    return std::min(fraction * camera.height / camera.pixelsPerUnitAt(camera.center), 1e7);
}

void Tools::update(bool pointerInWindow, std::span<const glm::dvec2> path) {
    const ImGuiIO& io = ImGui::GetIO();
    if (dimensions_ != editor_.scene().dimensions()) {
        dimensions_ = editor_.scene().dimensions();
        tool = dimensions_ == 3 ? Tool::Camera : Tool::Add;
    }
    if (species >= editor_.scene().species.size()) species = 0;
    // A wall or an eraser follows the whole stroke, however long the frame took.
    for (const glm::dvec2 point : path) {
        pixel_ = viewport_.fromWindow(glm::vec2(point) * io.DisplayFramebufferScale.x);
        if (held_ == Tool::Wall) paintWall(false);
        if (held_ == Tool::Erase) erase();
    }
    if (ImGui::IsMousePosValid())
        pixel_ = viewport_.fromWindow(glm::vec2(io.MousePos.x, io.MousePos.y) * io.DisplayFramebufferScale.x);
    const glm::dvec2 moved = pixel_ - lastPixel_.value_or(pixel_);
    lastPixel_ = pixel_;
    if (held_ && !io.MouseDown[0]) release();
    if (held_) hold(moved);
    if (!io.WantCaptureMouse) {
        if (ImGui::IsMouseClicked(0)) press();
        navigate(ImGui::IsMouseClicked(1) || ImGui::IsMouseClicked(2) ? glm::dvec2(0) : moved);
    }
    if (pointerInWindow && (tool == Tool::Attract || tool == Tool::Repel)) drawReach();
    feed(pointerInWindow && !io.WantCaptureMouse, moved != glm::dvec2(0));
}

void Tools::navigate(glm::dvec2 moved) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.MouseWheel != 0) {
        zoom(editor_, viewport_.camera(), pixel_, std::pow(kZoomPerNotch, io.MouseWheel));
        // A pinch also pans in the same frame, which must start from the zoomed camera.
        editor_.attempt([&] { viewport_.aim(editor_.session.blend()); });
    }
    const bool turns = io.MouseDown[1] || (held_ == Tool::Camera && !ImGui::IsMouseClicked(0));
    if (moved == glm::dvec2(0) || (!turns && !io.MouseDown[2])) return;
    if (turns && dimensions_ == 3 && !io.KeyShift) {
        orbit(editor_, viewport_.camera(), moved);
    } else {
        pan(editor_, viewport_.camera(), moved);
    }
}

void Tools::press() {
    held_ = tool;
    pressedAt_ = pixel_;
    wallEnd_ = viewport_.camera().pointAt(pixel_);
    owedBoids_ = 1;
    if (tool == Tool::Select) selection.pick(pixel_);
    grabbed_ = tool == Tool::Move ? obstacleUnderPointer() : std::nullopt;
    if (grabbed_)
        grabbedCenter_ = toGlm(Obstacle(editor_.scene().obstacles[*grabbed_], editor_.scene()).center());
    if (tool == Tool::Erase) erase();
    if (tool == Tool::Add || tool == Tool::Attract || tool == Tool::Repel) hold({1, 1});
}

void Tools::hold(glm::dvec2 moved) {
    const bool still = moved == glm::dvec2(0);
    if (held_ == Tool::Add) addBoids(ImGui::IsMouseClicked(0));
    if (held_ == Tool::Attract || held_ == Tool::Repel) influence(*held_);
    if (held_ == Tool::Rock || held_ == Tool::Box) outlineObstacle();
    if (grabbed_ && !still) {
        const Camera& camera = viewport_.camera();
        const glm::dvec3 shift =
            camera.pointAt(pixel_, grabbedCenter_) - camera.pointAt(pressedAt_, grabbedCenter_);
        editor_.submit(
            SetValues{{{fmt::format("obstacle.{}.center", *grabbed_), vectorOf(grabbedCenter_ + shift)}}});
    }
}

void Tools::release() {
    if (held_ == Tool::Attract || held_ == Tool::Repel) editor_.perform(setValue(key::pointer_weight, 0));
    if (held_ == Tool::Rock || held_ == Tool::Box) placeObstacle();
    if (held_ == Tool::Wall) paintWall(true);
    held_.reset();
    grabbed_.reset();
}

void Tools::feed(bool pointerInWindow, bool moved) {
    const Scene& scene = editor_.scene();
    const GuestLink* guest = editor_.session.guest();
    const auto mayMove = [&](key::VectorKey place) {
        return trackOf(scene, parameterOf(place).key) == nullptr && editor_.session.timeline() == nullptr &&
               (guest == nullptr || !guest->viewOnly());
    };
    const bool feeds = scene[key::view_food_at_pointer] && mayMove(key::food_position);
    const bool points =
        scene.program() != nullptr && scene.program()->readsPointer && mayMove(key::pointer_position);
    if (points && pointerInWindow && moved)
        editor_.perform(setValue(key::pointer_position, vectorOf(viewport_.camera().pointAt(pixel_))));
    if (feeds && pointerInWindow && moved) {
        interruptedLoop_ = interruptedLoop_ || scene[key::food_path] == "loop";
        editor_.perform(
            SetValues{{assignment(key::food_position, vectorOf(viewport_.camera().pointAt(pixel_))),
                       assignment(key::food_path, "still")}});
    } else if (!feeds || !pointerInWindow) {
        if (feeds && interruptedLoop_) editor_.perform(setValue(key::food_path, "loop"));
        interruptedLoop_ = false;
    }
}

void Tools::erase() {
    const std::optional<std::uint32_t> index = obstacleUnderPointer();
    if (!index) return;
    const auto [first, last] = strokeOf(editor_.scene(), *index);
    for (std::uint32_t part = last + 1; part-- > first;) editor_.submit(RemoveObstacle{part});
}

void Tools::addBoids(bool first) {
    // Scale the rate so that a drag is noticeable in a large flock but does not swamp a small one.
    const double perSecond = std::clamp(0.04 * editor_.simulation().recentCount(), 40.0, 20'000.0);
    const double whole = std::floor(owedBoids_);
    owedBoids_ += perSecond * std::min<double>(ImGui::GetIO().DeltaTime, 0.2);
    // Spawn in batches, so that a drag sends commands at the same rate whatever the frame rate.
    if (!first && whole < perSecond / kSpawnsPerSecond) return;
    owedBoids_ -= whole;
    const double radius = unitsFor(whole > 3 ? 0.02 : 0.003);
    editor_.submit(Spawn{toPoint(viewport_.camera().pointAt(pixel_)), radius,
                         static_cast<std::uint32_t>(whole), species});
}

void Tools::drawReach() {
    const float radius =
        pointOf({0, influenceOf(tool).radius * viewport_.camera().height}).y - pointOf({0, 0}).y;
    const ImU32 color =
        (tool == Tool::Attract ? ui::kAccent : ui::kWarning) & (held_ ? 0xC0FFFFFFU : 0x60FFFFFFU);
    ImGui::GetBackgroundDrawList()->AddCircle(pointOf(pixel_), radius, color, 96, ui::em(0.1F));
}

void Tools::influence(Tool which) {
    const Influence& chosen = influenceOf(which);
    const double weight = which == Tool::Attract ? chosen.strength : -chosen.strength;
    const Vector place = vectorOf(viewport_.camera().pointAt(pixel_));
    const Scene& scene = editor_.scene();
    if (scene[key::pointer_weight] == weight) {
        if (scene[key::pointer_position] != place) editor_.perform(setValue(key::pointer_position, place));
    } else {
        editor_.perform(
            SetValues{{assignment(key::pointer_weight, weight), assignment(key::pointer_position, place),
                       assignment(key::pointer_radius, unitsFor(chosen.radius))}});
    }
}

void Tools::paintWall(bool ends) {
    const Camera& camera = viewport_.camera();
    if (!ends && glm::distance(pixel_, pressedAt_) < kWallSegment * camera.height) return;
    const glm::dvec3 to = camera.pointAt(pixel_);
    // The camera may move during a stroke, which must stay joined.
    const glm::dvec3 from = std::exchange(wallEnd_, to);
    pressedAt_ = pixel_;
    editor_.attempt([&] {
        Settings keys;
        keys.set(key::obstacle_shape, "wall");
        keys.set(key::obstacle_center, vectorOf((from + to) / 2.0));
        keys.set(key::obstacle_size, vectorOf(to - from));
        keys.set(key::obstacle_radius, unitsFor(kWallRadius));
        editor_.history.submit(AddObstacle{keys});
    });
}

void Tools::outlineObstacle() const {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const ImVec2 from = pointOf(pressedAt_);
    const ImVec2 to = pointOf(pixel_);
    if (held_ == Tool::Box) return canvas.AddRect(from, to, ui::kAccent);
    canvas.AddCircle(from, std::hypot(to.x - from.x, to.y - from.y), ui::kAccent, 64, 2);
}

void Tools::placeObstacle() {
    const Camera& camera = viewport_.camera();
    const glm::dvec3 from = camera.pointAt(pressedAt_);
    const glm::dvec3 to = camera.pointAt(pixel_);
    const bool clicked = glm::distance(pixel_, pressedAt_) < 4;
    editor_.attempt([&] {
        Settings keys;
        keys.set(key::obstacle_center, vectorOf(held_ == Tool::Box ? (from + to) / 2.0 : from));
        keys.set(key::obstacle_radius, clicked ? unitsFor(kClickedObstacle) : glm::distance(from, to));
        if (held_ == Tool::Box) keys.set(key::obstacle_shape, "box");
        if (held_ == Tool::Box && !clicked) {
            glm::dvec3 sides = glm::abs(to - from);
            // The pointer cannot show depth, so in 3D a box is as deep as it is wide.
            if (dimensions_ == 3) sides.x = sides.z = std::hypot(sides.x, sides.z);
            keys.set(key::obstacle_size, vectorOf(sides));
        }
        editor_.history.submit(AddObstacle{keys});
    });
}

std::optional<std::uint32_t> Tools::obstacleUnderPointer() const {
    const Scene& scene = editor_.scene();
    for (auto index = static_cast<std::uint32_t>(scene.obstacles.size()); index-- > 0;) {
        const Obstacle obstacle(scene.obstacles[index], scene);
        if (obstacle.distanceTo(toPoint(viewport_.camera().pointAt(pixel_, toGlm(obstacle.center())))) <
            unitsFor(kWallRadius))
            return index;
    }
    return std::nullopt;
}

}  // namespace murmur
