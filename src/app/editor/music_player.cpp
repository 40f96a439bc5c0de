#include "app/editor/music_player.h"

#include "scene/directing.h"

namespace murmur {

void MusicPlayer::advance(double seconds) {
    constexpr double kMostDrift = 0.2;
    // A flock that cannot keep up would make the sound stutter, so it must first stay in step for this long.
    constexpr double kSecondsToTrust = 1;

    const Music music = Music::of(session_.scene());
    const double rate = session_.scene()[key::world_rate];
    const std::uint64_t step = session_.simulation().stepCount();
    const double shown = std::max(static_cast<double>(step) - 1 + session_.blend(), 0.0) / rate;
    heard_ += seconds;
    secondsInStep_ += seconds;
    const bool isRunning = !session_.paused && music.isInStep && step < music.lastStep;
    const bool hasDrifted = std::abs(shown - heard_) > kMostDrift;
    if (!isRunning || hasDrifted) {
        secondsToWait_ = isRunning && secondsInStep_ < 2 * kSecondsToTrust ? kSecondsToTrust : 0;
        secondsInStep_ = 0;
        heard_ = shown;
    }
    const Names wanted = isRunning && !hasDrifted && secondsInStep_ >= secondsToWait_ ? music.files : Names();
    if (wanted == playing_) return;
    playing_ = wanted;
    heard_ = shown;
    shell_.playSounds(playing_, shown);
}

}  // namespace murmur
