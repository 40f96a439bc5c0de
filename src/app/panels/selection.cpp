#include "app/panels/selection.h"

#include <fmt/ranges.h>

#include "app/editor/navigation.h"
#include "app/window/widgets.h"

namespace murmur {
namespace {

constexpr std::array<ImU32, 6> kForceColors = {IM_COL32(255, 107, 107, 255), IM_COL32(84, 190, 255, 255),
                                               IM_COL32(126, 232, 120, 255), IM_COL32(255, 209, 102, 255),
                                               IM_COL32(205, 160, 255, 255), IM_COL32(255, 150, 215, 255)};
constexpr std::size_t kMaxNeighborLines = 400;
// These are in lines of text.
constexpr float kCardWidth = 17;
constexpr float kCardTop = 4.4F;
/// This much room is kept around the boid for its arrows.
constexpr float kClearance = 6;

float leftOfCard(bool isAtLeft) {
    const float fromMiddle = ui::widthBesidePanel() / 2;
    return ui::middleBesidePanel() + (isAtLeft ? -fromMiddle : fromMiddle - ui::em(kCardWidth));
}

ImU32 colorOfForce(std::size_t index) {
    return kForceColors[index % kForceColors.size()];
}

std::optional<ImVec2> onScreen(const Viewport& viewport, const glm::dvec3& point) {
    const std::optional<glm::dvec2> pixel = viewport.camera().pixelOf(point);
    if (!pixel) return std::nullopt;
    return ui::pointOf(viewport.toWindow(*pixel));
}

void drawArrow(ImVec2 from, ImVec2 to, ImU32 color) {
    const glm::vec2 way(to.x - from.x, to.y - from.y);
    if (glm::length(way) < 2) return;
    const glm::vec2 head = glm::normalize(way) * ui::em(0.3F);
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddLine(from, to, color, ui::em(0.14F));
    canvas.AddTriangleFilled({to.x + 2 * head.x, to.y + 2 * head.y}, {to.x - head.y, to.y + head.x},
                             {to.x + head.y, to.y - head.x}, color);
}

}  // namespace

void Selection::pick(glm::dvec2 pixel) {
    editor_.attempt([&] { inspector_.select(viewport_.pick(pixel, editor_.session.blend())); });
}

void Selection::avoid(ImVec2 boid) {
    const auto gapTo = [&](bool isAtLeft) {
        return std::abs(boid.x - leftOfCard(isAtLeft) - ui::em(kCardWidth / 2)) - ui::em(kCardWidth / 2);
    };
    const bool isNear =
        gapTo(isCardAtLeft_) < ui::em(kClearance) && boid.y < ui::em(kCardTop + kClearance) + cardHeight_;
    if (isNear && gapTo(!isCardAtLeft_) > gapTo(isCardAtLeft_)) isCardAtLeft_ = !isCardAtLeft_;
}

void Selection::drawMarks(const Inspection& inspection) {
    const Camera& camera = viewport_.camera();
    const Probe& probe = inspection.probe;
    const World world(editor_.scene());
    const glm::dvec3 place = inspector_.place(editor_.session.blend());
    const std::optional<ImVec2> middle = onScreen(viewport_, place);
    if (!middle) return;
    avoid(*middle);
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const double pointsPerUnit =
        viewport_.scale() * camera.pixelsPerUnitAt(place) / ImGui::GetIO().DisplayFramebufferScale.x;
    const auto radius = [&](double units) {
        return static_cast<float>(std::min(units * pointsPerUnit, 1e5));
    };
    // A dark disc makes the markers visible against a bright flock.
    const float shaded = std::max(radius(std::max(inspection.sight, inspection.separationRadius)), ui::em(6));
    canvas.AddCircleFilled(*middle, shaded, IM_COL32(0, 0, 0, camera.dimensions == 2 ? 140 : 50), 96);
    canvas.AddCircle(*middle, radius(inspection.sight), IM_COL32(200, 215, 230, 200), 96, 1.5F);
    canvas.AddCircle(*middle, radius(inspection.separationRadius), ui::kWarning, 96, 1.5F);
    for (const NumberedBoid& other :
         std::span(probe.nearby).first(std::min(probe.nearby.size(), kMaxNeighborLines))) {
        const std::optional<ImVec2> end = onScreen(
            viewport_, place + toGlm(world.offset(probe.subject.boid.position, other.boid.position)));
        if (end) canvas.AddLine(*middle, *end, IM_COL32(200, 215, 230, 110));
    }
    double strongest = 1e-30;
    for (const Force& force : inspection.forces)
        strongest = std::max(strongest, glm::length(toGlm(force.vector)));
    for (std::size_t rule = 0; rule < inspection.forces.size(); ++rule) {
        const glm::dvec3 arrow =
            toGlm(inspection.forces[rule].vector) * (ui::em(5) / (strongest * pointsPerUnit));
        if (const std::optional<ImVec2> end = onScreen(viewport_, place + arrow))
            drawArrow(*middle, *end, colorOfForce(rule));
    }
    canvas.AddCircle(*middle, ui::em(0.45F), ui::kAccent, 24, 2);
}

void Selection::showCard(const Inspection& inspection) {
    const Scene& scene = editor_.scene();
    const auto& [index, id, boid] = inspection.probe.subject;
    const Point place = World(scene).decode(boid.position);
    ui::beginFloating("selection", {leftOfCard(isCardAtLeft_), ui::em(kCardTop)}, {0, 0},
                      {ui::em(kCardWidth), 0});
    const bool named = boid.species < scene.species.size();
    ui::note(ui::Label("Boid {}  {}", id, named ? scene.speciesName(boid.species) : ""), ui::kAccent);
    ImGui::TextUnformatted(
        ui::Label("Position  {:.5g}", fmt::join(std::span(place).first(scene.dimensions()), ", ")));
    ImGui::TextUnformatted(
        ui::Label("Velocity  {:.3f}", fmt::join(std::span(boid.velocity).first(scene.dimensions()), ", ")));
    ImGui::TextUnformatted(ui::Label("Sees {}{} within {:.3g}", inspection.probe.isWhole ? "" : "over ",
                                     inspection.probe.nearby.size(),
                                     std::max(inspection.sight, inspection.separationRadius)));
    if (!inspection.probe.isWhole) ui::note("The arrows are from those alone.");
    if (boid.rest > 0) ImGui::TextUnformatted(ui::Label("Perched for {} more steps", boid.rest));
    ImGui::Separator();
    for (std::size_t rule = 0; rule < inspection.forces.size(); ++rule) {
        ui::note(ui::Label::of(inspection.forces[rule].name), colorOfForce(rule));
        ImGui::SameLine(ui::em(8));
        ImGui::TextUnformatted(ui::Label("{:.3g}", glm::length(toGlm(inspection.forces[rule].vector))));
    }
    for (const auto& [name, value] : inspection.readings) {
        ImGui::TextDisabled("%s", name.c_str());
        ImGui::SameLine(std::max(ui::em(10), ImGui::GetItemRectSize().x + ui::em(1.5F)));
        ImGui::TextUnformatted(ui::Label("{:.4g}", value));
    }
    const float width = ui::partOfLine(3);
    const bool follows = scene.followedId() == id;
    if (ui::button("Follow", "Keeps the camera on this boid.", width, follows)) toggleFollowing(editor_, id);
    ImGui::SameLine();
    if (ui::button("Replace", "Starts this boid afresh.", width)) editor_.submit(ReplaceBoid{id});
    ImGui::SameLine();
    const bool closes = ui::button("Close", "Esc", width);
    cardHeight_ = ImGui::GetWindowHeight();
    ImGui::End();
    if (closes) clear();
}

void Selection::show() {
    const Inspection* inspection = inspector_.update();
    if (inspection == nullptr) return;
    drawMarks(*inspection);
    showCard(*inspection);
}

}  // namespace murmur
