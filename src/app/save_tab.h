#pragma once

#include "app/saver.h"

namespace murmur {

/// The buttons for a Saver, and a field for opening files.
class SaveTab {
public:
    SaveTab(Studio& studio, Saver& saver) : studio_(studio), saver_(saver) {}

    void show();

private:
    void showRun();
    void showExports();

    Studio& studio_;
    Saver& saver_;
    std::array<char, 1024> path_{};
    std::array<int, 2> size_{1920, 1080};
    float seconds_ = 10;
    bool fromRecording_ = true;
};

}  // namespace murmur
