#pragma once

#include <array>
#include <deque>
#include <glm/vec2.hpp>
#include <set>
#include <variant>
#include <vector>

namespace murmur {

/// As GLFW reports it.
struct KeyEvent {
    int key = 0;
    int scancode = 0;
    int action = 0;
    int modifiers = 0;

    [[nodiscard]] bool isPress() const;
    [[nodiscard]] bool repeats() const;
    /// Whether Ctrl, Alt or Super is down.
    [[nodiscard]] bool isModified() const;
    [[nodiscard]] bool isShifted() const;
};

/// What one frame acts on. Places are in the window's points.
struct FrameInput {
    std::vector<KeyEvent> keys;
    std::vector<unsigned> letters;
    std::vector<glm::dvec2> path;  ///< Of the pointer, since the last frame.
    glm::dvec2 wheel{0};
    // How things stand after those.
    glm::dvec2 pointer{0};
    std::array<bool, 3> buttons{};
    std::set<int> heldKeys;
};

/// All that is typed and clicked, in order. Panels and tools see only how things stand once a frame, so after
/// a slow frame this deals the input out over several: each click then acts where and when it was made.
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
