#pragma once

#include "app/files/saver.h"

namespace murmur {

/// The buttons for a Saver, and the files to open.
class FilesTab {
public:
    FilesTab(Studio& studio, Saver& saver) : studio_(studio), saver_(saver) {}

    void show();

private:
    void showOpening();
    void showRun();
    void showExports();

    Studio& studio_;
    Saver& saver_;
    std::array<int, 2> size_{1920, 1080};
    double seconds_ = 10;
    bool fromRecording_ = true;
};

}  // namespace murmur
