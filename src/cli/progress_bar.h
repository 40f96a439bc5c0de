#pragma once

#include <cstdint>

#include "base/stopwatch.h"
#include "cli/options.h"

namespace murmur::cli {

/// A bar with the time left, on standard error when that is a terminal.
class ProgressBar {
public:
    explicit ProgressBar(const Options& options);
    ~ProgressBar() { clear(); }
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void show(std::uint64_t done, std::uint64_t total);
    /// For a task that has no count. The bar goes when `fraction` reaches 1, and can then serve another.
    void showTask(std::string_view task, double fraction);

private:
    [[nodiscard]] bool isDue() const { return wanted_ && sinceShown_.seconds() >= 0.1; }
    void draw(double fraction, std::string_view label);
    void clear();

    bool wanted_;
    bool shown_ = false;
    bool inTask_ = false;
    Stopwatch sinceStart_;
    Stopwatch sinceShown_;
};

}  // namespace murmur::cli
