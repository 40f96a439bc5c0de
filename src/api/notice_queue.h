#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <string>

namespace murmur {

/// Notices that wait to be asked for. A game may repeat a call in every frame, so each is kept once.
class NoticeQueue {
public:
    void add(const std::string& notice) {
        if (std::ranges::count(recent_, notice) > 0) return;
        recent_.push_back(notice);
        if (recent_.size() > kMaxKept) recent_.pop_front();
        waiting_ = std::min(waiting_ + 1, recent_.size());
    }

    std::optional<std::string> take() {
        if (waiting_ == 0) return std::nullopt;
        const std::string& oldest = recent_[recent_.size() - waiting_];
        --waiting_;
        return oldest;
    }

private:
    static constexpr std::size_t kMaxKept = 64;

    std::deque<std::string> recent_;
    std::size_t waiting_ = 0;  ///< The newest this many.
};

}  // namespace murmur
