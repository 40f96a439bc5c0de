#include "app/panels/show_tab.h"

#include "app/window/widgets.h"
#include "scene/builtin.h"

namespace murmur {
namespace {

void showStatusOf(const Link* link) {
    using Tone = StatusLine::Tone;
    if (link == nullptr) return;
    for (const auto& [text, tone] : link->status()) {
        if (tone == Tone::Plain) ImGui::TextUnformatted(text.c_str());
        if (tone == Tone::Heading) ui::heading(text.c_str());
        if (tone == Tone::Note) ui::note(text.c_str());
        if (tone == Tone::Good || tone == Tone::Warning)
            ui::note(text.c_str(), tone == Tone::Good ? ui::kAccent : ui::kWarning);
    }
}

}  // namespace

void ShowTab::showEntry(std::size_t index) {
    Playlist::Entry& entry = showRunner_.playlist.entries[index];
    const std::optional<double> secondsBefore = entry.seconds;
    const float side = ImGui::GetFrameHeight();
    ImGui::PushID(static_cast<int>(index));
    const float width = ImGui::GetContentRegionAvail().x - 2 * side - ui::em(5);
    ImGui::AlignTextToFramePadding();
    const bool plays = ui::textItem(0, entry.source->name, showRunner_.playing() == index, 0, width);
    ui::tip("Plays from here.");
    ImGui::SameLine();
    const double whole = entry.source->recording ? static_cast<double>(entry.source->recording->ticks) /
                                                       entry.source->scene[key::world_rate]
                                                 : Playlist::kDefaultSeconds;
    double seconds = entry.seconds.value_or(whole);
    ImGui::SetNextItemWidth(ui::em(3.8F));
    // Apply the value only when the typing ends, so that typing 120 does not first apply 1.
    if (ImGui::InputScalar("##seconds", ImGuiDataType_Double, &seconds, nullptr, nullptr, "%.4g"))
        typedSeconds_ = seconds;
    if (ImGui::IsItemDeactivatedAfterEdit() && typedSeconds_ > 0)
        entry.seconds = std::clamp(typedSeconds_, Playlist::kShortestSeconds, Playlist::kLongestSeconds);
    ui::tip("How many seconds it plays for.");
    ImGui::SameLine(0, ui::em(0.2F));
    const bool rises = ImGui::ArrowButton("up", ImGuiDir_Up);
    ui::tip("Moves it up.");
    ImGui::SameLine(0, ui::em(0.2F));
    const bool goes = ui::button("×", "Takes it off the list.", side);
    ImGui::PopID();
    if (plays) {
        documents_.keepEdits();
        showRunner_.play(index);
    }
    isPlaylistEdited_ = isPlaylistEdited_ || rises || goes || entry.seconds != secondsBefore;
    if (rises && index > 0) showRunner_.swapEntries(index - 1, index);
    if (goes) showRunner_.removeEntry(index);
}

void ShowTab::addPresentScene() {
    const Source& source = editor_.source();
    const bool hasName = !source.file.empty() || findBuiltinScene(source.name) != nullptr;
    if (documents_.unsaved.hasAny() || !hasName)
        throw InputError("a playlist names saved scenes; save this one first, as a preset or a file");
    showRunner_.playlist.entries.push_back({std::make_shared<const Source>(source), {}});
    isPlaylistEdited_ = true;
}

void ShowTab::showPlaylist() {
    for (std::size_t index = 0; index < showRunner_.playlist.entries.size(); ++index) showEntry(index);
    // A playlist's file names its scenes' files, which a download would not bring along.
    const bool maySave = !documents_.download;
    const float width = ui::partOfLine(maySave ? 3 : 2);
    if (ui::button("Add scene", "Puts the scene that is open at the end of the list.", width))
        editor_.attempt([&] { addPresentScene(); });
    ImGui::BeginDisabled(showRunner_.playlist.entries.empty());
    ImGui::SameLine();
    const bool isPlaying = showRunner_.playing().has_value();
    if (ui::button(isPlaying ? "Stop###play" : "Play all###play", "One after another, for ever.", width,
                   isPlaying)) {
        documents_.keepEdits();
        if (isPlaying) {
            showRunner_.stop();
        } else {
            showRunner_.play(0);
        }
    }
    if (maySave) ImGui::SameLine();
    if (maySave && ui::button("Save…", "As a file that opens like a scene.", width))
        saver_.savePlaylist(showRunner_.playlist);
    ImGui::EndDisabled();
    double& blend = showRunner_.playlist.blendSeconds;
    isPlaylistEdited_ |= ui::sliderRow("Blend seconds", "How long each change of scene takes.", blend,
                                       {0, std::max(blend, 20.0)});
    if (isPlaylistEdited_) documents_.attemptKeeping([&] { documents_.unsaved.keep(showRunner_.playlist); });
    isPlaylistEdited_ = false;
}

void ShowTab::show() {
    showStatusOf(editor_.session.host());
    showStatusOf(editor_.session.guest());
    ui::heading("Screens");
    shell_.showScreens();
    if (editor_.session.guest() != nullptr) return;
    ui::heading("Playlist");
    showPlaylist();
    if (showRunner_.remote) ui::heading("OSC");
    showStatusOf(showRunner_.remote.get());
}

}  // namespace murmur
