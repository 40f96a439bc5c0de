#pragma once

#include <algorithm>
#include <deque>
#include <string>

#include "base/messages.h"
#include "base/stopwatch.h"

namespace murmur {

/// The last few things that the window had to say. Each also goes to the terminal.
class MessageLog {
public:
    struct Message {
        std::string text;
        bool isError = false;
        Stopwatch age;
    };

    explicit MessageLog(Notify echo) : echo_(std::move(echo)) {}

    void say(const std::string& text, bool isError = false) {
        // A drag can meet the same refusal in every frame.
        if (std::ranges::count(messages_, text, &Message::text) == 0) echo_(text);
        show(text, isError);
    }

    /// In the terminal alone.
    void echo(const std::string& text) const { echo_(text); }

    /// In the window alone.
    void show(const std::string& text, bool isError) {
        std::erase_if(messages_, [&](const Message& message) { return message.text == text; });
        messages_.push_back({text, isError, {}});
        if (messages_.size() > kMostShown) messages_.pop_front();
    }

    const std::deque<Message>& recent() {
        std::erase_if(messages_, [](const Message& message) {
            return message.age.seconds() > (message.isError ? 9 : 5);
        });
        return messages_;
    }

private:
    static constexpr std::size_t kMostShown = 4;
    Notify echo_;
    std::deque<Message> messages_;
};

}  // namespace murmur
