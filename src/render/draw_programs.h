#pragma once

#include <map>
#include <optional>

#include "base/messages.h"
#include "draw/extras.glsl"
#include "gl/program.h"

namespace murmur {

enum class Drawing {
    Sprite,
    Mesh,
    Stroke,
    Cull,
    Pick,
    Splat,
    List,
    SplatResolve,
    Canvas,
    Fade,
    Map,
    Sky,
    Hills,
    Rock,
    MovingFlat,
    MovingSolid,
    Weigh,
    Shrink,
    Blur,
    Finish
};
constexpr int kDrawingCount = 20;

/// Plain drawing blends colours as they are written. The others work in linear light, as view.blend says.
enum class Lighting { Plain, Covering, Added };

/// After the choices of view.color.
constexpr int kColorByRule = 4;

/// Texture units. Those up to kPalette stay bound through a frame, and the others serve one draw.
enum DrawUnit {
    kMotionUnit,
    kPreviousUnit,
    kTagsUnit,
    kColoringUnit,
    kStateUnit,
    kIdsUnit,
    kPaletteUnit,
    kFirstUnit,
    kSecondUnit,
    kThirdUnit
};

/// What a drawing's shaders are compiled for.
struct DrawVariant {
    int dimensions = 2;
    int colorBy = 0;
    Lighting lighting = Lighting::Plain;
    int extras = 0;  ///< The bits of shaders/draw/extras.glsl.

    auto operator<=>(const DrawVariant&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// Nothing for a drawing that does not exist in that many dimensions.
std::optional<gl::ProgramRecipe> drawingRecipe(Drawing drawing, const DrawVariant& variant);

/// Builds each variant of the shaders in shaders/draw once.
class DrawPrograms {
public:
    DrawPrograms(gl::ShaderLibrary& library, bool computes, Notify notify)
        : library_(library), computes_(computes), notify_(std::move(notify)) {}

    [[nodiscard]] bool computes() const { return computes_; }
    /// Runs work that needs compute shaders. False if there are none, or the driver rejects one: all can be
    /// drawn without them.
    bool tryComputing(const std::function<void()>& work);

    void select(const DrawVariant& variant) { variant_ = variant; }
    [[nodiscard]] const DrawVariant& variant() const { return variant_; }
    /// With its view block and its flock's samplers set.
    gl::Program& use(Drawing drawing);
    [[nodiscard]] gl::ShaderLibrary& library() const { return library_; }

private:
    gl::ShaderLibrary& library_;
    bool computes_;
    Notify notify_;
    DrawVariant variant_;
    std::map<std::pair<Drawing, DrawVariant>, gl::Program> programs_;
};

/// With the program in use, which must have screen.vert.
void coverTile();

}  // namespace murmur
