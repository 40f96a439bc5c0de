#pragma once

#include "app/shell.h"
#include "session/session.h"

namespace murmur {

/// Plays the sounds that a scene's tracks follow, while the flock runs in real time.
class MusicPlayer {
public:
    MusicPlayer(Shell& shell, const Session& session) : shell_(shell), session_(session) {}

    /// Call this once a frame, with the time since the last one.
    void advance(double seconds);

private:
    Shell& shell_;
    const Session& session_;
    Names playing_;
    double heard_ = 0;  ///< Where the sound is, or would be, in seconds.
    double secondsInStep_ = 0;
    double secondsToWait_ = 0;
};

}  // namespace murmur
