#include "cli/progress_bar.h"

#include "base/text.h"
#include "platform/terminal.h"

namespace murmur::cli {

ProgressBar::ProgressBar(const Options& options)
    : wanted_(!options.quiet && platform::errorsGoToTerminal()) {}

void ProgressBar::show(std::uint64_t done, std::uint64_t total) {
    if (done == 0 || !isDue()) return;
    draw(static_cast<double>(done) / static_cast<double>(total),
         fmt::format("{} of {}", withCommas(done), withCommas(total)));
}

void ProgressBar::showTask(std::string_view task, double fraction) {
    if (!inTask_) {
        sinceStart_.restart();
        sinceShown_.restart();
    }
    inTask_ = fraction < 1;
    if (!inTask_) return clear();
    if (fraction > 0 && isDue()) draw(fraction, task);
}

void ProgressBar::draw(double fraction, std::string_view label) {
    constexpr int kWidth = 30;
    sinceShown_.restart();
    shown_ = true;
    const auto left = static_cast<std::uint64_t>(sinceStart_.seconds() * (1 - fraction) / fraction);
    const std::string bar(static_cast<std::size_t>(fraction * kWidth), '=');
    const std::string line =
        fmt::format("\r[{:<{}}] {}, {}:{:02} left\033[K", bar, kWidth, label, left / 60, left % 60);
    // Errors are ignored, because a closed terminal must not prevent the outputs from being saved.
    (void)std::fputs(line.c_str(), stderr);
}

void ProgressBar::clear() {
    if (shown_) (void)std::fputs("\r\033[K", stderr);
    shown_ = false;
}

}  // namespace murmur::cli
