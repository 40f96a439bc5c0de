#include <cstdlib>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "backends/checks.h"
#include "base/text.h"
#include "device/prefix_sum.h"
#include "gpu/kernel_cache.h"
#include "render/draw_programs.h"
#include "render/view_block.h"
#include "support.h"

namespace murmur::test {
namespace {

std::vector<device::ProgramRecipe> everyRecipe() {
    EXPECT_EQ(std::ssize(parameterOf(key::view_color).choices), kColorByRule);
    std::vector<device::ProgramRecipe> recipes = device::PrefixSum::recipes();
    // Features are plain `if`s on constants, so each is parsed whether it is on or off.
    for (const Scene& scene : scenesOfEveryModel()) {
        const StepInputs inputs = makeStepInputs(scene);
        for (int index = 0; index < kKernelCount; ++index) {
            const auto kernel = static_cast<Kernel>(index);
            if (!isNeeded(kernel, inputs)) continue;
            const KernelVariant variant =
                KernelVariant::of(kernel, inputs, scene.features() & kLiveFeatures, scene.dimensions() == 3);
            recipes.push_back(kernelRecipe(kernel, variant));
        }
    }
    for (const int dimensions : {2, 3}) {
        for (int drawing = 0; drawing < kDrawingCount; ++drawing) {
            for (int colorBy = 0; colorBy <= kColorByRule; ++colorBy) {
                if (const auto recipe = drawingRecipe(static_cast<Drawing>(drawing), {dimensions, colorBy}))
                    recipes.push_back(*recipe);
            }
            for (const Lighting lighting : {Lighting::Covering, Lighting::Added}) {
                const int extras = ALL_EXTRAS & ~(lighting == Lighting::Added ? EXTRA_DEFERRED_WATER : 0);
                if (const auto recipe =
                        drawingRecipe(static_cast<Drawing>(drawing), {dimensions, 0, lighting, extras}))
                    recipes.push_back(*recipe);
            }
        }
    }
    return recipes;
}

TEST(Shaders, EveryVariantPassesGlslang) {
    std::filesystem::current_path(scratchFolder());
    std::set<std::string> written;
    for (const device::ProgramRecipe& recipe : everyRecipe()) {
        for (const std::string& file : recipe.files) {
            const auto [text, isNew] = written.insert(device::ShaderLibrary().assemble(file, recipe).text);
            if (isNew)
                writeFile(output(fmt::format("{}-{}", written.size(), Path(file).filename().string())),
                          *text);
        }
    }
    ASSERT_GT(written.size(), 150U);
    // With little memory, so that a shader that sends glslang round in circles fails, and does no more harm.
    EXPECT_EQ(std::system("ulimit -v 1000000 && glslangValidator --quiet ./*"), 0);  // NOLINT(cert-env33-c)
    std::filesystem::current_path("../..");
}

GLint offsetIn(const device::Program& program, const std::string& member) {
    const char* name = member.c_str();
    GLuint index = GL_INVALID_INDEX;
    glGetUniformIndices(device::nameOf(program.object()), 1, &name, &index);
    GLint offset = -1;
    if (index != GL_INVALID_INDEX)
        glGetActiveUniformsiv(device::nameOf(program.object()), 1, &index, GL_UNIFORM_OFFSET, &offset);
    return offset;
}

/// Walks a shared struct's declaration, in which C++ packs members end to end, and asks the driver for each.
void expectLayout(const device::ProgramRecipe& recipe, const std::string& type, const std::string& instance,
                  std::size_t size) {
    const std::map<std::string_view, int> bytesOf = {{"int", 4},    {"uint", 4},   {"float", 4}, {"vec4", 16},
                                                     {"ivec4", 16}, {"uvec4", 16}, {"mat4", 64}};
    const std::map<std::string_view, int> lengthOf = {{"8]", 8},
                                                      {"WIND_WAVES]", WIND_WAVES},
                                                      {"MAX_MOVING_OBSTACLES]", MAX_MOVING_OBSTACLES},
                                                      {"RULE_WORDS", RULE_WORDS / 4}};
    device::Program program(shaders(), recipe);
    program.use();
    std::string text = shaders().assemble(recipe.files[0], recipe).text;
    text.erase(0, text.find("struct " + type));
    text.resize(text.find("};"));
    int offset = 0;
    for (const std::string_view line : split(text, '\n')) {
        const std::vector<std::string_view> words = split(trimmed(line.substr(0, line.find(';'))), ' ');
        if (words[0].empty() || words[0] == "//" || words[0] == "struct") continue;
        const std::vector<std::string_view> parts = split(words[1], '[');
        const bool isArray = parts.size() > 1;
        EXPECT_EQ(offsetIn(program, fmt::format("{}.{}{}", instance, parts[0], isArray ? "[0]" : "")), offset)
            << words[1];
        offset += bytesOf.at(words[0]) * (isArray ? lengthOf.at(parts[1]) : 1);
    }
    EXPECT_EQ(static_cast<std::size_t>(offset), size);
}

TEST(Shaders, SharedStructsHaveTheDriversLayout) {
    expectLayout(kernelRecipe(Kernel::Step, {}), "StepConstants", "constants", sizeof(StepConstants));
    expectLayout(kernelRecipe(Kernel::Step, {}), "Grid", "search.grids[0]", sizeof(Grid));
    device::Program step(shaders(), kernelRecipe(Kernel::Step, {}));
    step.use();
    EXPECT_EQ(offsetIn(step, "search.isUnweighted"),
              static_cast<GLint>(offsetof(SearchLayout, isUnweighted)));
    expectLayout(drawingRecipe(Drawing::Sprite, {}).value(), "ViewBlock", "view", sizeof(draw::ViewBlock));
}

TEST(Shaders, StayWithinTheLimitsThatOpenGlPromises) {
    std::set<std::string> seen;
    for (const device::ProgramRecipe& recipe : everyRecipe()) {
        if (!seen.insert(recipe.files.back()).second) continue;
        device::Program program(shaders(), recipe);
        program.use();
        GLint blocks = 0;
        // OpenGL promises more, but lavapipe 22.3 crashes on a third.
        glGetProgramInterfaceiv(device::nameOf(program.object()), GL_UNIFORM_BLOCK, GL_ACTIVE_RESOURCES,
                                &blocks);
        EXPECT_LE(blocks, 2) << recipe.files[0];
        glGetProgramInterfaceiv(device::nameOf(program.object()), GL_SHADER_STORAGE_BLOCK,
                                GL_ACTIVE_RESOURCES, &blocks);
        EXPECT_LE(blocks, recipe.files.size() == 1 ? 8 : 0) << recipe.files[0];
        for (GLint block = 0; block < blocks; ++block) {
            const GLenum property = GL_BUFFER_BINDING;
            GLint binding = 0;
            glGetProgramResourceiv(device::nameOf(program.object()), GL_SHADER_STORAGE_BLOCK, block, 1,
                                   &property, 1, nullptr, &binding);
            EXPECT_LT(binding, 8) << recipe.files[0];
        }
    }
    EXPECT_LE(sizeof(StepConstants) + sizeof(Tuning) + sizeof(Totals), 16384U);
    EXPECT_LE(sizeof(SearchLayout), 16384U);
}

TEST(PrefixSum, IsRightAtEveryAwkwardLength) {
    device::PrefixSum prefixSum(shaders());
    std::mt19937 random(1);
    for (const std::size_t length :
         {1, 2, 31, 33, 255, 257, 8191, 8192, 8193, 16385, 65537, 256 * 8192 + 1, 257 * 8192 + 5}) {
        const std::size_t bytes = device::PrefixSum::bytesFor(length);
        std::vector<std::uint32_t> counts(bytes / 4);
        std::generate_n(counts.begin(), length, [&] { return random() % 9; });
        const device::Buffer sums(bytes, device::Texel::Uint);
        const device::Buffer scanned(bytes, device::Texel::Uvec4, counts.data());
        prefixSum.run(scanned, sums, length);
        std::vector<std::uint32_t> found(length);
        device::Readback(sums, 0, bytes).read(0, std::as_writable_bytes(std::span(found)));
        std::exclusive_scan(counts.begin(), counts.end(), counts.begin(), 0U);
        EXPECT_TRUE(std::equal(found.begin(), found.end(), counts.begin())) << length;
        device::Readback(scanned, 0, bytes).read(0, std::as_writable_bytes(std::span(found)));
        EXPECT_EQ(std::ranges::max(found), 0U) << length;
    }
}

}  // namespace
}  // namespace murmur::test
