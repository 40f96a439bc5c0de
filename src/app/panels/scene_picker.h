#pragma once

#include "app/files/saver.h"

namespace murmur {

/// Shows thumbnails of the user's presets, of scenes with unsaved edits, and of the built-in scenes.
class ScenePicker {
public:
    ScenePicker(Editor& editor, Documents& documents, Saver& saver)
        : editor_(editor), documents_(documents), saver_(saver) {}

    /// Offers to restore the newest unsaved edits, unless the user has been asked about them before.
    void offerUnsavedEdits();
    void open() { wantsOpening_ = true; }
    void close() { wantsClosing_ = true; }
    /// Call this once a frame, outside any other Dear ImGui window.
    void show();
    [[nodiscard]] bool isOpen() const { return isOpen_; }

private:
    enum class Shelf { Presets, Unsaved, BuiltIn };
    struct Card {
        Shelf shelf;
        std::string name;
        std::string source;
        std::string help;
        std::shared_ptr<Texture> thumbnail{};
    };

    static Card withThumbnail(Card card);
    void gather();
    void choose(const Card& card);
    void showHeader();
    void showCard(const Card& card, float width);
    void showShelf(Shelf shelf, const char* title);
    void showOffer();

    Editor& editor_;
    Documents& documents_;
    Saver& saver_;
    std::vector<Card> cards_;
    std::optional<Card> offer_;
    std::array<char, 161> presetName_{};
    double blendSeconds_ = 0;
    std::string toDelete_;  ///< The source of the card that awaits a second click.
    std::string error_;
    bool wantsOpening_ = false;
    bool wantsClosing_ = false;
    bool isOfferAnswered_ = false;
    bool isStale_ = false;
    bool isOpen_ = false;
};

}  // namespace murmur
