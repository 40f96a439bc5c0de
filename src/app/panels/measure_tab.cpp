#include "app/panels/measure_tab.h"

#include "app/window/widgets.h"

namespace murmur {

void MeasureTab::sample() {
    const std::optional<Statistics> statistics = statisticsMeter_.poll(simulation_);
    if (!statistics) return;
    latest_ = *statistics;
    const Scene& scene = simulation_.scene();
    if (scene.hasLife() && scene.species.empty())
        latest_.totals.emplace(latest_.totals.begin(), "count", latest_.count);
    for (std::size_t column = 0; column < plots_.size(); ++column)
        plots_[column].add(latest_.*kStatisticColumns[column].value);
    if (std::exchange(plottedRun_, simulation_.runVersion()) != simulation_.runVersion()) totalPlots_.clear();
    std::erase_if(totalPlots_, [&](const auto& plot) { return !latest_.total(plot.first); });
    for (const auto& [name, value] : latest_.totals)
        totalPlots_.try_emplace(name, Plot::Span::Whole).first->second.add(value);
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
    if (!ImGui::BeginTable("passes", static_cast<int>(Pass::Cells), ImGuiTableFlags_SizingStretchSame))
        return;
    const Scene& scene = simulation_.scene();
    for (std::size_t pass = 0; pass < times.size(); ++pass) {
        const auto is = [&](Pass wanted) { return static_cast<Pass>(pass) == wanted; };
        if ((is(Pass::Cells) && !scene.hasCells()) || (is(Pass::Life) && !scene.hasLife())) continue;
        ImGui::TableNextColumn();
        ImGui::TextDisabled("%s", kPassNames[pass]);
        ImGui::Text("%.2f", times[pass]);
        ui::tip("Milliseconds in this pass of a step.");
    }
    ImGui::EndTable();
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
    for (const auto& [name, value] : latest_.totals) totalPlots_.at(name).show(name.c_str(), false);
    if (!latest_.totals.empty()) ui::heading("Backend");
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
