#include "app/measure_tab.h"

#include "app/widgets.h"

namespace murmur {

void MeasureTab::sample() {
    const std::uint64_t version = studio_.simulation().flockVersion();
    if (!question_ && sampledVersion_ != version &&
        sinceSample_.seconds() >= std::max(0.1, 30 * sampleSeconds_)) {
        sampledVersion_ = version;
        sinceSample_.restart();
        question_ = studio_.simulation().laterStatistics();
        sampleSeconds_ = std::min(sinceSample_.lapSeconds(), 0.07);
    }
    const std::optional<Statistics> statistics = question_ ? question_->poll() : std::nullopt;
    if (!statistics) return;
    question_.reset();
    latest_ = *statistics;
    for (std::size_t column = 0; column < history_.size(); ++column)
        history_[column][samples_ % kSamples] = static_cast<float>(latest_.*kStatisticColumns[column].value);
    ++samples_;
}

void MeasureTab::showBackend() {
    const float width = ui::partOfLine(3);
    for (const auto& [name, label] :
         {std::pair("gpu", "GPU"), std::pair("cpu", "CPU"), std::pair("reference", "Reference")}) {
        const bool present = studio_.simulation().backend().name() == name;
        if (ui::button(label,
                       "What steps the flock. All three give the same bits, so it can change in flight.",
                       width, present) &&
            !present) {
            studio_.switchBackend(name);
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
    ui::note(studio_.driver.renderer.c_str());
    const PassTimes times = studio_.simulation().backend().passTimes();
    if (!ImGui::BeginTable("passes", static_cast<int>(times.size()), ImGuiTableFlags_SizingStretchSame))
        return;
    for (std::size_t pass = 0; pass < times.size(); ++pass) {
        ImGui::TableNextColumn();
        ImGui::TextDisabled("%s", kPassNames[pass]);
        ImGui::Text("%.2f", times[pass]);
        ui::tip("Milliseconds in this pass of a step.");
    }
    ImGui::EndTable();
}

void MeasureTab::showPlots() const {
    for (std::size_t column = 0; column < history_.size(); ++column) {
        const StatisticColumn& statistic = kStatisticColumns[column];
        const float top = std::string_view(statistic.name).starts_with("mean")
                              ? 1.15F * std::ranges::max(history_[column])
                              : 1;
        ImGui::BeginGroup();
        ImGui::TextDisabled("%s", static_cast<const char*>(ui::Label::of(statistic.name)));
        ImGui::Text("%.3f", latest_.*statistic.value);
        ImGui::EndGroup();
        ImGui::SameLine(ui::em(8.4F));
        ImGui::PlotLines(ui::Label("##{}", statistic.name), history_[column].data(),
                         std::min(samples_, kSamples), samples_ < kSamples ? 0 : samples_ % kSamples, nullptr,
                         0, top, {ImGui::GetContentRegionAvail().x, ui::em(2.5F)});
    }
}

void MeasureTab::show() {
    showBackend();
    if (const LiveCheck* check = studio_.check()) {
        ImGui::ProgressBar(check->progress(), {-1, 0}, "Checking");
    } else if (ui::button("Check against CPU",
                          "Steps a copy of the flock here and on the plain CPU reference, and compares every "
                          "bit. (C)",
                          ui::partOfLine(1))) {
        studio_.startCheck();
    }
    if (studio_.verdict)
        ui::note(studio_.verdict->text.c_str(), studio_.verdict->equal ? ui::kAccent : ui::kWarning);
    ui::heading("Statistics");
    showPlots();
}

}  // namespace murmur
