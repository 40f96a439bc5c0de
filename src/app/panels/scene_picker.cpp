#include "app/panels/scene_picker.h"

#include <bit>

#include "app/files/thumbnails.h"
#include "app/window/gui_renderer.h"
#include "app/window/widgets.h"
#include "base/text.h"
#include "scene/builtin.h"
#include "show/presets.h"

namespace murmur {
namespace {

constexpr const char* kPickerPopup = "scenes";
/// These widths are in lines of text. Two compact cards fit across a phone.
constexpr float kMinCardWidth = 10.6F;
constexpr float kMinCompactCardWidth = 8.5F;
/// Older drafts are not shown, but stay on disk.
constexpr std::size_t kMaxUnsavedShown = 40;
constexpr float kThumbnailShape = 9.0F / 16;

std::string timeAgo(double seconds) {
    const auto minutes = static_cast<std::uint64_t>(std::clamp(seconds / 60, 0.0, 1e9));
    if (minutes == 0) return "just now";
    if (minutes < 60) return counted(minutes, "minute") + " ago";
    return (minutes < 24 * 60 ? counted(minutes / 60, "hour") : counted(minutes / (24 * 60), "day")) + " ago";
}

void drawThumbnail(const Texture* texture, ImVec2 low, ImVec2 high) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (texture == nullptr)
        return canvas.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg), ui::em(0.35F));
    canvas.AddImageRounded(guiIdOf(*texture), low, high, {0, 0}, {1, 1}, IM_COL32_WHITE, ui::em(0.35F));
}

}  // namespace

void ScenePicker::offerUnsavedEdits() {
    if (editor_.session.guest() != nullptr) return;
    documents_.attemptKeeping([&] {
        if (const std::optional<UnsavedEdits::Kept> kept = documents_.unsaved.toOffer())
            offer_ =
                withThumbnail({Shelf::Unsaved, kept->name, kept->file.string(), timeAgo(kept->ageSeconds)});
    });
}

ScenePicker::Card ScenePicker::withThumbnail(Card card) {
    const std::optional<Picture> picture = readThumbnail(card.source);
    if (!picture) return card;
    card.thumbnail = std::make_shared<Texture>(*picture);
    return card;
}

void ScenePicker::gather() {
    isStale_ = false;
    toDelete_.clear();
    cards_.clear();
    for (const Path& file : presetFiles())
        cards_.push_back(withThumbnail(
            {Shelf::Presets, file.stem().string(), file.string(), editor_.messages.reword(file.string())}));
    documents_.attemptKeeping([&] {
        const std::vector<UnsavedEdits::Kept> all = documents_.unsaved.all();
        for (const UnsavedEdits::Kept& kept : std::span(all).first(std::min(all.size(), kMaxUnsavedShown)))
            cards_.push_back(
                withThumbnail({Shelf::Unsaved, kept.name, kept.file.string(), timeAgo(kept.ageSeconds)}));
    });
    for (const BuiltinScene& scene : builtinScenes())
        cards_.push_back(withThumbnail({Shelf::BuiltIn, scene.name, scene.name, scene.summary}));
}

void ScenePicker::choose(const Card& card) {
    editor_.attempt([&] {
        if (card.shelf == Shelf::Unsaved) return documents_.restore({card.source, card.name}, blendSeconds_);
        documents_.open(card.source, blendSeconds_);
    });
}

void ScenePicker::showHeader() {
    ui::prepareNext(
        "Preset name",
        std::min(ui::em(13), std::max(ImGui::GetContentRegionAvail().x - ui::em(9.5F), ui::em(4))));
    bool saves = ImGui::InputTextWithHint("##preset", "a name for this scene", presetName_.data(),
                                          presetName_.size(), ImGuiInputTextFlags_EnterReturnsTrue);
    const std::string name(trimmed(presetName_.data()));
    // Check the disk rather than the cards, since another window may have saved that name meanwhile.
    const bool replaces = !name.empty() && findBuiltinScene(name) == nullptr && !sceneNamed(name).empty();
    // Enter is too easy to press by accident, so only the button replaces a preset.
    if (saves && replaces) {
        error_ =
            fmt::format("There is a preset called {} already. Replace it, or choose another name.", name);
        isStale_ = true;
        saves = false;
    }
    ImGui::SameLine();
    saves |= ui::button(replaces ? "Replace the preset###save" : "Save as a preset###save",
                        "Keeps the scene as it is now, here among the others.", ui::em(9), !name.empty());
    if (saves)
        isStale_ = attempt([&](const std::string& text) { error_ = text; }, [&] { saver_.savePreset(name); });
    if (saves && isStale_) {
        presetName_ = {};
        error_.clear();
    }
    const float blendWidth = ui::em(22);
    if (ImGui::GetWindowWidth() > ui::em(26) + blendWidth)
        ImGui::SameLine(ImGui::GetWindowWidth() - blendWidth);
    ui::sliderRow("Blend seconds",
                  "How long a change of scene takes. In the same world the flock flies on while its keys "
                  "ease; another world comes through black.",
                  blendSeconds_, {0, 30});
    if (!error_.empty()) ui::note(error_.c_str(), ui::kWarning);
}

void ScenePicker::showCard(const Card& card, float width) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high(low.x + width, low.y + std::round(width * kThumbnailShape));
    ImGui::PushID(card.source.c_str());
    ImGui::BeginGroup();
    const bool isChosen = ImGui::InvisibleButton("card", {width, high.y - low.y});
    ui::nameLast(card.shelf == Shelf::Unsaved ? "Unsaved " + card.name : card.name);
    drawThumbnail(card.thumbnail.get(), low, high);
    const bool isOpen = card.shelf != Shelf::Unsaved && card.name == editor_.source().name;
    if (isOpen || ImGui::IsItemHovered())
        ImGui::GetWindowDrawList()->AddRect(low, high, isOpen ? ui::kAccent : IM_COL32_WHITE, ui::em(0.35F),
                                            0, ui::em(0.12F));
    if (card.shelf != Shelf::Unsaved) ui::tip(card.help.c_str());

    const bool asks = toDelete_ == card.source;
    const float crossWidth = card.shelf == Shelf::BuiltIn ? 0 : ui::em(asks ? 4 : 1.3F);
    const std::string caption =
        card.shelf == Shelf::Unsaved ? fmt::format("{}, {}", card.name, card.help) : card.name;
    ui::clippedText({low.x + ui::em(0.15F), high.y + ui::em(0.25F)}, width - crossWidth,
                    ImGui::GetColorU32(ImGuiCol_Text), caption);
    ImGui::SetCursorScreenPos({high.x - crossWidth, high.y + ui::em(0.25F)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    if (card.shelf == Shelf::BuiltIn) {
        ImGui::Dummy({0, ui::em(1)});
    } else if (ui::button(asks ? "Delete?###delete" : "×###delete", "Click twice to delete it for good.",
                          crossWidth, asks)) {
        if (asks) isStale_ = editor_.attempt([&] { removeWithThumbnail(card.source); });
        toDelete_ = card.source;
    }
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    ImGui::EndGroup();
    ImGui::PopID();
    if (!isChosen) return;
    choose(card);
    ImGui::CloseCurrentPopup();
}

void ScenePicker::showShelf(Shelf shelf, const char* title) {
    if (std::ranges::count(cards_, shelf, &Card::shelf) == 0) return;
    ui::heading(title);
    const float narrowest = ui::em((ui::layout.isCompact ? kMinCompactCardWidth : kMinCardWidth) + 0.4F);
    const int columns = std::max(static_cast<int>(ImGui::GetContentRegionAvail().x / narrowest), 1);
    const float width = std::max(std::floor(ui::partOfLine(columns)), 2.0F);
    int shown = 0;
    for (const Card& card : cards_) {
        if (card.shelf != shelf) continue;
        if (shown % columns != 0) ImGui::SameLine();
        showCard(card, width);
        ++shown;
    }
}

void ScenePicker::showOffer() {
    ui::beginFloating("offer", {ui::middleBesidePanel(), ui::em(7)}, {0.5, 0});
    const ImVec2 size(ui::em(6.4F), ui::em(6.4F * kThumbnailShape));
    ImGui::Dummy(size);
    drawThumbnail(offer_->thumbnail.get(), ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    ImGui::SameLine(0, ui::em(0.8F));
    ImGui::BeginGroup();
    ImGui::TextUnformatted(ui::Label("Your edits to {} were not saved, {}.", offer_->name, offer_->help));
    ImGui::Dummy({0, ui::em(0.2F)});
    const bool restores = ui::button("Restore them", "", 0, true);
    ImGui::SameLine();
    const bool declines = ui::button("Not now", "They stay among the scenes. (P)");
    ImGui::EndGroup();
    ImGui::End();
    if (restores) choose(*offer_);
    if (restores || declines)
        documents_.attemptKeeping([&] { UnsavedEdits::noteOfferAnswered(offer_->source); });
    isOfferAnswered_ = restores || declines || editor_.history.version() > 0;
}

void ScenePicker::show() {
    // Textures must outlive the frame that draws them, so they are released here in the next one.
    if (isOfferAnswered_) offer_.reset();
    if (wantsOpening_) documents_.keepEdits();
    if (wantsOpening_ || isStale_) gather();
    if (wantsOpening_) ImGui::OpenPopup(kPickerPopup);
    wantsOpening_ = false;
    if (offer_) showOffer();

    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({ui::middleBesidePanel(), ui::em(0.7F)}, ImGuiCond_Always, {0.5, 0});
    const float width = std::min(ui::widthBesidePanel(), ui::em(84));
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(screen.y - ui::em(1.4F), ui::em(4))});
    isOpen_ = ImGui::BeginPopup(kPickerPopup, ImGuiWindowFlags_NoMove);
    const bool closes = std::exchange(wantsClosing_, false);
    if (!isOpen_) return error_.clear();
    if (closes) ImGui::CloseCurrentPopup();
    // A small screen starts with the pictures.
    if (!ui::layout.isCompact) showHeader();
    showShelf(Shelf::Presets, "Your presets");
    showShelf(Shelf::BuiltIn, "Built in");
    showShelf(Shelf::Unsaved, "Unsaved edits");
    if (ui::layout.isCompact) {
        ui::heading("Keep this scene");
        showHeader();
    }
    ImGui::EndPopup();
}

}  // namespace murmur
