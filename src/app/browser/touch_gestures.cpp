#include "app/browser/touch_gestures.h"

#include <imgui_internal.h>

#include <cmath>
#include <glm/geometric.hpp>

#include "app/editor/navigation.h"

namespace murmur {
namespace {

/// A finger that moves fewer CSS pixels than this is holding still.
constexpr double kSlop = 8;
/// A finger on the flock waits this long for a second one, so that a pinch does not begin by using the tool.
constexpr double kSecondsBeforeTool = 0.15;
constexpr double kSecondsBeforeTip = 0.5;
/// A flung list loses 63% of its speed in this time.
constexpr double kGlideSeconds = 0.3;
constexpr std::size_t kLeftButton = 0;
constexpr std::size_t kRightButton = 1;

ImGuiWindow* windowAt(glm::dvec2 place) {
    const ImVec2 point(static_cast<float>(place.x), static_cast<float>(place.y));
    // The list runs from back to front.
    ImGuiWindow* top = nullptr;
    for (ImGuiWindow* window : GImGui->Windows) {
        const bool takesInput =
            window->Active && !window->Hidden && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0;
        if (takesInput && window->OuterRectClipped.Contains(point)) top = window;
    }
    return top;
}

ImGuiID scrollableAround(ImGuiWindow* window) {
    while (window != nullptr && window->ScrollMax.y == 0)
        window = (window->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? window->ParentWindow : nullptr;
    return window != nullptr ? window->ID : 0;
}

}  // namespace

void TouchGestures::press(int finger, glm::dvec2 place) {
    const bool mayPinch = !isOnPanel_ && (gesture_ == Gesture::Undecided || gesture_ == Gesture::Drag);
    if (gesture_ != Gesture::None && !mayPinch) return;
    fingers_[finger] = place;
    if (mayPinch) return beginPinch();
    ImGuiWindow* window = windowAt(place);
    gesture_ = Gesture::Undecided;
    start_ = place;
    secondsHeld_ = 0;
    isOnPanel_ = window != nullptr;
    scrolled_ = scrollableAround(window);
    scrollSpeed_ = 0;
    input_.add(InputQueue::Move{place});
}

void TouchGestures::beginDrag() {
    gesture_ = Gesture::Drag;
    input_.add(InputQueue::Button{kLeftButton, true});
}

void TouchGestures::beginPinch() {
    if (gesture_ == Gesture::Drag) input_.add(InputQueue::Button{kLeftButton, false});
    gesture_ = Gesture::Pinch;
    spread_ = 0;
    followPinch();
    input_.add(InputQueue::Button{kRightButton, true});
}

void TouchGestures::followPinch() {
    const glm::dvec2 first = fingers_.begin()->second;
    const glm::dvec2 second = fingers_.rbegin()->second;
    const double spread = std::max(glm::distance(first, second), kSlop * scale_);
    input_.add(InputQueue::Move{(first + second) / 2.0});
    if (spread_ > 0) input_.add(InputQueue::Wheel{{0, std::log(spread / spread_) / std::log(kZoomPerNotch)}});
    spread_ = spread;
}

void TouchGestures::decide(glm::dvec2 place) {
    const glm::dvec2 moved = place - start_;
    if (glm::length(moved) < kSlop * scale_) return;
    if (scrolled_ == 0 || std::abs(moved.x) > std::abs(moved.y)) return beginDrag();
    gesture_ = Gesture::Scroll;
    input_.add(InputQueue::Move{kNowhere});
}

void TouchGestures::move(int finger, glm::dvec2 place) {
    if (!fingers_.contains(finger)) return;
    const glm::dvec2 before = std::exchange(fingers_[finger], place);
    if (gesture_ == Gesture::Undecided) decide(place);
    if (gesture_ == Gesture::Drag) input_.add(InputQueue::Move{place});
    if (gesture_ == Gesture::Scroll) scrolledInFrame_ += before.y - place.y;
    if (gesture_ == Gesture::Pinch) followPinch();
}

void TouchGestures::lift(int finger, bool isCancelled) {
    if (fingers_.erase(finger) == 0) return;
    if (gesture_ == Gesture::Undecided && !isCancelled) beginDrag();
    if (gesture_ == Gesture::Drag) input_.add(InputQueue::Button{kLeftButton, false});
    if (gesture_ == Gesture::Pinch) input_.add(InputQueue::Button{kRightButton, false});
    // The finger that remains of a pinch does nothing.
    gesture_ = fingers_.empty() ? Gesture::None : Gesture::Over;
    input_.add(InputQueue::Move{kNowhere});
}

void TouchGestures::scrollBy(double pixels) const {
    ImGuiWindow* window = ImGui::FindWindowByID(scrolled_);
    if (window != nullptr && pixels != 0)
        ImGui::SetScrollY(window, window->Scroll.y + static_cast<float>(pixels));
}

void TouchGestures::advance(double seconds, double scale) {
    scale_ = scale;
    if (gesture_ == Gesture::Undecided && !isOnPanel_ && secondsHeld_ >= kSecondsBeforeTool) beginDrag();
    secondsHeld_ += seconds;
    double pixels = std::exchange(scrolledInFrame_, 0);
    if (gesture_ == Gesture::Scroll) {
        if (seconds > 0) scrollSpeed_ = std::lerp(scrollSpeed_, pixels / seconds, 0.5);
    } else {
        constexpr double kSlowestGlide = 40;
        scrollSpeed_ *= std::exp(-seconds / kGlideSeconds);
        if (std::abs(scrollSpeed_) < kSlowestGlide * scale) scrollSpeed_ = 0;
        pixels += scrollSpeed_ * seconds;
    }
    scrollBy(pixels);
}

bool TouchGestures::isResting() const {
    return gesture_ == Gesture::Undecided && secondsHeld_ >= kSecondsBeforeTip;
}

}  // namespace murmur
