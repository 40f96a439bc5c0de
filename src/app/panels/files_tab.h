#pragma once

#include "app/files/exports.h"
#include "app/files/saver.h"
#include "app/shell.h"

namespace murmur {

/// The buttons that open, save and export files.
class FilesTab {
public:
    FilesTab(Editor& editor, Documents& documents, Saver& saver, Exports& exports, Shell& shell)
        : editor_(editor), documents_(documents), saver_(saver), exports_(exports), shell_(shell) {}

    void show();

private:
    void showOpening();
    void showRun();
    void showExports();

    Editor& editor_;
    Documents& documents_;
    Saver& saver_;
    Exports& exports_;
    Shell& shell_;
    std::array<int, 2> size_{1920, 1080};
    double seconds_ = 10;
    double loopSeconds_ = 0;
    bool fromRecording_ = true;
};

}  // namespace murmur
