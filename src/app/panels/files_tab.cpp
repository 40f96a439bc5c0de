#include "app/panels/files_tab.h"

#include "app/window/widgets.h"
#include "render/offscreen_renderer.h"

namespace murmur {

void FilesTab::showOpening() {
    constexpr int kMaxRecentShown = 5;
    if (ui::button(
            "Open…",
            "A scene, a playlist, a rule, a .flock file, a heightmap, an SVG logo, a start CSV or a mesh. "
            "Dropping one on the window works too. (Ctrl-O)",
            ui::partOfLine(1)))
        documents_.browseToOpen();
    Path chosen;
    int shown = 0;
    for (const Path& file : documents_.recentFiles) {
        if (shown == kMaxRecentShown ||
            (extensionOf(file) != ".toml" && !isRuleFile(file) && !isFlockFile(file)))
            continue;
        ++shown;
        if (ui::textItem(shown, file.filename().string(), false)) chosen = file;
        ui::tip(editor_.messages.reword(file.string()).c_str());
    }
    if (!chosen.empty()) editor_.attempt([&] { documents_.open(chosen.string()); });
}

void FilesTab::showRun() {
    const float width = ui::partOfLine(3);
    if (ui::button("Scene…", "The present values as a TOML file, to edit and reopen. (Ctrl-S)", width))
        editor_.attempt([&] { saver_.saveSceneAs(); });
    ImGui::SameLine();
    if (ui::button("Snapshot…",
                   "The exact state of every boid, as a .flock file. It holds no trails; a recording does.",
                   width))
        saver_.saveSnapshot();
    ImGui::SameLine();
    const bool recording = editor_.session.recorder() != nullptr;
    if (ui::button(
            recording ? "Stop###record" : "Record…###record",
            "Everything from now on, for exact replay at any size. V starts at once, under a new name.",
            width, recording)) {
        exports_.toggleRecording(/*asksForName=*/true);
    }
}

void FilesTab::showExports() {
    if (exports_.recording() != nullptr) {
        ui::beginRow("The recording", "Uses the last recording in place of what comes next.");
        ImGui::Checkbox("##recording", &fromRecording_);
    }
    std::optional<double> seconds;
    if (exports_.recording() == nullptr || !fromRecording_) {
        ui::sliderRow("Seconds", "How much of what comes next to keep.", seconds_, {0, 120});
        seconds = seconds_;
    }
    ui::sliderRow("Loop", "The seconds over which a film's end dissolves into its start.", loopSeconds_,
                  {0, 5});
    const std::vector<FilmFormat> formats = shell_.filmFormats();
    if (formats.empty()) ui::note("Films cannot be made here, as there is no video encoder.");
    const float part = ui::partOfLine(std::max(static_cast<int>(formats.size()), 1));
    for (const FilmFormat& format : formats) {
        if (&format != formats.data()) ImGui::SameLine();
        if (ui::button(format.label, format.help, part))
            exports_.startFilm(
                format.extension,
                {.path = {}, .width = size_[0], .height = size_[1], .loopSeconds = loopSeconds_}, seconds);
    }
    const float fifth = ui::partOfLine(5);
    for (const auto& [label, extension, help] :
         {std::tuple("CSV", ".csv", "A row for each boid at each step."),
          std::tuple("NPY", ".npy", "Every step as one NumPy array."),
          std::tuple("PLY", ".ply", "The last step as coloured points."),
          std::tuple("SVG", ".svg", "2D trails for a pen plotter."),
          std::tuple("USD", ".usda", "Every step with its meshes and camera, for a 3D program.")}) {
        if (ui::button(label, help, fifth)) exports_.startExport(extension, size_, seconds);
        ImGui::SameLine();
    }
    ImGui::NewLine();
    if (!editor_.scene().hasCells()) return;
    const float half = ui::partOfLine(2);
    if (ui::button("Cells as NPY", "The numbers in the rule's cells, as they are now.", half))
        exports_.saveCells(".npy");
    ImGui::SameLine();
    if (ui::button("Cells as PNG", "A pixel for each cell, in the colour that the rule gives it.", half))
        exports_.saveCells(".png");
}

void FilesTab::show() {
    showOpening();
    ui::heading("Save this run");
    showRun();
    shell_.showSharing();
    ui::heading("Picture");
    ui::beginRow("Size", "Width and height in pixels, for pictures and films.");
    ImGui::InputInt2("##size", size_.data());
    for (int& side : size_) side = std::clamp(side, 1, kLargestPictureSide);
    if (ui::button(
            "Save a PNG…",
            "The present view at this size, without the panels. Trails are drawn again, so they are sharp.",
            ui::partOfLine(1)))
        exports_.savePicture(size_[0], size_[1]);
    ui::heading("Film and data");
    const Job* job = exports_.job();
    if (job == nullptr) return showExports();
    const float fraction =
        static_cast<float>(job->stepsDone()) / static_cast<float>(std::max<std::uint64_t>(job->steps(), 1));
    ImGui::ProgressBar(fraction, {-1, 0}, ui::Label("{:.0f} s left", exports_.secondsLeft()));
    if (ui::button("Stop here", "Closes the file with what it has so far.", ui::partOfLine(1)))
        exports_.stopJob();
}

}  // namespace murmur
