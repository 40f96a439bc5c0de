#pragma once

#include <array>
#include <deque>
#include <glm/vec2.hpp>
#include <set>
#include <variant>
#include <vector>

namespace murmur {

/// A key event, with GLFW's codes.
struct KeyEvent {
    int key = 0;
    int scancode = 0;
    int action = 0;
    int modifiers = 0;

    [[nodiscard]] bool isPress() const;
    [[nodiscard]] bool repeats() const;
    /// Returns whether Ctrl, Alt or Super is down.
    [[nodiscard]] bool isModified() const;
    [[nodiscard]] bool isShifted() const;
};

/// The input that one frame handles. Positions are in window points, not pixels.
struct FrameInput {
    std::vector<KeyEvent> keys;
    std::vector<unsigned> letters;
    std::vector<glm::dvec2> path;  ///< The pointer's positions since the last frame.
    glm::dvec2 wheel{0};
    // The remaining fields hold the state after those events.
    glm::dvec2 pointer{0};
    std::array<bool, 3> buttons{};
    std::set<int> heldKeys;
};

/// Queues keyboard and mouse input in order. Panels and tools sample the input state once a frame, so a
/// backlog is spread over several frames. Each click then takes effect in order and at its own position.
class InputQueue {
public:
    struct Move {
        glm::dvec2 to;
    };
    struct Button {
        std::size_t index;
        bool isDown;
    };
    struct Wheel {
        glm::dvec2 turn;
    };
    struct Letter {
        unsigned code;
    };
    using Input = std::variant<Move, Button, Wheel, KeyEvent, Letter>;

    void add(const Input& input);
    FrameInput takeFrame();
    [[nodiscard]] bool isEmpty() const { return waiting_.empty(); }

private:
    std::deque<Input> waiting_;
    FrameInput last_;
};

}  // namespace murmur
