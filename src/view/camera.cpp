#include "view/camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace murmur {

Camera Camera::home(const Scene& scene, int width, int height) {
    Camera camera;
    camera.dimensions = scene.dimensions();
    camera.width = width;
    camera.height = height;
    camera.tile = {0, 0, width, height};
    camera.center = toGlm(scene.center());
    camera.pixelsPerUnit = std::min(width / scene.size()[0], height / scene.size()[1]);
    return camera;
}

glm::dmat3 Camera::axes() const {
    const glm::dvec3 backward = dimensions == 2 ? glm::dvec3(0, 0, 1) : glm::normalize(eye);
    const glm::dvec3 right = glm::normalize(glm::cross({0, 1, 0}, backward));
    const glm::dvec3 up = dimensions == 2 ? glm::dvec3(0, -1, 0) : glm::cross(backward, right);
    return {right * std::cos(roll) - up * std::sin(roll), up * std::cos(roll) + right * std::sin(roll),
            backward};
}

glm::dvec2 Camera::depthRange() const {
    return {std::max(glm::length(eye) / 50, haze / 20000), 8 * haze};
}

glm::dmat4 Camera::clipFromPlace() const {
    const glm::dmat4 turned = glm::translate(glm::dmat4(glm::transpose(axes())), -eye);
    const double near = dimensions == 2 ? 1 : depthRange()[0];
    const double scale = near / pixelsPerUnit;
    const double left = (tile.left - width / 2.0) * scale;
    const double top = (height / 2.0 - tile.top) * scale;
    const double right = left + tile.width * scale;
    const double bottom = top - tile.height * scale;
    return (dimensions == 2 ? glm::ortho(left, right, bottom, top)
                            : glm::frustum(left, right, bottom, top, near, depthRange()[1])) *
           turned;
}

double Camera::pixelsPerUnitAt(const glm::dvec3& point) const {
    return dimensions == 2 ? pixelsPerUnit : pixelsPerUnit / glm::dot(center + eye - point, axes()[2]);
}

std::optional<glm::dvec2> Camera::pixelOf(const glm::dvec3& point) const {
    const glm::dvec3 seen = (point - center - eye) * axes();
    if (dimensions == 3 && seen.z > -1e-9) return std::nullopt;
    const double scale = dimensions == 2 ? pixelsPerUnit : pixelsPerUnit / -seen.z;
    return glm::dvec2(width / 2.0 + seen.x * scale, height / 2.0 - seen.y * scale);
}

glm::dvec3 Camera::pointAt(const glm::dvec2& pixel, std::optional<glm::dvec3> depthOf) const {
    const glm::dvec3 through = depthOf.value_or(center);
    const glm::dvec3 seen((pixel.x - width / 2.0) / pixelsPerUnitAt(through),
                          (height / 2.0 - pixel.y) / pixelsPerUnitAt(through),
                          glm::dot(through - center, axes()[2]));
    return center + axes() * seen;
}

}  // namespace murmur
