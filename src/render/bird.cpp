#include "render/bird.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace murmur {
namespace {

using Triangle = std::array<glm::vec4, 3>;

std::vector<Triangle> rightHalfOfBird() {
    const glm::vec4 beak(0, 0, 0.5, 0);
    const glm::vec4 back(0, 0.07, 0.14, 0);
    const glm::vec4 belly(0, -0.1, 0.1, 0);
    const glm::vec4 shoulder(0.08, 0, 0.2, 0);
    const glm::vec4 rump(0, 0, -0.3, 0);
    const glm::vec4 wrist(0.33, 0.02, 0.22, 0.7);
    const glm::vec4 trailing(0.3, 0.02, -0.08, 0.7);
    const glm::vec4 tip(0.72, 0, -0.14, 1);
    const glm::vec4 hip(0.02, 0, -0.12, 0);
    return {{beak, back, shoulder},
            {beak, shoulder, belly},
            {back, rump, shoulder},
            {belly, shoulder, rump},
            {shoulder, hip, wrist},
            {wrist, hip, trailing},
            {wrist, trailing, tip},
            {glm::vec4(0, 0, -0.14, 0), glm::vec4(0, 0, -0.44, 0), glm::vec4(0.12, 0, -0.5, 0)}};
}

/// Counts the covered points of a grid that spans the bird's wings.
float silhouetteAlong(int axis, const std::vector<glm::vec4>& corners) {
    constexpr int kSide = 128;
    constexpr float kSpan = 1.5F;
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

glm::vec3 silhouettesOf(const std::vector<glm::vec4>& corners) {
    return {silhouetteAlong(0, corners), silhouetteAlong(1, corners), silhouetteAlong(2, corners)};
}

std::vector<glm::vec4> cornersOf(const Mesh* mesh) {
    std::vector<glm::vec4> corners;
    if (mesh != nullptr) {
        for (std::size_t i = 0; i < mesh->corners.size(); i += 3) {
            corners.emplace_back(mesh->corners[i], mesh->corners[i + 1], mesh->corners[i + 2], 0);
        }
        return corners;
    }
    for (const Triangle& triangle : rightHalfOfBird()) {
        for (const float side : {1.0F, -1.0F}) {
            for (const glm::vec4& corner : triangle) corners.push_back(corner * glm::vec4(side, 1, 1, 1));
        }
    }
    return corners;
}

}  // namespace murmur
