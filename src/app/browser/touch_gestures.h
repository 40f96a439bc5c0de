#pragma once

#include <imgui.h>

#include <cfloat>
#include <map>

#include "app/window/input_queue.h"

namespace murmur {

/// The pointer is moved here when it leaves the canvas, or when the last finger lifts.
inline constexpr glm::dvec2 kNowhere(-FLT_MAX);

/// Turns fingers into the mouse input that the panels and tools understand.
///
/// On a panel, a tap clicks, a sideways drag moves a slider, an upright drag scrolls, and a rest shows the
/// tooltip. On the flock, one finger is the left button, and two are the right button and the wheel.
class TouchGestures {
public:
    explicit TouchGestures(InputQueue& input) : input_(input) {}

    /// Positions are in pixels.
    void press(int finger, glm::dvec2 place);
    void move(int finger, glm::dvec2 place);
    /// A touch that the browser has cancelled does not click.
    void lift(int finger, bool isCancelled);
    /// Call this once a frame, before the frame's input is taken. `scale` is the pixels in a CSS pixel.
    void advance(double seconds, double scale);

    [[nodiscard]] bool isResting() const;

private:
    enum class Gesture { None, Undecided, Drag, Scroll, Pinch, Over };

    void decide(glm::dvec2 place);
    void beginDrag();
    void beginPinch();
    void followPinch();
    void scrollBy(double pixels) const;

    InputQueue& input_;
    std::map<int, glm::dvec2> fingers_;
    Gesture gesture_ = Gesture::None;
    glm::dvec2 start_{0};
    double secondsHeld_ = 0;
    double scale_ = 1;
    bool isOnPanel_ = false;
    double spread_ = 0;     ///< The distance between two fingers.
    ImGuiID scrolled_ = 0;  ///< The Dear ImGui window that an upright drag scrolls, if there is one.
    double scrolledInFrame_ = 0;
    double scrollSpeed_ = 0;  ///< In pixels a second. It carries on after the finger lifts.
};

}  // namespace murmur
