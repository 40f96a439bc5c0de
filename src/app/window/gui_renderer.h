#pragma once

#include <imgui.h>

#include "device/program.h"
#include "render/target.h"

namespace murmur {

/// Returns what Dear ImGui needs to draw a texture, which must live until the frame ends.
ImTextureID guiIdOf(const Texture& texture);

/// Draws Dear ImGui's triangles on the screen, through the device.
class GuiRenderer : NonCopyable {
public:
    /// Call this whenever the fonts have changed.
    void uploadFonts();
    void draw(const ImDrawData& data);

private:
    void upload(const ImDrawData& data);

    device::ShaderLibrary shaders_;
    device::Program program_{shaders_, {{"gui/gui.vert", "gui/gui.frag"}, "#version 330\n"}};
    Texture fonts_;
    device::Buffer vertices_;
    device::Buffer indices_;
};

}  // namespace murmur
