#pragma once

#include <fmt/format.h>
#include <imgui.h>

#include <array>
#include <glm/vec2.hpp>
#include <string_view>

#include "scene/slider.h"

// The small pieces that the panels share.
namespace murmur::ui {

constexpr ImU32 kAccent = IM_COL32(62, 230, 196, 255);
constexpr ImU32 kWarning = IM_COL32(255, 138, 122, 255);
constexpr ImU32 kCaution = IM_COL32(255, 200, 97, 255);
/// In lines of text.
constexpr float kLabelWidth = 8.4F;
constexpr float kNumberWidth = 4;

/// Formatted text on the stack, so that a frame allocates nothing.
class Label {
public:
    template <class... Args>
    explicit Label(fmt::format_string<Args...> text, Args&&... args) {
        fmt::format_to_n(letters_.data(), letters_.size() - 1, text, std::forward<Args>(args)...);
    }
    /// "max_speed" as "Max speed".
    static Label of(std::string_view name);
    operator const char*() const { return letters_.data(); }  // NOLINT(google-explicit-constructor)

private:
    std::array<char, 400> letters_{};
};

/// A length in lines of text.
inline float em(float lines) {
    return lines * ImGui::GetFontSize();
}
/// A pixel of the window in Dear ImGui's coordinates.
inline ImVec2 pointOf(glm::dvec2 pixel) {
    const glm::vec2 point = glm::vec2(pixel) / ImGui::GetIO().DisplayFramebufferScale.x;
    return {point.x, point.y};
}
/// The width of one of `count` items that fill the rest of the line.
float partOfLine(int count);

/// If the environment has MURMUR_WIDGETS=FILE, this keeps a line there for each button and row of the frame:
/// the x and y of its middle, in pixels, and its name. Tests and scripts find them by that.
void publishPlaces();
/// For an item that is no button or row.
void nameNext(std::string_view name);
void nameLast(std::string_view name);

/// For the last item.
void tip(const char* text);
bool button(const char* label, const char* help, float width = 0, bool lit = false);
/// Wrapped; dim unless given a colour.
void note(const char* text, ImU32 color = 0);
void heading(const char* text);
/// The mark of a track's point.
void diamond(ImVec2 middle, bool isLarge, ImU32 color);
/// Writes a label, with any `word` of warning beside it, and sizes the next item to fill the line but for
/// `spare`.
void beginRow(const char* label, const char* help, float spare = 0, std::string_view word = {});
/// A track as wide as the next item, and after it the number, which can be typed. That needs kNumberWidth
/// more.
bool slider(double& number, const Slider& scale);
/// For a number that is no key. It stays within `range`.
bool boundedSlider(double& number, Range range);
/// The same, as a row.
bool sliderRow(const char* label, const char* help, double& number, Range range);
/// The heading of a section that folds. Returns whether it is open.
bool section(const char* title);
/// A line of a list, which can be clicked. `id` tells it from the others.
bool textItem(int id, std::string_view text, bool isChosen, ImU32 color = 0, float width = 0);
/// Text that stays text, whatever marks it has, cut off at this width.
void clippedText(ImVec2 corner, float width, ImU32 color, std::string_view text);
/// A borderless window with the point `pivot` of itself at `place`. A size of 0 fits the content.
void beginFloating(const char* name, ImVec2 place, ImVec2 pivot, ImVec2 size = {0, 0},
                   ImGuiWindowFlags flags = 0);

}  // namespace murmur::ui
