#pragma once

#include "app/editor/stepper.h"
#include "app/panels/scene_picker.h"

namespace murmur {

/// The panel at the left, or under the flock on a phone: the scene, the transport buttons and the tabs.
class Panel {
public:
    /// The width is in lines of text.
    static constexpr float kWidth = 22.8F;

    struct Tab {
        const char* name;
        std::function<void()> show;
    };

    Panel(Editor& editor, Stepper& stepper, const UnsavedEdits& unsaved, ScenePicker& picker,
          std::vector<Tab> tabs)
        : editor_(editor), stepper_(stepper), unsaved_(unsaved), picker_(picker), tabs_(std::move(tabs)) {}

    /// `crowded` is the fraction of the boids that are in sampled cells.
    void show(double crowded);

    std::string_view openTab = "Tune";

private:
    void showScene();
    void showTransport();
    void showEditing();
    void showStatus(double crowded) const;
    void showRun(double crowded);
    void showTabs(const std::vector<Tab>& tabs);

    Editor& editor_;
    Stepper& stepper_;
    const UnsavedEdits& unsaved_;
    ScenePicker& picker_;
    std::vector<Tab> tabs_;
    float frameSeconds_ = 1.0F / 60;
    bool isEdited_ = false;
    Stopwatch sinceEditCheck_;
};

}  // namespace murmur
