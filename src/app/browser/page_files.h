#pragma once

#include "app/files/documents.h"

namespace murmur {

/// Connects the program's files, which live in memory, to the browser. A saved file becomes a download, a
/// file to open comes from the browser's picker, and the page is told when there is work to keep.
class PageFiles : NonCopyable {
public:
    PageFiles(Editor& editor, Documents& documents);

    /// Call this after each frame.
    void advance();
    /// Writes the draft if there has been an edit, and tells the page.
    void keepWork();
    /// Call this after opening a link, whose scene then counts as the one that the page started with.
    void startAfresh();
    /// Opens a file that the page has put in the user's folder: a dropped one, or the answer to a request.
    void open(const Path& file, bool wasRequested);

private:
    void answer(FileRequest request);
    void deliver(const Path& saved);

    Editor& editor_;
    Documents& documents_;
    std::function<void(const Path&)> usePicked_;
    std::vector<Path> delivered_;
    SharedSource start_;  ///< The source that the page opened with.
    /// These are as keepWork() last saw them.
    SharedSource keptSource_;
    std::uint64_t keptVersion_ = 0;
    std::string keptRule_;
    Path keptFile_;  ///< Saving a preset changes the source's file.
};

}  // namespace murmur
