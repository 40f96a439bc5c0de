#pragma once

#include "app/panels/files_tab.h"
#include "app/panels/measure_tab.h"
#include "app/panels/scene_picker.h"
#include "app/panels/show_tab.h"
#include "app/panels/tuning_tab.h"

namespace murmur {

/// The panel at the left: the scene, the transport buttons and the tabs.
class Panel {
public:
    /// In lines of text.
    static constexpr float kWidth = 22.8F;

    Panel(Studio& studio, Saver& saver, ScenePicker& picker, Screens& screens);

    void show(int pixelsWide);

    [[nodiscard]] const Statistics& statistics() const { return measure_.latest(); }

private:
    enum class Tab { Tune, Look, Measure, Files, Show };
    void showScene();
    void showTransport();
    void showEditing();
    void showStatus() const;
    void showTabs();

    Studio& studio_;
    ScenePicker& picker_;
    Tab tab_;
    float frameSeconds_ = 1.0F / 60;
    bool isEdited_ = false;
    Stopwatch sinceLookForEdits_;
    TuningTab tuning_;
    MeasureTab measure_;
    FilesTab files_;
    ShowTab show_;
};

}  // namespace murmur
