#pragma once

#include "app/files/saver.h"
#include "app/panels/screens.h"

namespace murmur {

/// What puts the flock before others: sharing, the screens, the playlist and the remote control.
class ShowTab {
public:
    ShowTab(Studio& studio, Saver& saver, Screens& screens)
        : studio_(studio), saver_(saver), screens_(screens) {}

    void show();

private:
    void showScreens();
    void showEntry(std::size_t index);
    void showPlaylist();
    void addPresentScene();
    void showRemote() const;

    Studio& studio_;
    Saver& saver_;
    Screens& screens_;
    std::optional<std::size_t> chosenMonitor_;
    double typedSeconds_ = 0;
    bool isPlaylistEdited_ = false;
};

}  // namespace murmur
