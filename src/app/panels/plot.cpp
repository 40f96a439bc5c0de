#include "app/panels/plot.h"

#include <algorithm>

#include "app/window/widgets.h"

namespace murmur {

void Plot::add(double value) {
    latest_ = value;
    if (std::isnan(value) || offered_++ % stride_ != 0) return;
    if (span_ == Span::Whole && samples_ == kSamples) {
        samples_ /= 2;
        stride_ *= 2;
        for (std::size_t kept = 0; kept < kSamples / 2; ++kept) values_[kept] = values_[2 * kept];
    }
    values_[samples_++ % kSamples] = static_cast<float>(std::clamp(value, -1e37, 1e37));
}

void Plot::show(const char* name, bool isFraction) const {
    constexpr float kHeadroom = 1.15F;
    ImGui::BeginGroup();
    ImGui::TextDisabled("%s", static_cast<const char*>(ui::Label::of(name)));
    ImGui::TextUnformatted(std::isnan(latest_)    ? ui::Label("undefined")
                           : span_ == Span::Whole ? ui::Label("{:.6g}", latest_)
                                                  : ui::Label("{:.3f}", latest_));
    ImGui::EndGroup();
    ImGui::SameLine(ui::em(ui::kLabelWidth));
    const auto [lowest, highest] = std::ranges::minmax(values_);
    ImGui::PlotLines(ui::Label("##{}", name), values_.data(), std::min(samples_, kSamples),
                     samples_ < kSamples ? 0 : samples_ % kSamples, nullptr,
                     kHeadroom * std::min(lowest, 0.0F), isFraction ? 1 : kHeadroom * std::max(highest, 0.0F),
                     {ImGui::GetContentRegionAvail().x, ui::em(span_ == Span::Whole ? 4 : 2.5F)});
    ui::nameLast(name);
}

}  // namespace murmur
