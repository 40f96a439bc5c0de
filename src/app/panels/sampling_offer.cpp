#include "app/panels/sampling_offer.h"

#include "app/window/widgets.h"
#include "base/text.h"
#include "notices/notices.h"

namespace murmur {
namespace {

/// Steps this long make the window unresponsive, so the flock is paused until the user answers.
constexpr double kUnbearableMilliseconds = 1500;

}  // namespace

void SamplingOffer::answer(bool samples) {
    if (samples) editor_.submit(setValue(key::flock_crowd_limit, kSuggestedCrowdLimit));
    if (!samples) declinedFor_ = editor_.session.source();
    if (hasPaused_) editor_.session.paused = false;
}

void SamplingOffer::show(double meanNeighbors, double millisecondsPerStep) {
    Session& session = editor_.session;
    // Hysteresis stops the offer from flickering when a step is slightly faster.
    const double leeway = isShown_ ? 1.5 : 1;
    const bool mayOffer = session.timeline() == nullptr && declinedFor_.lock() != session.source();
    const bool isDense =
        isSlowedByDensity(editor_.scene(), leeway * meanNeighbors, leeway * millisecondsPerStep);
    const bool wasShown = std::exchange(isShown_, mayOffer && isDense);
    hasPaused_ = hasPaused_ && isShown_;
    if (!isShown_) return;
    if (!wasShown) editor_.messages.echo(densityNotice(editor_.scene(), meanNeighbors, millisecondsPerStep));
    if (!hasPaused_ && !session.paused && session.guest() == nullptr &&
        millisecondsPerStep > kUnbearableMilliseconds)
        hasPaused_ = session.paused = true;

    ui::beginFloating(
        "sampling", {ui::middleBesidePanel(), ui::bottomAbovePanel() - ui::em(ui::layout.isCompact ? 1 : 7)},
        {0.5, 1});
    ImGui::PushTextWrapPos(ui::widthBesidePanel() - ui::em(0.8F));
    ImGui::TextUnformatted(ui::Label(
        "This flock is dense, and so slow: each boid sees {} others.{}",
        withCommas(std::llround(std::min<double>(meanNeighbors, editor_.simulation().recentCount() - 1))),
        hasPaused_ && session.paused ? " It is paused." : ""));
    ImGui::TextDisabled("Sampling crowds is much quicker, but it changes how the flock moves.");
    ImGui::PopTextWrapPos();
    ImGui::Dummy({0, ui::em(0.2F)});
    if (ui::button("Sample crowds",
                   ui::Label("Sets flock.crowd_limit to {}. Undo takes it back.", kSuggestedCrowdLimit), 0,
                   true))
        answer(true);
    ImGui::SameLine();
    if (ui::button("Keep it exact", "Every boid goes on seeing all its neighbours.")) answer(false);
    ImGui::End();
}

}  // namespace murmur
