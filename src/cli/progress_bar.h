#pragma once

#include <cstdint>

#include "base/stopwatch.h"
#include "cli/options.h"

namespace murmur::cli {

/// Draws a progress bar with the time left on standard error, if that is a terminal.
class ProgressBar : NonCopyable {
public:
    explicit ProgressBar(const Options& options);
    ~ProgressBar() { clear(); }

    void show(std::uint64_t done, std::uint64_t total);
    /// Shows a task that has no count. The bar is cleared when `fraction` reaches 1, and can then be reused.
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
