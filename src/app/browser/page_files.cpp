#include "app/browser/page_files.h"

#include "app/browser/page.h"
#include "base/text.h"
#include "show/presets.h"

namespace murmur {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDownloads = "/downloads";

/// Leaves only the last part of each path in the user's folder or among the downloads.
std::string withoutFolders(std::string text) {
    for (const std::string& folder : {userFolder().string() + "/", std::string(kDownloads) + "/"}) {
        for (std::size_t start = 0; (start = text.find(folder)) != std::string::npos;) {
            // The program's own folders have no spaces in their names, though a file may.
            const std::size_t last = text.rfind('/', text.find_first_of(" \n", start));
            text.erase(start, last + 1 - start);
        }
    }
    return text;
}

}  // namespace

PageFiles::PageFiles(Editor& editor, Documents& documents) : editor_(editor), documents_(documents) {
    // Screenshots and recordings that take no name go to the working folder.
    fs::create_directories(kDownloads);
    fs::current_path(kDownloads);
    editor.messages.reword = withoutFolders;
    documents.download = [this](const Path& saved) { deliver(saved); };
}

void PageFiles::deliver(const Path& saved) {
    if (saved.parent_path() == presetsFolder())
        return editor_.messages.say("saved the preset " + saved.stem().string());
    // The page encodes a film itself, and downloads it when it is whole.
    if (!fs::exists(saved)) return;
    std::vector<Path> files = {platform::absolute(saved)};
    // A scene comes with copies of the pictures and meshes that it names.
    for (const fs::directory_entry& entry : fs::directory_iterator(kDownloads)) {
        if (extensionOf(saved) == ".toml" &&
            entry.path().filename().string().starts_with(saved.stem().string() + "-") &&
            !isFlockFile(entry.path()))
            files.push_back(entry.path());
    }
    for (const Path& file : files) {
        page::download(file.c_str());
        editor_.messages.say("downloaded " + file.filename().string());
        delivered_.push_back(file);
    }
}

void PageFiles::answer(FileRequest request) {
    if (!request.suggestion.empty()) {
        editor_.attempt([&] { request.use(kDownloads / request.suggestion.filename()); });
        return;
    }
    usePicked_ = std::move(request.use);
    page::pickFile(joined(request.extensions, ",").c_str());
}

void PageFiles::open(const Path& file, bool wasRequested) {
    const bool isOpen = editor_.attempt([&] {
        if (wasRequested && usePicked_) return usePicked_(file);
        documents_.open(file.string());
    });
    editor_.history.endGesture();
    if (isOpen && isRuleFile(file)) page::openRuleEditor();
}

void PageFiles::keepWork() {
    const SharedSource& source = editor_.session.source();
    if (!start_) start_ = source;
    std::string rule = documents_.unsaved.unfinishedRule();
    const bool isKept = source == keptSource_ && editor_.history.version() == keptVersion_ &&
                        rule == keptRule_ && keptFile_ == source->file;
    if (isKept || editor_.session.isChanging()) return;
    keptSource_ = source;
    keptVersion_ = editor_.history.version();
    keptRule_ = std::move(rule);
    keptFile_ = source->file;
    // A tab may be closed at any moment, so the draft is written at once.
    documents_.attemptKeeping([&] { documents_.unsaved.keepSceneNow(); });
    const bool isPlainBuiltin = source->isBuiltIn && source->overrides.assignments.empty();
    const std::string name = !source->file.empty() ? source->file.string()
                             : isPlainBuiltin      ? source->name
                                                   : "";
    page::noteWork(documents_.unsaved.file().c_str(), name.c_str(), source != start_);
}

void PageFiles::startAfresh() {
    start_.reset();
    keepWork();
}

void PageFiles::advance() {
    // A download has copied its file by now. Removal waits for this, since a recording is read back first.
    for (const Path& file : std::exchange(delivered_, {})) fs::remove(file);
    if (documents_.fileRequest) answer(*std::exchange(documents_.fileRequest, std::nullopt));
    keepWork();
}

}  // namespace murmur
