#pragma once

#include "app/editor/editor.h"

namespace murmur {

/// The bar at the bottom of the window. It shows a replay's slider, or a lane for each track of a live scene.
class TimelineBar {
public:
    explicit TimelineBar(Editor& editor) : editor_(editor) {}

    /// A compact window shows the tracks only if they are wanted, but always shows a replay.
    void show(bool wantsTracks);
    /// Returns the height in Dear ImGui's points, including the margin, or 0 while the bar is hidden.
    [[nodiscard]] float height() const { return height_; }

private:
    /// Maps between steps and horizontal positions in a lane.
    struct Scale {
        double first = 0;
        double last = 1;
        float left = 0;
        float width = 1;

        [[nodiscard]] float xOf(double step) const;
        [[nodiscard]] std::uint64_t stepAt(float x) const;
    };

    void showReplay(Timeline& replay);
    void showTracks();
    void showRuler();
    void showLane(const Track& track);
    void showPoints(const Track& track, float middle);
    void showLaneButtons(const Track& track);
    void scrubTo(std::uint64_t step);

    Editor& editor_;
    Scale scale_;
    float height_ = 0;
};

}  // namespace murmur
