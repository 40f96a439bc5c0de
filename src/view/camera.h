#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "scene/scene.h"

namespace murmur {

/// Part of a picture, in pixels from its top left.
struct Tile {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;

    bool operator==(const Tile&) const = default;
};

inline glm::dvec3 toGlm(const Point& point) {
    return {point[0], point[1], point[2]};
}
inline Point toPoint(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

/// Maps the world to a picture's pixels, which are counted from its top left.
struct Camera {
    int dimensions = 2;
    int width = 1;
    int height = 1;
    Tile tile;
    glm::dvec3 center{};
    double pixelsPerUnit = 1;  ///< In 3D, at a depth of 1.
    double roll = 0;           ///< Clockwise, in radians.
    glm::dvec3 eye{};          ///< Relative to the center. This and `haze` are 3D only.
    double haze = 1;           ///< The distance at which haze is thick.

    /// Returns a camera that shows the whole of a 2D world.
    static Camera home(const Scene& scene, int width, int height);

    /// Returns the least and the greatest depth that a 3D camera shows.
    [[nodiscard]] glm::dvec2 depthRange() const;
    /// Returns the matrix from positions relative to the center to the tile's clip space.
    [[nodiscard]] glm::dmat4 clipFromPlace() const;
    /// Returns nothing for a point behind the camera.
    [[nodiscard]] std::optional<glm::dvec2> pixelOf(const glm::dvec3& point) const;
    [[nodiscard]] double pixelsPerUnitAt(const glm::dvec3& point) const;
    /// Unprojects a pixel. In 3D, the point has the same depth as `depthOf`, which defaults to the center.
    [[nodiscard]] glm::dvec3 pointAt(const glm::dvec2& pixel,
                                     std::optional<glm::dvec3> depthOf = std::nullopt) const;
    /// Returns the right, up and backward directions as columns.
    [[nodiscard]] glm::dmat3 axes() const;

    bool operator==(const Camera&) const = default;
};

}  // namespace murmur
