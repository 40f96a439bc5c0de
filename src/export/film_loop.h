#pragma once

#include "export/picture.h"

namespace murmur {

/// Makes a film loop. Its first frames are held back, and its last ones dissolve into them, so it ends just
/// where it starts.
class FilmLoop {
public:
    /// There must be at least twice as many `frames` as the dissolve takes.
    FilmLoop(const OutputPath& film, std::uint64_t frames, std::uint64_t dissolving)
        : start_(film), frames_(frames), dissolving_(dissolving) {}

    /// Returns the picture to write for the next frame, or null if that is held back.
    const Picture* add(const Picture& frame);

private:
    Spool start_;
    std::uint64_t frames_;
    std::uint64_t dissolving_;
    std::uint64_t added_ = 0;
    Picture mixed_{0, 0};
};

}  // namespace murmur
