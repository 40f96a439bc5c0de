#pragma once

#include "app/measure_tab.h"
#include "app/save_tab.h"
#include "app/tuning_tab.h"

namespace murmur {

/// The panel at the left: the scene, the transport buttons and the tabs.
class Panel {
public:
    /// In lines of text, with its margin.
    static constexpr float kRightEdge = 22.4F;

    Panel(Studio& studio, Saver& saver);

    void show();
    /// The low and high corners of what it hides, in clip coordinates.
    static glm::vec4 covered();

private:
    static constexpr float kMargin = 0.7F;

    enum class Tab { Tune, Look, Measure, Save, Share };
    void showScenePicker();
    void showTransport();
    void showStatus() const;
    void showTabs();

    Studio& studio_;
    Tab tab_;
    float frameSeconds_ = 1.0F / 60;
    TuningTab tuning_;
    MeasureTab measure_;
    SaveTab save_;
};

}  // namespace murmur
