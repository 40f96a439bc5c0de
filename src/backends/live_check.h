#pragma once

#include <atomic>
#include <future>

#include "backends/checks.h"

namespace murmur {

/// Checks a backend against the reference from a snapshot, incrementally so that the window stays responsive.
/// The reference runs on another thread. For a large flock it steps only a sample of the boids.
class LiveCheck : NonCopyable {
public:
    LiveCheck(const Snapshot& start, std::unique_ptr<Backend> backend, const RunContext& context = {});
    ~LiveCheck();

    struct Verdict {
        bool equal = false;
        std::string text;
    };
    /// Returns the verdict once the check is over. It never waits for the reference.
    std::optional<Verdict> advance();
    [[nodiscard]] float progress() const {
        return static_cast<float>(stepsDone_) / static_cast<float>(steps_);
    }

private:
    void beginStep();

    Simulation subject_;
    std::uint32_t count_;
    std::uint32_t sample_;
    int steps_;
    int stepsDone_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::future<std::optional<Difference>> comparison_;
};

}  // namespace murmur
