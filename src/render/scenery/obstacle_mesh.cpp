#include "render/scenery/obstacle_mesh.h"

#include <glm/glm.hpp>
#include <map>
#include <unordered_map>

#include "view/camera.h"

namespace murmur {
namespace {

class SurfaceNet {
public:
    explicit SurfaceNet(const ObstacleField& field)
        : field_(field), size_(field.layout.size[0], field.layout.size[1], field.layout.size[2]) {}

    ObstacleMesh build() {
        // Starting outside the field closes the surface where an obstacle meets its edge.
        for (int z = -1; z < size_.z; ++z) {
            for (int y = -1; y < size_.y; ++y) {
                for (int x = -1; x < size_.x; ++x) addFacesAt({x, y, z});
            }
        }
        return std::move(mesh_);
    }

private:
    static glm::ivec3 along(int axis) { return {axis == 0, axis == 1, axis == 2}; }

    [[nodiscard]] float outside(const glm::ivec3& at) const {
        if (std::min({at.x, at.y, at.z}) < 0 || at.x >= size_.x || at.y >= size_.y || at.z >= size_.z)
            return 4 * field_.skin;
        return field_.distances[field_.layout.index({at.x, at.y, at.z})] - drawnSurfaceOf(field_);
    }

    /// Each edge between samples that the surface crosses gets a quad from the four cubes round it.
    void addFacesAt(const glm::ivec3& at) {
        const bool inside = outside(at) < 0;
        for (int axis = 0; axis < 3; ++axis) {
            if (inside == (outside(at + along(axis)) < 0)) continue;
            const glm::ivec3 u = along((axis + 1) % 3);
            const glm::ivec3 v = along((axis + 2) % 3);
            for (const glm::ivec3& cube : {at, at - u, at - u - v, at, at - u - v, at - v})
                mesh_.triangles.push_back(vertexIn(cube));
        }
    }

    /// Returns the cube's vertex, which lies at the mean of the crossings on its twelve edges.
    std::uint32_t vertexIn(const glm::ivec3& cube) {
        const auto [entry, isNew] =
            vertices_.try_emplace((cube.x + 2) << 20 | (cube.y + 2) << 10 | (cube.z + 2), vertices_.size());
        if (!isNew) return entry->second;
        glm::vec4 sum(0);
        glm::vec3 normal(0);
        for (int edge = 0; edge < 12; ++edge) {
            const int axis = edge / 4;
            const glm::ivec3 from =
                cube + along((axis + 1) % 3) * (edge % 2) + along((axis + 2) % 3) * (edge / 2 % 2);
            const float first = outside(from);
            const float second = outside(from + along(axis));
            normal[axis] += second - first;
            if ((first < 0) != (second < 0))
                sum += glm::vec4(glm::vec3(from) + glm::vec3(along(axis)) * (first / (first - second)), 1);
        }
        const auto margin = static_cast<float>(field_.layout.world.margin());
        mesh_.corners.emplace_back(
            (glm::vec3(sum) / sum.w + 0.5F) / glm::vec3(size_) * (1 + 2 * margin) - margin, 0);
        mesh_.corners.emplace_back(normal / std::max(glm::length(normal), 1e-20F), 0);
        return entry->second;
    }

    const ObstacleField& field_;
    glm::ivec3 size_;
    std::unordered_map<int, std::uint32_t> vertices_;
    ObstacleMesh mesh_;
};

}  // namespace

ObstacleMesh surfaceOf(const ObstacleField& field) {
    return SurfaceNet(field).build();
}

void addMeshOf(const Obstacle& obstacle, const World& world, ObstacleMesh& mesh) {
    constexpr double kCosineOfCrease = 0.7;
    // Without this limit, the tip of a fine cone would take time quadratic in its triangles.
    constexpr std::size_t kMaxFacesSmoothed = 64;
    if (!obstacle.mesh()) return;
    const std::vector<Point> corners = obstacle.mesh()->corners();
    const auto faceAt = [&](std::size_t corner) {
        const Point* first = &corners[corner / 3 * 3];
        return glm::cross(toGlm(first[1]) - toGlm(first[0]), toGlm(first[2]) - toGlm(first[0]));
    };
    std::map<Point, std::vector<glm::dvec3>> facesMeeting;
    for (std::size_t corner = 0; corner < corners.size(); ++corner)
        facesMeeting[corners[corner]].push_back(faceAt(corner));

    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const glm::dvec3 own = faceAt(corner);
        const std::vector<glm::dvec3>& faces = facesMeeting[corners[corner]];
        glm::dvec3 normal = faces.size() > kMaxFacesSmoothed ? own : glm::dvec3();
        for (const glm::dvec3& face : std::span(faces).first(std::min(faces.size(), kMaxFacesSmoothed))) {
            if (glm::dot(face, own) > kCosineOfCrease * glm::length(face) * glm::length(own)) normal += face;
        }
        const glm::dvec3 place = toGlm(obstacle.center()) + toGlm(corners[corner]);
        mesh.triangles.push_back(mesh.corners.size() / 2);
        mesh.corners.emplace_back((place - toGlm(world.origin)) / toGlm(world.size), 0);
        mesh.corners.emplace_back(normal / std::max(glm::length(normal), 1e-100), 1);
    }
}

}  // namespace murmur
