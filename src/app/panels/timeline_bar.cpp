#include "app/panels/timeline_bar.h"

#include <cmath>

#include "app/window/widgets.h"
#include "scene/directing.h"

namespace murmur {
namespace {

/// These two widths are in lines of text.
constexpr float kNamesWidth = 8.6F;
constexpr float kButtonsWidth = 10.2F;
constexpr float kMaxLanesShown = 5.5F;
constexpr double kMinStepsShown = 600;

/// Returns the number to plot for a value: a vector's first component, and nothing for a colour.
std::optional<double> levelOf(const Value& value) {
    const std::vector<double> numbers = numbersIn(value);
    return numbers.empty() ? std::nullopt : std::optional(numbers[0]);
}

/// The points that come from a sound are too many to pick out.
bool hasDiamonds(const Track& track) {
    constexpr std::size_t kMostDiamonds = 300;
    return !track.sound && track.steps.size() <= kMostDiamonds;
}

/// Plots the track's values from step `first` to step `last` over the last item.
void drawCurve(const Track& track, const Parameter& parameter, double first, double last) {
    constexpr int kSegments = 480;
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    const auto [least, most] =
        std::ranges::minmax(track.sound ? track.sound->values : track.values, {}, levelOf);
    const double bottom = levelOf(least).value_or(0);
    const double range = levelOf(most).value_or(0) - bottom;
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled(low, ImGui::GetItemRectMax(), ImGui::GetColorU32(ImGuiCol_FrameBg), ui::em(0.25F));
    for (int segment = 0; segment <= kSegments; ++segment) {
        const Value value = track.valueAt(std::lerp(first, last, segment / double{kSegments}), parameter);
        const float x = low.x + size.x * static_cast<float>(segment) / kSegments;
        if (const std::optional<double> level = levelOf(value)) {
            const auto height = static_cast<float>(range > 0 ? (*level - bottom) / range : 0.5);
            list->PathLineTo({x, low.y + size.y * (0.85F - 0.7F * height)});
        } else if (const auto color = parseColor(std::get<std::string>(value)); color && segment > 0) {
            list->AddRectFilled({x - size.x / kSegments, low.y + 0.3F * size.y}, {x, low.y + 0.7F * size.y},
                                ImColor((*color)[0], (*color)[1], (*color)[2]));
        }
    }
    list->PathStroke(ImGui::GetColorU32(ImGuiCol_TextDisabled), 0, ui::em(0.09F));
}

void drawPlayhead(float x) {
    const float within = std::min(x, ImGui::GetItemRectMax().x);
    ImGui::GetWindowDrawList()->AddLine({within, ImGui::GetItemRectMin().y},
                                        {within, ImGui::GetItemRectMax().y},
                                        ImGui::GetColorU32(ImGuiCol_Text), ui::em(0.1F));
}

}  // namespace

float TimelineBar::Scale::xOf(double step) const {
    return left + width * static_cast<float>((step - first) / (last - first));
}

std::uint64_t TimelineBar::Scale::stepAt(float x) const {
    return std::llround(std::lerp(first, last, std::max(x - left, 0.0F) / width));
}

void TimelineBar::scrubTo(std::uint64_t step) {
    editor_.session.paused = true;
    if (step != editor_.session.targetStep()) editor_.attempt([&] { editor_.session.scrubTo(step); });
}

void TimelineBar::showReplay(Timeline& replay) {
    std::uint64_t tick = replay.target();
    const std::uint64_t first = 0;
    const std::uint64_t last = replay.length();
    ui::prepareNext("Timeline", -ui::em(6));
    if (ImGui::SliderScalar("##tick", ImGuiDataType_U64, &tick, &first, &last,
                            ui::Label("Replay: %llu of {} steps", last))) {
        editor_.session.paused = true;
        editor_.attempt([&] { replay.seek(tick); });
    }
    ImGui::SameLine();
    if (ui::button("Take over", "Leaves the replay, and carries on live from here.", ui::partOfLine(1)))
        editor_.session.takeOver();
}

void TimelineBar::showRuler() {
    const double rate = editor_.scene()[key::world_rate];
    const auto step = static_cast<double>(editor_.session.targetStep());
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(ui::Label("{:.2f} s · step {}", step / rate, step));
    ImGui::SameLine(ui::em(kNamesWidth));
    ui::prepareNext("Timeline", scale_.width);
    ImGui::InvisibleButton("ruler", {scale_.width, ImGui::GetFrameHeight()});
    ui::tip("Drag to scrub.");
    if (ImGui::IsItemActive())
        scrubTo(scale_.stepAt(std::min(ImGui::GetMousePos().x, scale_.left + scale_.width)));

    double seconds = 1;
    while (seconds * rate * scale_.width < ui::em(2.4F) * (scale_.last - scale_.first)) seconds *= 2;
    const double firstMark = std::ceil(scale_.first / rate / seconds);
    for (int index = 0; (firstMark + index) * seconds * rate < scale_.last; ++index) {
        const double time = (firstMark + index) * seconds;
        const ImVec2 place(scale_.xOf(time * rate), ImGui::GetItemRectMin().y + ui::em(0.2F));
        const ImU32 dim = ImGui::GetColorU32(ImGuiCol_TextDisabled);
        ImGui::GetWindowDrawList()->AddLine(place, {place.x, ImGui::GetItemRectMax().y}, dim);
        ImGui::GetWindowDrawList()->AddText({place.x + ui::em(0.25F), place.y}, dim, ui::Label("{}", time));
    }
    drawPlayhead(scale_.xOf(step));
}

void TimelineBar::showPoints(const Track& track, float middle) {
    const float pressedAt = ImGui::GetIO().MouseClickedPos[0].x;
    const float pointer =
        ImGui::IsItemActive() || ImGui::IsItemDeactivated() ? pressedAt : ImGui::GetMousePos().x;
    const auto distanceOf = [&](std::uint64_t step) {
        return std::abs(scale_.xOf(static_cast<double>(step)) - pointer);
    };
    const std::uint64_t nearest = std::ranges::min(track.steps, {}, distanceOf);
    const bool isNear = distanceOf(nearest) < ui::em(0.6F);
    const bool hasMoved = std::abs(ImGui::GetMousePos().x - pressedAt) > ui::em(0.2F);
    const std::uint64_t pointed = scale_.stepAt(ImGui::GetMousePos().x);

    for (const std::uint64_t step : track.steps) {
        const bool isChosen = isNear && step == nearest && (ImGui::IsItemHovered() || ImGui::IsItemActive());
        const std::uint64_t shown = isChosen && ImGui::IsItemActive() && hasMoved ? pointed : step;
        const ImU32 color =
            step == editor_.session.targetStep() ? ImGui::GetColorU32(ImGuiCol_Text) : ui::kAccent;
        ui::diamond({scale_.xOf(static_cast<double>(shown)), middle}, isChosen, color);
    }
    const std::size_t index = track.pointAt(nearest).value_or(0);
    if (isNear)
        ui::tip(ui::Label("{} at step {}. Click to go there, or drag to move it.",
                          toToml(track.values[index]), nearest));
    if (!isNear && ImGui::IsItemActive()) scrubTo(std::min(pointed, static_cast<std::uint64_t>(scale_.last)));
    if (!isNear || !ImGui::IsItemDeactivated()) return;
    if (!hasMoved) return scrubTo(nearest);
    // Ignore a drop onto another point, which would overwrite it.
    if (track.pointAt(pointed)) return;
    Track moved = track;
    moved.erasePoint(index);
    moved.setPoint(pointed, track.values[index]);
    editor_.setTrack(moved);
}

void TimelineBar::showLaneButtons(const Track& track) {
    if (track.sound) {
        ImGui::SameLine(0, ui::em(0.7F));
        ImGui::TextDisabled("%s", Path(track.sound->file).filename().string().c_str());
        return ui::tip("This track follows a sound. Change it in the scene's file.");
    }
    Track changed = track;
    const std::optional<std::size_t> here = track.pointAt(editor_.simulation().stepCount());
    ImGui::SameLine(0, ui::em(0.7F));
    ImGui::BeginDisabled(editor_.session.targetStep() != editor_.simulation().stepCount());
    if (ui::button("Key", "Keeps the present value at this step.")) editor_.addPoint(track.path);
    ImGui::SameLine(0, ui::em(0.2F));
    ImGui::BeginDisabled(!here);
    if (ui::button("×", "Deletes the key at this step, and with the last one, the track.") && here)
        changed.erasePoint(*here);
    ImGui::EndDisabled();
    ImGui::EndDisabled();
    ImGui::SameLine(0, ui::em(0.2F));
    if (ui::button(
            ui::Label("{}{}###ease", kEaseNames[static_cast<int>(track.ease)], track.loops ? " ·" : ""),
            "How it goes from key to key, and whether it loops.", ui::em(4.4F)))
        ImGui::OpenPopup("ease");
    if (ImGui::BeginPopup("ease")) {
        for (std::size_t ease = 0; ease < kEaseNames.size(); ++ease) {
            if (ImGui::MenuItem(kEaseNames[ease], nullptr, track.ease == static_cast<Ease>(ease)))
                changed.ease = static_cast<Ease>(ease);
        }
        ImGui::Separator();
        ImGui::MenuItem("loop", nullptr, &changed.loops);
        if (ImGui::MenuItem("delete the track")) changed = {track.path, {}, {}};
        ImGui::EndPopup();
    }
    if (changed != track) editor_.setTrack(changed);
}

void TimelineBar::showLane(const Track& track) {
    ImGui::PushID(track.path.c_str());
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushClipRect(corner, {scale_.left - ui::em(0.6F), corner.y + ImGui::GetFrameHeight()}, true);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(track.path.c_str());
    ImGui::PopClipRect();
    ui::tip(track.path.c_str());
    ImGui::SameLine();
    ImGui::SetCursorScreenPos({scale_.left, corner.y});
    ui::prepareNext(track.path, scale_.width);
    ImGui::InvisibleButton("lane", {scale_.width, ImGui::GetFrameHeight()});
    drawCurve(track, editor_.scene().knownParameterAt(track.path), scale_.first, scale_.last);
    drawPlayhead(scale_.xOf(static_cast<double>(editor_.session.targetStep())));
    if (hasDiamonds(track)) {
        showPoints(track, corner.y + ImGui::GetFrameHeight() / 2);
    } else if (ImGui::IsItemActive()) {
        scrubTo(scale_.stepAt(std::min(ImGui::GetMousePos().x, scale_.left + scale_.width)));
    }
    showLaneButtons(track);
    ImGui::PopID();
}

void TimelineBar::showTracks() {
    const Scene& scene = editor_.scene();
    // Keep the scale fixed while the user drags.
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
        const std::uint64_t end =
            std::max(lastDirectedStep(scene), editor_.session.paused ? editor_.session.targetStep() : 0);
        scale_.first = static_cast<double>(scene[key::flock_start_step]);
        scale_.last =
            scale_.first +
            kMinStepsShown / 4 *
                std::ceil(std::max(4.2 * (static_cast<double>(end) - scale_.first) / kMinStepsShown, 4.0));
    }
    scale_.left = ImGui::GetWindowPos().x + ui::em(kNamesWidth);
    // An upright phone has no room for the lanes, so it gets only the ruler.
    const bool showsLanes = !ui::layout.isCompact || ImGui::GetWindowWidth() > ui::em(3 * kButtonsWidth);
    const float taken = ui::em(kNamesWidth + (showsLanes ? kButtonsWidth : 0) + 0.6F);
    scale_.width = std::max(ImGui::GetWindowWidth() - taken, ui::em(2));
    showRuler();
    if (!showsLanes) return;
    // Copy the tracks, because an edit replaces the scene that holds them.
    const Tracks tracks = editor_.scene().tracks;
    const float lanes = std::min(static_cast<float>(tracks.all().size()), kMaxLanesShown);
    ImGui::BeginChild("lanes",
                      {0, lanes * ImGui::GetFrameHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y});
    for (const Track& track : tracks.all()) showLane(track);
    ImGui::EndChild();
}

void TimelineBar::show(bool wantsTracks) {
    Timeline* replay = editor_.session.timeline();
    height_ = 0;
    if (replay == nullptr &&
        (!wantsTracks || editor_.scene().tracks.all().empty() || editor_.session.guest() != nullptr))
        return;
    ui::beginFloating("timeline", {ui::middleBesidePanel(), ui::bottomAbovePanel() - ui::em(0.7F)}, {0.5, 1},
                      {ui::widthBesidePanel(), 0});
    if (replay != nullptr) {
        showReplay(*replay);
    } else {
        showTracks();
    }
    height_ = ImGui::GetWindowHeight() + ui::em(0.7F);
    ImGui::End();
}

}  // namespace murmur
