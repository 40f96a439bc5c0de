#include "app/window/input_queue.h"

#include <algorithm>

#include "app/window/key_codes.h"
#include "base/overloaded.h"

namespace murmur {
namespace {

/// Returns whether later input may depend on this input's effect, as typing does on Backspace or Ctrl-A.
bool endsFrame(const InputQueue::Input& input) {
    const auto* event = std::get_if<KeyEvent>(&input);
    if (event == nullptr) return std::holds_alternative<InputQueue::Button>(input);
    const bool isModifier = event->key >= GLFW_KEY_LEFT_SHIFT && event->key <= GLFW_KEY_RIGHT_SUPER;
    return event->isPress() && !isModifier && (event->key >= GLFW_KEY_ESCAPE || event->isModified());
}

}  // namespace

bool KeyEvent::isPress() const {
    return action != GLFW_RELEASE;
}

bool KeyEvent::repeats() const {
    return action == GLFW_REPEAT;
}

bool KeyEvent::isModified() const {
    return (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0;
}

bool KeyEvent::isShifted() const {
    return (modifiers & GLFW_MOD_SHIFT) != 0;
}

void InputQueue::add(const Input& input) {
    const auto isRepeat = [](const Input& each) {
        const auto* event = std::get_if<KeyEvent>(&each);
        return event != nullptr && event->repeats();
    };
    // Queue at most one repeat. Repeats can outpace frames, and must stop when the key is released.
    if (!isRepeat(input) || std::ranges::none_of(waiting_, isRepeat)) waiting_.push_back(input);
}

FrameInput InputQueue::takeFrame() {
    FrameInput frame{{}, {}, {}, {0, 0}, last_.pointer, last_.buttons, last_.heldKeys};
    const Overloaded take{[&](const Move& move) { frame.pointer = frame.path.emplace_back(move.to); },
                          [&](const Button& button) { frame.buttons.at(button.index) = button.isDown; },
                          [&](const Wheel& wheel) { frame.wheel += wheel.turn; },
                          [&](const Letter& letter) { frame.letters.push_back(letter.code); },
                          [&](const KeyEvent& event) {
                              frame.keys.push_back(event);
                              frame.heldKeys.erase(event.key);
                              if (event.isPress()) frame.heldKeys.insert(event.key);
                          }};
    for (bool isFirst = true, isOver = false; !waiting_.empty() && !isOver; isFirst = false) {
        // A button event gets its own frame, so that a drag reaches its end before the release.
        if (!isFirst && std::holds_alternative<Button>(waiting_.front())) break;
        std::visit(take, waiting_.front());
        isOver = endsFrame(waiting_.front());
        waiting_.pop_front();
    }
    last_ = frame;
    return frame;
}

}  // namespace murmur
