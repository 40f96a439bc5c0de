#include "app/window/gui_renderer.h"

#include <bit>
#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include "render/draw_programs.h"

namespace murmur {
namespace {

/// ImTextureID is a pointer in some versions of Dear ImGui, and a 64-bit integer in others.
using GuiIdBits = std::conditional_t<std::is_pointer_v<ImTextureID>, std::uintptr_t, std::uint64_t>;

static_assert(sizeof(ImDrawVert) == 5 * sizeof(std::uint32_t), "gui.vert reads five words");

std::span<ImDrawList* const> listsOf(const ImDrawData& data) {
    if (data.CmdListsCount == 0) return {};
    return {&data.CmdLists[0], static_cast<std::size_t>(data.CmdListsCount)};
}

template <class Item>
void refill(device::Buffer& buffer, const std::vector<Item>& items) {
    const std::span bytes = std::as_bytes(std::span(items));
    buffer.reserve(std::bit_ceil(bytes.size()), device::Texel::Uint);
    buffer.discard();
    buffer.write(0, bytes);
}

}  // namespace

ImTextureID guiIdOf(const Texture& texture) {
    return std::bit_cast<ImTextureID>(GuiIdBits{reinterpret_cast<std::uintptr_t>(texture.object())});
}

void GuiRenderer::uploadFonts() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    unsigned char* pixels = nullptr;
    glm::ivec2 size;
    atlas.GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
    fonts_ = Texture(size.x, size.y, device::Format::Rgba8, pixels);
    atlas.SetTexID(guiIdOf(fonts_));
}

/// Joins the lists into one pair of buffers, in the order in which draw() goes through them.
void GuiRenderer::upload(const ImDrawData& data) {
    std::vector<ImDrawVert> vertices;
    std::vector<std::uint32_t> indices;
    for (const ImDrawList* list : listsOf(data)) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        for (const ImDrawIdx index : list->IdxBuffer) indices.push_back(first + index);
        vertices.insert(vertices.end(), list->VtxBuffer.begin(), list->VtxBuffer.end());
    }
    refill(vertices_, vertices);
    refill(indices_, indices);
}

void GuiRenderer::draw(const ImDrawData& data) {
    if (data.TotalIdxCount == 0) return;
    upload(data);
    const glm::vec2 points(data.DisplaySize.x, data.DisplaySize.y);
    const float scale = data.FramebufferScale.x;
    const glm::ivec2 screen = glm::round(points * scale);
    program_.use();
    program_.set("screenSize", points);
    program_.set("vertices", kFirstUnit);
    program_.set("picture", kSecondUnit);
    vertices_.bindTexture(kFirstUnit);
    device::bindTarget(nullptr);
    device::setViewport(0, 0, screen.x, screen.y);

    const auto pixelAt = [&](float x, float y) {
        return glm::ivec2(glm::clamp(glm::vec2(x, y) * scale, glm::vec2(0), glm::vec2(screen)));
    };
    int firstIndex = 0;
    for (const ImDrawList* list : listsOf(data)) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const glm::ivec2 low = pixelAt(command.ClipRect.x, command.ClipRect.y);
            const glm::ivec2 high = pixelAt(command.ClipRect.z, command.ClipRect.w);
            if (high.x <= low.x || high.y <= low.y || command.ElemCount == 0) continue;
            const auto address = static_cast<std::uintptr_t>(std::bit_cast<GuiIdBits>(command.GetTexID()));
            device::bindTexture(std::bit_cast<const device::Object*>(address), kSecondUnit);
            drawTriangles({.vertices = static_cast<int>(command.ElemCount),
                           .firstVertex = firstIndex + static_cast<int>(command.IdxOffset),
                           .indices = indices_.object(),
                           .blend = kOver,
                           .scissor = {low.x, screen.y - high.y, high.x - low.x, high.y - low.y}});
        }
        firstIndex += list->IdxBuffer.Size;
    }
}

}  // namespace murmur
