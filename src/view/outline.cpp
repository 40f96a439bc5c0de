#include "view/outline.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace murmur {
namespace {

Corners listed(std::initializer_list<std::array<glm::vec4, 3>> triangles) {
    Corners corners;
    for (const auto& triangle : triangles) corners.insert(corners.end(), triangle.begin(), triangle.end());
    return corners;
}

Corners plainBird() {
    const glm::vec4 beak(0, 0, 0.5, 0);
    const glm::vec4 back(0, 0.07, 0.14, 0);
    const glm::vec4 belly(0, -0.1, 0.1, 0);
    const glm::vec4 shoulder(0.08, 0, 0.2, 0);
    const glm::vec4 rump(0, 0, -0.3, 0);
    const glm::vec4 wrist(0.33, 0.02, 0.22, 0.7);
    const glm::vec4 trailing(0.3, 0.02, -0.08, 0.7);
    const glm::vec4 tip(0.72, 0, -0.14, 1);
    const glm::vec4 hip(0.02, 0, -0.12, 0);
    return listed({{beak, back, shoulder},
                   {beak, shoulder, belly},
                   {back, rump, shoulder},
                   {belly, shoulder, rump},
                   {shoulder, hip, wrist},
                   {wrist, hip, trailing},
                   {wrist, trailing, tip},
                   {glm::vec4(0, 0, -0.14, 0), glm::vec4(0, 0, -0.44, 0), glm::vec4(0.12, 0, -0.5, 0)}});
}

/// The vertices of a realistic bird, except for the outer wing.
struct Build {
    glm::vec4 bill, cheek, back, belly, shoulder, hip, rump, wrist, trailing, tailCorner, tailMiddle;
};

Corners trueBird(const Build& build, const Corners& outerWing) {
    const auto& [bill, cheek, back, belly, shoulder, hip, rump, wrist, trailing, tailCorner, tailMiddle] =
        build;
    Corners corners = listed({{bill, back, cheek},
                              {bill, cheek, belly},
                              {cheek, back, shoulder},
                              {cheek, shoulder, belly},
                              {back, hip, shoulder},
                              {belly, shoulder, hip},
                              {back, rump, hip},
                              {belly, hip, rump},
                              {shoulder, hip, wrist},
                              {wrist, hip, trailing},
                              {hip, rump, tailCorner},
                              {rump, tailMiddle, tailCorner}});
    corners.insert(corners.end(), outerWing.begin(), outerWing.end());
    return corners;
}

/// A starling has a sharp bill, a short square tail and triangular wings that span 1.8 body lengths.
Corners starling() {
    const Build build{.bill{0, 0, 0.5, 0},
                      .cheek{0.055, 0, 0.34, 0},
                      .back{0, 0.075, 0.13, 0},
                      .belly{0, -0.115, 0.08, 0},
                      .shoulder{0.1, 0, 0.21, 0},
                      .hip{0.075, 0, -0.17, 0},
                      .rump{0, 0, -0.32, 0},
                      .wrist{0.36, 0.01, 0.25, 0.7},
                      .trailing{0.42, 0.01, -0.14, 0.7},
                      .tailCorner{0.125, 0, -0.5, 0},
                      .tailMiddle{0, 0, -0.48, 0}};
    const glm::vec4 tip(0.9, 0, -0.07, 1);
    return trueBird(build, {build.wrist, build.trailing, tip});
}

/// A falcon has a blunt head, a deep chest, a tapering tail and swept wings that span 2.3 body lengths.
Corners falcon() {
    const Build build{.bill{0, -0.01, 0.5, 0},
                      .cheek{0.075, 0, 0.42, 0},
                      .back{0, 0.08, 0.22, 0},
                      .belly{0, -0.125, 0.18, 0},
                      .shoulder{0.115, 0, 0.29, 0},
                      .hip{0.09, 0, -0.06, 0},
                      .rump{0, 0, -0.25, 0},
                      .wrist{0.47, 0.02, 0.38, 0.65},
                      .trailing{0.5, 0.02, 0, 0.65},
                      .tailCorner{0.08, 0, -0.48, 0},
                      .tailMiddle{0, 0, -0.5, 0}};
    const glm::vec4 hand(0.85, 0.01, 0.18, 0.85);
    const glm::vec4 tip(1.15, 0, -0.14, 1);
    return trueBird(build, {build.wrist, build.trailing, hand, hand, build.trailing, tip});
}

/// The fish is deep and narrow, with a forked tail. Its triangles are clockwise when seen from outside.
Corners fish() {
    const glm::vec4 snout(0, -0.01, 0.5, 0.1);
    const glm::vec4 brow(0, 0.09, 0.33, 0);
    const glm::vec4 throat(0, -0.09, 0.33, 0);
    const glm::vec4 back(0, 0.125, 0.06, 0.1);
    const glm::vec4 belly(0, -0.125, 0.06, 0.1);
    const glm::vec4 flank(0.055, 0, 0.2, 0);
    const glm::vec4 root(0, 0, -0.34, 0.6);
    const glm::vec4 fork(0, 0, -0.4, 0.75);
    const glm::vec4 stem(0, 0, -0.27, 0.5);
    return listed({{snout, brow, flank},
                   {snout, flank, throat},
                   {brow, back, flank},
                   {throat, flank, belly},
                   {back, root, flank},
                   {belly, flank, root},
                   {stem, glm::vec4(0, 0.14, -0.5, 1), fork},
                   {stem, fork, glm::vec4(0, -0.14, -0.5, 1)}});
}

constexpr std::array<Outline, 4> kOutlines = {{{"triangle", 3, false, plainBird},
                                               {"starling", 10, true, starling},
                                               {"falcon", 4, true, falcon},
                                               {"fish", 2.5, true, fish, true, true}}};

/// Measures the silhouette's area by counting the covered points of a grid that spans the wings.
float silhouetteAlong(int axis, const Corners& corners) {
    constexpr int kSide = 208;
    constexpr float kSpan = 2.4F;
    const auto onGrid = [&](const glm::vec4& corner) {
        return (glm::vec2(corner[(axis + 1) % 3], corner[(axis + 2) % 3]) / kSpan + 0.5F) * float{kSide} -
               0.5F;
    };
    const auto isLeftOf = [](glm::vec2 from, glm::vec2 to, glm::vec2 point) {
        return (to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x);
    };
    std::bitset<std::size_t{kSide} * kSide> covered;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        const glm::vec2 a = onGrid(corners[first]);
        const glm::vec2 b = onGrid(corners[first + 1]);
        const glm::vec2 c = onGrid(corners[first + 2]);
        if (!isLeftOf(a, b, c) && !isLeftOf(b, a, c)) continue;
        const glm::ivec2 low = glm::max(glm::ceil(glm::min(a, glm::min(b, c))), 0.0F);
        const glm::ivec2 high = glm::min(glm::max(a, glm::max(b, c)), kSide - 1.0F);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                if (covered[y * kSide + x]) continue;
                const bool side = isLeftOf(a, b, {x, y});
                covered[y * kSide + x] = isLeftOf(b, c, {x, y}) == side && isLeftOf(c, a, {x, y}) == side;
            }
        }
    }
    return static_cast<float>(covered.count()) * kSpan * kSpan / (kSide * kSide);
}

}  // namespace

glm::vec3 silhouettesOf(const Corners& corners) {
    return {silhouetteAlong(0, corners), silhouetteAlong(1, corners), silhouetteAlong(2, corners)};
}

const Outline& outlineOf(std::string_view shape) {
    const auto found = std::ranges::find(kOutlines, shape, &Outline::shape);
    return found == kOutlines.end() ? kOutlines[0] : *found;
}

Corners cornersOf(const Outline& outline) {
    const Corners half = outline.rightHalf();
    // The half is listed clockwise. Reversing it and mirroring it both make it counterclockwise.
    Corners corners(half.rbegin(), half.rend());
    for (const glm::vec4& corner : half) corners.push_back(corner * glm::vec4(-1, 1, 1, 1));
    return corners;
}

Corners cornersOf(const Mesh& mesh, bool swims) {
    // A fish pivots about a point just behind its head.
    constexpr float kPivot = 0.25F;
    const auto length = static_cast<float>(2 * mesh.half[2]);
    Corners corners;
    for (std::size_t i = 0; i < mesh.corners.size(); i += 3) {
        const float z = mesh.corners[i + 2];
        const float behind = swims && length > 0 ? (kPivot - z / length) / (kPivot + 0.5F) : 0;
        corners.emplace_back(mesh.corners[i], mesh.corners[i + 1], z, behind * behind);
    }
    return corners;
}

}  // namespace murmur
