#include "app/desktop/file_browser.h"

#include "app/window/widgets.h"
#include "base/text.h"

namespace murmur {
namespace {

namespace fs = std::filesystem;

constexpr const char* kBrowserPopup = "browser";

Path startFolder() {
    std::error_code gone;
    return fs::current_path(gone);
}

}  // namespace

FileBrowser::FileBrowser(Documents& documents) : documents_(documents), defaultFolder_(startFolder()) {}

void FileBrowser::begin(FileRequest request) {
    request_ = std::move(request);
    showsAll_ = false;
    isDone_ = false;
    const Path& suggestion = request_.suggestion;
    enter(suggestion.is_absolute() ? suggestion.parent_path() : defaultFolder_);
    const bool needsNumber = saves() && !suggestion.is_absolute();
    const Path file =
        needsNumber ? unusedPath(folder_ / suggestion.stem(), suggestion.extension().string()) : suggestion;
    setName(file.filename().string());
    ImGui::OpenPopup(kBrowserPopup);
}

void FileBrowser::setName(const std::string& name) {
    name_ = {};
    name.copy(name_.data(), name_.size() - 1);
    toReplace_.clear();
}

bool FileBrowser::suits(const Path& file) const {
    return std::ranges::count(request_.extensions, extensionOf(file)) > 0;
}

void FileBrowser::enter(const Path& folder) {
    folder_ = (folder / "").lexically_normal().parent_path();
    toReplace_.clear();
    wantsFocus_ = true;
    list();
}

void FileBrowser::list() {
    entries_.clear();
    std::error_code error;
    for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        std::error_code broken;
        const Entry listed{!entry->is_directory(broken), entry->path().filename().string()};
        if (showsAll_ || (!listed.name.starts_with('.') && (!listed.isFile || suits(listed.name))))
            entries_.push_back(listed);
    }
    error_ = error ? fmt::format("cannot read {}: {}", folder_.string(), error.message()) : "";
    std::ranges::sort(entries_, {},
                      [](const Entry& entry) { return std::pair(entry.isFile, lowercase(entry.name)); });
}

Path FileBrowser::typedPath() const {
    const std::string_view typed = name_.data();
    if (typed == "~" || typed.starts_with("~/"))
        return platform::homeFolder() / typed.substr(std::min<std::size_t>(2, typed.size()));
    return folder_ / typed;
}

void FileBrowser::accept(Path path) {
    wantsFocus_ = true;
    std::error_code absent;
    if (fs::is_directory(path, absent)) {
        setName("");
        return enter(path);
    }
    if (saves() && !suits(path)) path += request_.extensions[0];
    if (saves() && fs::exists(path, absent) && path != toReplace_) {
        toReplace_ = path;
        return sinceAsking_.restart();
    }
    // The second click of a double click must not confirm the overwrite.
    if (path == toReplace_ && sinceAsking_.seconds() < ImGui::GetIO().MouseDoubleClickTime) return;
    toReplace_.clear();
    // A built-in file's name has no folder.
    if (!saves() && isBuiltIn(name_.data())) path = name_.data();
    isDone_ = attempt([&](const std::string& text) { error_ = text; }, [&] { request_.use(path); });
    if (isDone_ && path.has_parent_path() && path != request_.suggestion) defaultFolder_ = path.parent_path();
}

void FileBrowser::showPlaces() {
    std::vector<std::pair<std::string, Path>> places = {{"Working folder", startFolder()},
                                                        {"Home folder", platform::homeFolder()}};
    for (const Path& drive : platform::drives()) places.emplace_back(drive.string(), drive);
    int id = 0;
    for (const auto& [name, folder] : places) {
        ++id;
        if (!folder.empty() && ui::textItem(id, name, false)) enter(folder);
        ui::tip(folder.string().c_str());
    }
    bool hasHeading = false;
    Path chosen;
    for (const Path& file : documents_.recentFiles) {
        if (!suits(file)) continue;
        if (!hasHeading) ui::heading("Recent");
        hasHeading = true;
        ++id;
        if (ui::textItem(id, file.filename().string(), false)) chosen = file;
        ui::tip(file.string().c_str());
    }
    if (chosen.empty()) return;
    enter(chosen.parent_path());
    setName(chosen.filename().string());
    if (!saves()) accept(chosen);
}

void FileBrowser::showEntries() {
    std::optional<Entry> clicked;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const Entry& entry = entries_[index];
            const bool isChosen = entry.name == name_.data();
            if (ui::textItem(index, entry.isFile ? entry.name : entry.name + "/", isChosen,
                             entry.isFile ? 0 : ui::kAccent))
                clicked = entry;
        }
    }
    if (entries_.empty()) ui::note(ui::Label("Nothing here ends in {}.", joined(request_.extensions)));
    if (!clicked) return;
    const bool isDouble = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    if (clicked->isFile) {
        // Check the name, because the first click may have opened a folder at the same position.
        if (isDouble && clicked->name == name_.data()) return accept(folder_ / clicked->name);
        setName(clicked->name);
        wantsFocus_ = true;
    } else if (!isDouble) {
        enter(folder_ / clicked->name);
        ImGui::SetScrollY(0);
    }
}

void FileBrowser::showAnswer() {
    const float width = ui::em(5.5F);
    ui::prepareNext("Name", -2 * (width + ImGui::GetStyle().ItemSpacing.x));
    // Wait until no mouse button is held, or the item under it would take the focus back.
    if (wantsFocus_ && !ImGui::IsAnyMouseDown()) {
        ImGui::SetKeyboardFocusHere();
        wantsFocus_ = false;
    }
    bool accepts =
        ImGui::InputTextWithHint("##name", "a name, or a path", name_.data(), name_.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemEdited()) toReplace_.clear();
    ImGui::SameLine();
    accepts |= ui::button(!saves()             ? "Open###accept"
                          : toReplace_.empty() ? "Save###accept"
                                               : "Replace###accept",
                          "", width, true);
    ImGui::SameLine();
    isDone_ |= ui::button("Cancel", "", width);
    if (accepts && !trimmed(name_.data()).empty()) accept(typedPath());
    if (!toReplace_.empty()) {
        ui::note(ui::Label("{} is there already. Replace it?", toReplace_.filename().string()), ui::kCaution);
    } else {
        ui::note(error_.c_str(), ui::kWarning);
        // The error may not fit in its two lines.
        ui::tip(error_.c_str());
    }
}

void FileBrowser::show() {
    if (documents_.fileRequest) begin(*std::exchange(documents_.fileRequest, std::nullopt));
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5, 0.5});
    ImGui::SetNextWindowSize({std::min(ui::em(48), screen.x), std::min(ui::em(34), screen.y)});
    if (!ImGui::BeginPopupModal(kBrowserPopup, nullptr,
                                ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove))
        return;
    ui::note(request_.title.c_str(), ui::kAccent);
    if (ui::button("Up", "To the folder that holds this one.")) enter(folder_.parent_path());
    ImGui::SameLine();
    if (ui::button("All files", "Also hidden ones, and those of other kinds.", 0, showsAll_)) {
        showsAll_ = !showsAll_;
        list();
    }
    ImGui::SameLine();
    ImGui::TextUnformatted(folder_.string().c_str());
    const float below = ImGui::GetFrameHeightWithSpacing() + 2 * ImGui::GetTextLineHeightWithSpacing();
    ImGui::BeginChild("places", {ui::em(12), -below});
    showPlaces();
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginChild("entries", {0, -below}, true);
    showEntries();
    ImGui::EndChild();
    showAnswer();
    if (isDone_) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace murmur
