#include "export/usd_stage.h"

#include <fmt/compile.h>

#include <glm/gtc/constants.hpp>

#include "base/text.h"
#include "export/exporter.h"
#include "view/poses.h"

namespace murmur {
namespace {

using Triangles = std::vector<glm::vec3>;

/// Joins what `format(out, index)` writes for each item into an array.
template <class Format>
std::string usdArray(std::size_t count, const Format& format) {
    constexpr std::size_t kItemsInPart = 2048;
    std::vector<fmt::memory_buffer> parts(count / kItemsInPart + 1);
    parallelFor(count, kItemsInPart, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            fmt::memory_buffer& part = parts[index / kItemsInPart];
            if (index > 0) part.push_back(',');
            format(fmt::appender(part), index);
        }
    });
    std::string text = "[";
    for (const fmt::memory_buffer& part : parts) text.append(part.data(), part.size());
    return text + "]";
}

template <class NumberAt>
std::string usdNumbers(std::size_t count, const NumberAt& numberAt) {
    return usdArray(count, [&](fmt::appender out, std::size_t index) {
        fmt::format_to(out, FMT_COMPILE("{}"), numberAt(index));
    });
}

template <class VectorAt>
std::string usdVectors(std::size_t count, const VectorAt& vectorAt) {
    return usdArray(count, [&](fmt::appender out, std::size_t index) {
        const glm::vec3 vector(vectorAt(index));
        fmt::format_to(out, FMT_COMPILE("({},{},{})"), vector.x, vector.y, vector.z);
    });
}

/// Halves and colours need only five decimals, and more would only swell the file.
float briefly(double number) {
    return static_cast<float>(std::round(number * 1e5) / 1e5);
}

float linearOf(float level) {
    return briefly(level <= 0.04045F ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4));
}

/// Returns a prim's name that is unlike those `taken`. Older readers take only ASCII identifiers.
std::string identifierFor(std::string name, const Names& taken) {
    const auto isForeign = [](unsigned char letter) { return letter >= 0x80 || std::isalnum(letter) == 0; };
    if (std::ranges::all_of(name, isForeign)) name = "species";
    std::ranges::replace_if(name, isForeign, '_');
    if (std::isdigit(name[0]) != 0) name.insert(0, "species_");
    while (std::ranges::count(taken, name) > 0) name += fmt::format("_{}", taken.size());
    return name;
}

/// Returns a disc, or in 3D a ball, that is one unit across.
Triangles roundTriangles(int dimensions) {
    constexpr int kSlices = 16;
    const int rings = dimensions == 2 ? kSlices / 4 : kSlices / 2;
    const auto corner = [&](int slice, int ring) {
        const float round = glm::two_pi<float>() * static_cast<float>(slice % kSlices) / kSlices;
        const float down = glm::two_pi<float>() * static_cast<float>(ring) / kSlices;
        const float radius = ring % (kSlices / 2) == 0 ? 0 : std::sin(down);
        return glm::vec3(radius * std::cos(round), radius * std::sin(round),
                         dimensions == 2 ? 0 : std::cos(down)) /
               2.0F;
    };
    Triangles triangles;
    for (int ring = 0; ring < rings; ++ring) {
        for (int slice = 0; slice < kSlices; ++slice) {
            if (ring > 0)
                triangles.insert(triangles.end(),
                                 {corner(slice, ring), corner(slice, ring + 1), corner(slice + 1, ring)});
            if (ring + 1 < kSlices / 2)
                triangles.insert(triangles.end(), {corner(slice + 1, ring), corner(slice, ring + 1),
                                                   corner(slice + 1, ring + 1)});
        }
    }
    return triangles;
}

/// Returns triangles that are one unit long and face +x.
Triangles trianglesOf(const Appearance& appearance, int dimensions) {
    if (appearance.shape == Appearance::Shape::Disc) return roundTriangles(dimensions);
    if (dimensions == 2) return {{0.5, 0, 0}, {-0.5, 0.25, 0}, {-0.5, -0.25, 0}};
    Triangles triangles;
    for (const glm::vec4& corner : appearance.corners())
        triangles.emplace_back(corner.z, corner.y, -corner.x);
    return triangles;
}

class Extent {
public:
    void add(const glm::dvec3& point, double radius = 0) {
        low_ = glm::min(low_, point - radius);
        high_ = glm::max(high_, point + radius);
    }

    [[nodiscard]] std::string text() const {
        return usdVectors(2, [&](std::size_t end) {
            return low_.x > high_.x ? glm::dvec3(0) : end == 0 ? low_ : high_;
        });
    }

private:
    glm::dvec3 low_{HUGE_VAL};
    glm::dvec3 high_{-HUGE_VAL};
};

std::string usdMesh(const std::string& identifier, const std::string& name, const Triangles& triangles,
                    bool isShown) {
    std::vector<glm::vec3> points;
    std::vector<std::size_t> indices;
    std::map<std::array<float, 3>, std::size_t> indexOf;
    Extent extent;
    for (const glm::vec3& corner : triangles) {
        const auto [entry, isNew] = indexOf.try_emplace({corner.x, corner.y, corner.z}, points.size());
        if (isNew) points.push_back(corner);
        indices.push_back(entry->second);
        extent.add(corner);
    }
    // A species' name has no quotes, backslashes or control characters.
    return fmt::format(R"(            def Mesh "{}" (displayName = "{}") {{
                uniform bool doubleSided = true
                uniform token subdivisionScheme = "none"
                token visibility = "{}"
                float3[] extent = {}
                int[] faceVertexCounts = {}
                int[] faceVertexIndices = {}
                point3f[] points = {}
            }}
)",
                       identifier, name, isShown ? "inherited" : "invisible", extent.text(),
                       usdNumbers(indices.size() / 3, [](std::size_t) { return 3; }),
                       usdNumbers(indices.size(), [&](std::size_t at) { return indices[at]; }),
                       usdVectors(points.size(), [&](std::size_t at) { return points[at]; }));
}

}  // namespace

UsdStage::UsdStage(const OutputPath& path, const Scene& scene, double framesPerSecond,
                   std::array<int, 2> size)
    : path_(path),
      file_(path),
      dimensions_(scene.dimensions()),
      framesPerSecond_(framesPerSecond),
      size_(size) {
    rig_.noteStep(scene);
}

void UsdStage::addSample(Samples& samples, const std::string& attribute, std::string_view value) {
    Spool& spool = samples.try_emplace(attribute, path_).first->second;
    spool.write(fmt::format("            {}: ", frames_));
    spool.write(value);
    spool.write(",\n");
}

std::vector<std::size_t> UsdStage::prototypesOf(const Scene& scene) {
    std::vector<std::size_t> indices;
    for (std::size_t species = 0; species < scene.speciesCount(); ++species) {
        Prototype wanted{scene.species.empty() ? "boid" : scene.speciesName(species),
                         Appearance::of(scene, species)};
        // Each boid has its own scale.
        wanted.appearance.length = 1;
        indices.push_back(std::ranges::find(prototypes_, wanted) - prototypes_.begin());
        if (indices.back() == prototypes_.size()) prototypes_.push_back(wanted);
    }
    return indices;
}

void UsdStage::add(Simulation& simulation, double blend, double stepsPerFrame) {
    requireDimensions(simulation, dimensions_);
    addBoids(simulation, blend, stepsPerFrame * framesPerSecond_);
    addCamera(rig_.aim(simulation, size_[0], size_[1], blend));
    ++frames_;
}

void UsdStage::addBoids(Simulation& simulation, double blend, double stepsPerSecond) {
    // A falcon's wing reaches this many lengths from its middle, and nothing reaches farther.
    constexpr double kFarthestCorner = 1.2;
    const std::vector<Pose> poses = posesOf(simulation, blend);
    const std::vector<Rgb> colors = drawnColorsOf(simulation);
    const std::vector<std::size_t> prototypes = prototypesOf(simulation.scene());
    const Flock& flock = simulation.flock();
    const auto numbers = [&](const char* attribute, const auto& numberAt) {
        addSample(boids_, attribute, usdNumbers(poses.size(), numberAt));
    };
    const auto vectors = [&](const char* attribute, const auto& vectorAt) {
        addSample(boids_, attribute, usdVectors(poses.size(), vectorAt));
    };
    numbers("int64[] ids", [&](std::uint32_t at) { return flock.ids[at]; });
    numbers("int[] protoIndices", [&](std::uint32_t at) { return prototypes[flock.speciesAt(at)]; });
    vectors("point3f[] positions", [&](std::size_t at) { return poses[at].place; });
    vectors("vector3f[] velocities", [&](std::size_t at) { return poses[at].velocity * stepsPerSecond; });
    vectors("float3[] scales", [&](std::size_t at) { return poses[at].length; });
    addSample(boids_, "quath[] orientations", usdArray(poses.size(), [&](fmt::appender out, std::size_t at) {
                  const glm::dquat& turn = poses[at].turn;
                  fmt::format_to(out, FMT_COMPILE("({},{},{},{})"), briefly(turn.w), briefly(turn.x),
                                 briefly(turn.y), briefly(turn.z));
              }));
    vectors("color3f[] primvars:displayColor", [&](std::size_t at) {
        return glm::vec3(linearOf(colors[at][0]), linearOf(colors[at][1]), linearOf(colors[at][2]));
    });
    numbers("float[] primvars:displayOpacity", [&](std::size_t at) { return briefly(poses[at].opacity); });
    numbers("float[] primvars:wingPhase", [&](std::size_t at) { return briefly(poses[at].wingPhase); });
    Extent extent;
    for (const Pose& pose : poses) extent.add(pose.place, kFarthestCorner * pose.length);
    addSample(boids_, "float3[] extent", extent.text());
}

void UsdStage::addCamera(const Camera& camera) {
    // Only the ratio of the focal length to this matters, and programs show both as millimetres.
    constexpr double kFilmWidth = 36;
    // USD gives an orthographic camera's aperture in tenths of a unit.
    constexpr double kTenths = 10;
    const bool isFlat = dimensions_ == 2;
    const double unitsAcross = camera.width / camera.pixelsPerUnit;
    glm::dmat3 axes = camera.axes();
    // In 2D, y runs down the picture, so the camera is on the negative side of the plane.
    axes[2] = glm::cross(axes[0], axes[1]);
    const glm::dvec3 eye = camera.center + (isFlat ? axes[2] * unitsAcross : camera.eye);
    const auto row = [](const glm::dvec3& vector, int last) {
        return fmt::format("({},{},{},{})", vector.x, vector.y, vector.z, last);
    };
    addSample(camera_, "matrix4d xformOp:transform",
              fmt::format("({},{},{},{})", row(axes[0], 0), row(axes[1], 0), row(axes[2], 0), row(eye, 1)));
    const double aperture = isFlat ? kTenths * unitsAcross : kFilmWidth;
    addSample(camera_, "float horizontalAperture", fmt::to_string(aperture));
    addSample(camera_, "float verticalAperture", fmt::to_string(aperture * camera.height / camera.width));
    if (!isFlat) addSample(camera_, "float focalLength", fmt::to_string(kFilmWidth / unitsAcross));
    const glm::dvec2 depths = isFlat ? glm::dvec2(0.5, 2) * unitsAcross : camera.depthRange();
    addSample(camera_, "float2 clippingRange", fmt::format("({},{})", depths[0], depths[1]));
}

void UsdStage::writeSamples(Samples& samples) {
    constexpr std::size_t kBlockBytes = 1 << 20;
    // Each spool is removed as soon as it is copied, which saves room on the disk.
    for (auto entry = samples.begin(); entry != samples.end(); entry = samples.erase(entry)) {
        const std::string& attribute = entry->first;
        if (attribute.find("primvars:") != std::string::npos)
            file_.write(fmt::format("        {} (interpolation = \"vertex\")\n", attribute));
        file_.write(fmt::format("        {}.timeSamples = {{\n", attribute));
        for (std::string block; !(block = entry->second.read(kBlockBytes)).empty();) file_.write(block);
        file_.write("        }\n");
    }
}

void UsdStage::writePrototypes() {
    Names identifiers;
    file_.write("        def Scope \"prototypes\" {\n");
    for (const Prototype& prototype : prototypes_) {
        identifiers.push_back(identifierFor(prototype.name, identifiers));
        file_.write(usdMesh(identifiers.back(), prototype.name,
                            trianglesOf(prototype.appearance, dimensions_),
                            prototype.appearance.shape != Appearance::Shape::None));
    }
    for (std::string& identifier : identifiers)
        identifier = fmt::format("</murmur/flock/prototypes/{}>", identifier);
    file_.write(fmt::format("        }}\n        rel prototypes = [{}]\n", joined(identifiers)));
}

void UsdStage::commit(const Closing& closing) {
    file_.write(fmt::format(R"(#usda 1.0
(
    defaultPrim = "murmur"
    upAxis = "Y"
    metersPerUnit = 1
    startTimeCode = 0
    endTimeCode = {0}
    framesPerSecond = {1}
    timeCodesPerSecond = {1}
)

def Xform "murmur" (kind = "component") {{
)",
                            std::max<std::uint64_t>(frames_, 1) - 1, framesPerSecond_));
    // This stands a 2D world upright, and leaves its positions as every other export has them.
    if (dimensions_ == 2)
        file_.write(
            "    float xformOp:rotateX = 180\n    uniform token[] xformOpOrder = [\"xformOp:rotateX\"]\n");
    file_.write(fmt::format(R"(    def Camera "camera" {{
        token projection = "{}"
        uniform token[] xformOpOrder = ["xformOp:transform"]
)",
                            dimensions_ == 2 ? "orthographic" : "perspective"));
    writeSamples(camera_);
    file_.write("    }\n    def PointInstancer \"flock\" {\n");
    writePrototypes();
    writeSamples(boids_);
    file_.write("    }\n}\n");
    file_.commit(closing);
}

}  // namespace murmur
