#pragma once

#include <fmt/format.h>
#include <imgui.h>

#include <array>
#include <glm/vec2.hpp>
#include <string_view>

#include "app/window/layout.h"
#include "scene/slider.h"

// Small widgets that the panels share.
namespace murmur::ui {

constexpr ImU32 kAccent = IM_COL32(62, 230, 196, 255);
constexpr ImU32 kWarning = IM_COL32(255, 138, 122, 255);
constexpr ImU32 kCaution = IM_COL32(255, 200, 97, 255);
/// These widths are in lines of text.
constexpr float kLabelWidth = 8.4F;
constexpr float kNumberWidth = 4;

/// Holds formatted text on the stack, to avoid allocating in every frame.
class Label {
public:
    template <class... Args>
    explicit Label(fmt::format_string<Args...> text, Args&&... args) {
        fmt::format_to_n(letters_.data(), letters_.size() - 1, text, std::forward<Args>(args)...);
    }
    /// Turns a name such as "max_speed" into "Max speed".
    static Label of(std::string_view name);
    operator const char*() const { return letters_.data(); }  // NOLINT(google-explicit-constructor)

private:
    std::array<char, 400> letters_{};
};

/// Converts a length in lines of text to Dear ImGui's units.
inline float em(float lines) {
    return lines * ImGui::GetFontSize();
}
/// Converts a window pixel to Dear ImGui's coordinates.
inline ImVec2 pointOf(glm::dvec2 pixel) {
    const glm::vec2 point = glm::vec2(pixel) / ImGui::GetIO().DisplayFramebufferScale.x;
    return {point.x, point.y};
}
/// Returns the width of each of `count` equal items that fill the rest of the line.
float partOfLine(int count);

/// If MURMUR_WIDGETS=FILE is set, writes a line to FILE for each named widget in the frame: the x and y of
/// its centre in pixels, and its name. Tests and scripts use this to find widgets.
void publishPlaces();
/// Keeps those lines for publishedPlaces(), whether or not there is a file.
void keepPlaces();
const std::string& publishedPlaces();
/// Sets the width of the next item, and names it for MURMUR_WIDGETS.
void prepareNext(std::string_view name, float width);
/// Names the last item for MURMUR_WIDGETS. Buttons and rows name themselves.
void nameLast(std::string_view name);

/// Shows a tooltip while the last item is hovered.
void tip(const char* text);
bool button(const char* label, const char* help, float width = 0, bool lit = false);
/// Shows wrapped text, which is dimmed unless a colour is given.
void note(const char* text, ImU32 color = 0);
void heading(const char* text);
/// Draws the marker for a track's point.
void diamond(ImVec2 middle, bool isLarge, ImU32 color);
/// Shows a label, and sizes the next item to fill the line except for `spare`. If `overrider` is given, a
/// badge beside the label warns that it overrides this row's value.
void beginRow(const char* label, const char* help, float spare = 0, std::string_view overrider = {});
/// Shows a slider with the current item width, then an editable number that takes kNumberWidth more.
bool slider(double& number, const Slider& scale);
/// Shows a slider for a number that is not a scene key, and clamps the number to `range`.
bool boundedSlider(double& number, Range range);
/// Shows a bounded slider as a labelled row.
bool sliderRow(const char* label, const char* help, double& number, Range range);
/// Shows the header of a collapsible section, and returns whether it is open.
bool section(const char* title);
/// Shows a clickable line of a list. `id` must be unique within the list.
bool textItem(int id, std::string_view text, bool isChosen, ImU32 color = 0, float width = 0);
/// Draws text literally, even if it contains Dear ImGui's "##", and clips it to `width`.
void clippedText(ImVec2 corner, float width, ImU32 color, std::string_view text);
/// Begins a child window that fills what is left. The arrow keys pass in and out of it as if it were none.
void beginScrolling(const char* name);
/// Begins an undecorated window with its `pivot` point at `place`. A size of 0 fits the content.
void beginFloating(const char* name, ImVec2 place, ImVec2 pivot, ImVec2 size = {0, 0},
                   ImGuiWindowFlags flags = 0);

}  // namespace murmur::ui
