#pragma once

#include <algorithm>
#include <deque>
#include <string>

#include "base/messages.h"
#include "base/stopwatch.h"

namespace murmur {

/// Holds the last few messages that the window shows.
class MessageLog {
public:
    struct Message {
        std::string text;
        bool isError = false;
        Stopwatch age;
    };

    explicit MessageLog(Notify echo) : echo_(std::move(echo)) {}

    /// Shows a message in the window and prints it to the terminal.
    void say(const std::string& text, bool isError = false) {
        // A drag can cause the same error in every frame, so print it only once.
        if (std::ranges::count(messages_, reword(text), &Message::text) == 0) echo_(text);
        show(text, isError);
    }

    /// Prints to the terminal only.
    void echo(const std::string& text) const { echo_(text); }

    /// Shows a message in the window only.
    void show(const std::string& said, bool isError) {
        const std::string text = reword(said);
        std::erase_if(messages_, [&](const Message& message) { return message.text == text; });
        messages_.push_back({text, isError, {}});
        if (messages_.size() > kMaxShown) messages_.pop_front();
    }

    const std::deque<Message>& recent() {
        std::erase_if(messages_, [](const Message& message) {
            return message.age.seconds() > (message.isError ? 9 : 5);
        });
        return messages_;
    }

    /// All text that names files passes through this. A browser hides folders that the visitor never sees.
    std::function<std::string(const std::string&)> reword = [](const std::string& text) { return text; };

private:
    static constexpr std::size_t kMaxShown = 4;
    Notify echo_;
    std::deque<Message> messages_;
};

}  // namespace murmur
