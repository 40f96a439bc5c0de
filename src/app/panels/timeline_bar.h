#pragma once

#include "app/editor/editor.h"

namespace murmur {

/// Along the bottom of the window: a replay's slider, or a lane for each track of a live scene.
class TimelineBar {
public:
    explicit TimelineBar(Editor& editor) : editor_(editor) {}

    void show();
    /// In Dear ImGui's points, with its margin; 0 while there is nothing to show.
    [[nodiscard]] float height() const { return height_; }

private:
    /// The steps that a lane spans, and where it lies.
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
