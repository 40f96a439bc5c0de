#include "app/panels/measure_tab.h"

#include "app/window/widgets.h"

namespace murmur {

void MeasureTab::sample() {
    const std::optional<Statistics> statistics = statisticsMeter_.poll(simulation_);
    if (!statistics) return;
    latest_ = *statistics;
    for (std::size_t column = 0; column < plots_.size(); ++column)
        plots_[column].add(latest_.*kStatisticColumns[column].value);
}

void MeasureTab::showBackend() {
    const float width = ui::partOfLine(stepper_.driver.computes ? 3 : 2);
    for (const auto& [name, label] :
         {std::pair("gpu", "GPU"), std::pair("cpu", "CPU"), std::pair("reference", "Reference")}) {
        if (name == std::string_view("gpu") && !stepper_.driver.computes) continue;
        const bool present = simulation_.backend().name() == name;
        if (ui::button(label,
                       "What steps the flock. They all give the same bits, so it can change in flight.",
                       width, present) &&
            !present) {
            stepper_.switchBackend(name);
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
    ui::note(stepper_.driver.renderer.c_str());
    const PassTimes times = simulation_.backend().passTimes();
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

void MeasureTab::Plot::add(double value) {
    latest_ = value;
    if (std::isnan(value)) return;
    values_[samples_ % kSamples] = static_cast<float>(value);
    ++samples_;
}

void MeasureTab::Plot::show(const char* name, bool isFraction) const {
    ImGui::BeginGroup();
    ImGui::TextDisabled("%s", static_cast<const char*>(ui::Label::of(name)));
    ImGui::TextUnformatted(std::isnan(latest_) ? ui::Label("undefined") : ui::Label("{:.3f}", latest_));
    ImGui::EndGroup();
    ImGui::SameLine(ui::em(ui::kLabelWidth));
    const float top = isFraction ? 1 : 1.15F * std::ranges::max(values_);
    ImGui::PlotLines(ui::Label("##{}", name), values_.data(), std::min(samples_, kSamples),
                     samples_ < kSamples ? 0 : samples_ % kSamples, nullptr, 0, top,
                     {ImGui::GetContentRegionAvail().x, ui::em(2.5F)});
}

void MeasureTab::showStructure() {
    const std::optional<Structure> structure = meter_.poll(simulation_, scope_);
    for (std::size_t column = 0; column < structurePlots_.size(); ++column) {
        const auto [name, value] = kStructureColumns[column];
        if (structure) structurePlots_[column].add((*structure).*value);
        structurePlots_[column].show(name,
                                     value == &Structure::largestGroup || value == &Structure::anisotropy);
    }
}

void MeasureTab::show() {
    showBackend();
    if (const LiveCheck* check = stepper_.check()) {
        ImGui::ProgressBar(check->progress(), {-1, 0}, "Checking");
    } else if (ui::button("Check against CPU",
                          "Steps a copy of the flock here and on the plain CPU reference, and compares every "
                          "bit. (C)",
                          ui::partOfLine(1))) {
        stepper_.startCheck();
    }
    if (const LiveCheck::Verdict* verdict = stepper_.verdict())
        ui::note(verdict->text.c_str(), verdict->equal ? ui::kAccent : ui::kWarning);
    shell_.showReportButton();
    ui::heading("Statistics");
    const float width = ui::partOfLine(3);
    if (ui::button("Motion", "How the whole flock moves.", width, !showsStructure_)) showsStructure_ = false;
    for (const auto& [scope, label, help] :
         {std::tuple(Scope::All, "Structure", "Its spacing, groups and shape, measured as wild flocks are."),
          std::tuple(Scope::LargestGroup, "Main group", "The structure of the largest group alone.")}) {
        ImGui::SameLine();
        if (!ui::button(label, help, width, showsStructure_ && scope_ == scope)) continue;
        if (scope_ != scope) structurePlots_ = {};
        showsStructure_ = true;
        scope_ = scope;
    }
    if (showsStructure_) return showStructure();
    for (std::size_t column = 0; column < plots_.size(); ++column) {
        const char* name = kStatisticColumns[column].name;
        plots_[column].show(name, !std::string_view(name).starts_with("mean"));
    }
}

std::optional<Structure> StructureMeter::poll(Simulation& simulation, Scope scope) {
    constexpr double kShortestRest = 0.25;
    constexpr double kRestForWork = 2;
    if (work_.valid()) {
        if (work_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) return std::nullopt;
        const Structure structure = work_.get();
        restSeconds_ = std::max(kShortestRest, kRestForWork * watch_.lapSeconds());
        return structure;
    }
    const std::pair wanted(simulation.flockVersion(), scope);
    if (measured_ == wanted || watch_.seconds() < restSeconds_) return std::nullopt;
    measured_ = wanted;
    watch_.restart();
    work_ = std::async(launch_, [flock = simulation.flock(), world = World(simulation.scene()), scope] {
        Structure structure;
        ThreadPool(1).run([&] { structure = structureOf(animalsOf(flock, world), scope); });
        return structure;
    });
    return std::nullopt;
}

}  // namespace murmur
