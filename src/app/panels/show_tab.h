#pragma once

#include "app/files/saver.h"
#include "app/shell.h"

namespace murmur {

/// Shows the controls for presenting a flock: sharing, screens, the playlist and the remote control.
class ShowTab {
public:
    ShowTab(Editor& editor, Documents& documents, ShowRunner& showRunner, Saver& saver, Shell& shell)
        : editor_(editor), documents_(documents), showRunner_(showRunner), saver_(saver), shell_(shell) {}

    void show();

private:
    void showEntry(std::size_t index);
    void showPlaylist();
    void addPresentScene();

    Editor& editor_;
    Documents& documents_;
    ShowRunner& showRunner_;
    Saver& saver_;
    Shell& shell_;
    double typedSeconds_ = 0;
    bool isPlaylistEdited_ = false;
};

}  // namespace murmur
