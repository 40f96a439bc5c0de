#include "render/draw_programs.h"
#include "bindings.glsl"

#include <fmt/format.h>

#include <array>

namespace murmur {
namespace {

struct Files {
    const char* first;
    const char* fragment;  ///< Null for a compute shader.
    int onlyDimensions = 0;
    int extras = 0;  ///< Those that the shaders depend on. A change in any other needs no new program.
};

constexpr int kBoidExtras = EXTRA_IDS | EXTRA_SIZES | EXTRA_JUMPS;
constexpr int kSurfaceExtras = EXTRA_WATER | EXTRA_DEFERRED_WATER;

constexpr std::array<Files, kDrawingCount> kFiles = {
    {{"draw/sprite.vert", "draw/sprite.frag", 0, kBoidExtras},
     {"draw/mesh.vert", "draw/mesh.frag", 3, kBoidExtras | EXTRA_FISH},
     {"draw/screen.vert", "lines/record.frag", 0, kBoidExtras},
     {"lines/link.vert", "lines/line.frag", 0, kBoidExtras},
     {"draw/cull.comp", nullptr, 0, EXTRA_SIZES | EXTRA_JUMPS},
     {"draw/pick.comp", nullptr, 0, kBoidExtras},
     {"draw/splat.comp", nullptr, 2, kBoidExtras},
     {"draw/list.comp", nullptr},
     {"draw/screen.vert", "draw/splat.frag", 2},
     {"lines/stroke.vert", "lines/line.frag"},
     {"draw/screen.vert", "post/canvas.frag"},
     {"draw/screen.vert", "post/fade.frag"},
     {"scenery/map.vert", "scenery/map.frag", 2, EXTRA_BLANK | EXTRA_STONE | EXTRA_NATURAL_GROUND},
     {"scenery/sky.vert", "scenery/sky.frag", 3, kSurfaceExtras | EXTRA_CLOUDS},
     {"scenery/hills.vert", "scenery/hills.frag", 3, kSurfaceExtras | EXTRA_NATURAL_GROUND},
     {"scenery/rock.vert", "scenery/rock.frag", 3, kSurfaceExtras | EXTRA_STONE},
     {"scenery/sky.vert", "scenery/water.frag", 3},
     {"scenery/moving_flat.vert", "scenery/moving_flat.frag", 2, EXTRA_STONE},
     {"scenery/moving_solid.vert", "scenery/rock.frag", 3, EXTRA_WATER | EXTRA_STONE},
     {"draw/screen.vert", "post/weigh.frag"},
     {"draw/screen.vert", "post/shrink.frag"},
     {"draw/screen.vert", "post/blur.frag"},
     {"scenery/map.vert", "post/finish.frag", 0, EXTRA_ALPHA | EXTRA_BLANK},
     {"scenery/map.vert", "draw/cells.frag", 2},
     {"draw/haze.vert", "draw/haze.frag", 3}}};

bool readsFlock(Drawing drawing) {
    return drawing <= Drawing::Splat;
}

}  // namespace

std::optional<device::ProgramRecipe> drawingRecipe(Drawing drawing, const DrawVariant& variant) {
    const Files& files = kFiles[static_cast<int>(drawing)];
    if (files.onlyDimensions != 0 && files.onlyDimensions != variant.dimensions) return std::nullopt;
    device::ProgramRecipe recipe{
        {files.first},
        fmt::format(
            "#version {}\n#define DIM {}\n#define COLOR_BY {}\n#define LIGHTING {}\n#define EXTRAS {}\n",
            files.fragment == nullptr ? 430 : 330, variant.dimensions, variant.colorBy,
            static_cast<int>(variant.lighting), variant.extras)};
    if (files.fragment != nullptr) recipe.files.emplace_back(files.fragment);
    return recipe;
}

device::Program& DrawPrograms::programOf(Drawing drawing) {
    DrawVariant variant = variant_;
    if (!readsFlock(drawing)) variant.colorBy = 0;
    variant.extras &= kFiles[static_cast<int>(drawing)].extras;
    if (drawing == Drawing::Cull || drawing == Drawing::Pick || drawing == Drawing::List)
        variant = {.dimensions = variant.dimensions, .extras = variant.extras};
    const std::pair key(drawing, variant);
    if (!programs_.contains(key))
        programs_.try_emplace(key, library_, drawingRecipe(drawing, variant).value());
    return programs_.at(key);
}

device::Program& DrawPrograms::use(Drawing drawing) {
    device::Program& program = programOf(drawing);
    program.use();
    program.setBlock("View", VIEW_UNIFORM_BLOCK);
    if (readsFlock(drawing)) {
        program.set("motion", kMotionUnit);
        program.set("previous", kPreviousUnit);
        program.set("tags", kTagsUnit);
        program.set("ids", kIdsUnit);
        program.set("neighbors", kNeighborsUnit);
        program.set("paints", kPaintsUnit);
        program.set("census", kCensusUnit);
        program.set("state", kStateUnit);
        program.set("palette", kPaletteUnit);
    }
    return program;
}

bool DrawPrograms::tryComputing(const std::function<void()>& work) {
    try {
        if (computes_) work();
    } catch (const device::ShaderRejected& error) {
        computes_ = false;
        notify_(fmt::format("drawing without compute shaders, which is slower: {}", error.summary()));
    }
    return computes_;
}

void coverTile(const device::Blend& blend) {
    drawTriangles({.blend = blend});
}

}  // namespace murmur
