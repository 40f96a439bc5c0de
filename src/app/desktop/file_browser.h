#pragma once

#include "app/files/documents.h"

namespace murmur {

/// A dialog that handles Documents::fileRequest.
class FileBrowser {
public:
    explicit FileBrowser(Documents& documents);

    /// Call this once a frame, outside any other Dear ImGui window.
    void show();

private:
    struct Entry {
        bool isFile = false;
        std::string name;
    };

    void begin(FileRequest request);
    void enter(const Path& folder);
    void list();
    [[nodiscard]] bool saves() const { return !request_.suggestion.empty(); }
    [[nodiscard]] bool suits(const Path& file) const;
    void setName(const std::string& name);
    [[nodiscard]] Path typedPath() const;
    void accept(Path path);
    void showPlaces();
    void showEntries();
    void showAnswer();

    Documents& documents_;
    FileRequest request_;
    Path folder_;
    Path defaultFolder_;  ///< The folder in which the user last chose a file.
    std::vector<Entry> entries_;
    std::array<char, 4097> name_{};
    bool showsAll_ = false;
    bool wantsFocus_ = false;
    bool isDone_ = false;
    Path toReplace_;  ///< The file that the user is being asked whether to overwrite.
    Stopwatch sinceAsking_;
    std::string error_;
};

}  // namespace murmur
