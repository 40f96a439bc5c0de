#pragma once

#include <map>
#include <optional>

#include "base/messages.h"
#include "device/program.h"
#include "draw/extras.glsl"
#include "scene/scene.h"

namespace murmur {

enum class Drawing {
    Sprite,
    Mesh,
    Record,
    Link,
    Cull,
    Pick,
    Splat,
    List,
    SplatResolve,
    Stroke,
    Canvas,
    Fade,
    Map,
    Sky,
    Hills,
    Rock,
    Water,
    MovingFlat,
    MovingSolid,
    Weigh,
    Shrink,
    Blur,
    Finish,
    Cells,
    Haze
};
constexpr int kDrawingCount = 25;

struct Frame;

/// Plain blends sRGB values directly. The others work in linear light, as view.blend selects.
enum class Lighting { Plain, Covering, Added };

/// The COLOR_BY value for a rule's colours. It follows the choices of view.color.
constexpr int kColorByRule = 5;

/// Texture units. The three numbered ones serve one draw, and the others stay bound for a whole frame.
/// Building the draw list overwrites the buffer textures from kPaletteUnit to kSecondUnit.
enum DrawUnit {
    kMotionUnit,
    kPreviousUnit,
    kTagsUnit,
    kNeighborsUnit,
    kStateUnit,
    kPaletteUnit,
    kFirstUnit,
    kSecondUnit,
    kThirdUnit,
    kIdsUnit,
    kPaintsUnit,
    kCensusUnit
};

/// The compile-time options of a drawing's shaders.
struct DrawVariant {
    int dimensions = 2;
    int colorBy = 0;
    Lighting lighting = Lighting::Plain;
    int extras = 0;  ///< The bits of shaders/draw/extras.glsl.

    auto operator<=>(const DrawVariant&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// Returns nothing if the drawing does not exist in the variant's number of dimensions.
std::optional<device::ProgramRecipe> drawingRecipe(Drawing drawing, const DrawVariant& variant);

/// Builds each variant of the drawing, scenery and post-processing shaders once.
class DrawPrograms {
public:
    DrawPrograms(device::ShaderLibrary& library, bool computes, Notify notify)
        : library_(library), computes_(computes), notify_(std::move(notify)) {}

    [[nodiscard]] bool computes() const { return computes_; }
    /// Runs work that needs compute shaders. Returns false if they are unsupported or the driver rejects one;
    /// everything can also be drawn without them.
    bool tryComputing(const std::function<void()>& work);

    void select(const DrawVariant& variant) { variant_ = variant; }
    [[nodiscard]] const DrawVariant& variant() const { return variant_; }
    /// Makes the drawing's program current, and sets its view block and flock samplers.
    device::Program& use(Drawing drawing);
    /// Starts building the drawing's program, and returns whether use() would not have to wait for it.
    bool isReady(Drawing drawing) { return programOf(drawing).isReady(); }
    [[nodiscard]] device::ShaderLibrary& library() const { return library_; }

private:
    device::Program& programOf(Drawing drawing);

    device::ShaderLibrary& library_;
    bool computes_;
    Notify notify_;
    DrawVariant variant_;
    std::map<std::pair<Drawing, DrawVariant>, device::Program> programs_;
};

/// Colours are premultiplied by their alpha.
constexpr device::Blend kOver{.destination = device::Factor::OneMinusSourceAlpha};
constexpr device::Blend kSummed{.destination = device::Factor::One};
/// Multiplies the target by one minus the shader's alpha.
constexpr device::Blend kFaded{device::Factor::Zero, device::Factor::OneMinusSourceAlpha};

/// Added light covers nothing, so it leaves the layer's alpha alone.
inline device::Blend blendFor(Lighting lighting) {
    return lighting == Lighting::Added ? device::Blend{.destination = device::Factor::One, .keepsAlpha = true}
                                       : kOver;
}

/// Estimates the work of a line whose length and width are in pixels, in the units of device::kMaxWork.
inline double workOfLine(double length, double width, double pixelsInTile) {
    constexpr double kWorkForVertices = 24;
    return kWorkForVertices + std::min(2 * length * (width + 2), pixelsInTile);
}

inline void drawTriangles(const device::DrawCall& call) {
    device::drawTriangles(&call);
}

/// Draws a full-screen triangle. The program in use must have screen.vert, map.vert or sky.vert as its vertex
/// shader.
void coverTile(const device::Blend& blend = {});

/// Returns whether a key differs from its default or has a track. Its passes run in both cases, so that a
/// track never stalls on a shader compile.
bool isKeyActive(const Scene& scene, const Parameter& parameter);

Lighting lightingOf(const Scene& scene);
/// These two return what the frame needs in a DrawVariant.
int colorByOf(const Frame& frame);
int extrasOf(const Frame& frame);

inline bool glows(const Scene& scene) {
    return isKeyActive(scene, parameterOf(key::view_glow));
}

}  // namespace murmur
