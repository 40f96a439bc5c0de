#pragma once

#include "app/files/documents.h"

namespace murmur {

/// A dialog that answers the studio's FileRequest.
class FileBrowser {
public:
    explicit FileBrowser(Documents& documents);

    /// Call once a frame, outside any other window.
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
    Path usualFolder_;  ///< Where the user last went for a file.
    std::vector<Entry> entries_;
    std::array<char, 4097> name_{};
    bool showsAll_ = false;
    bool wantsFocus_ = false;
    bool isDone_ = false;
    Path toReplace_;  ///< While the user is asked whether to.
    Stopwatch sinceAsking_;
    std::string error_;
};

}  // namespace murmur
