#include "platform/linux/graphics_cards.h"

#include <algorithm>
#include <fstream>

namespace murmur::platform {
namespace {

namespace fs = std::filesystem;

/// The size assumed for discrete cards that do not report their memory. It exceeds an integrated GPU's.
constexpr double kDiscreteMemory = 6.0 * (1 << 30);
constexpr std::string_view kIntelIntegratedSlot = "0000:00:02.0";

struct Card {
    std::string driver;
    std::string slot;
    bool drivesScreen = false;
    double memory = 0;
};

/// Returns 0 if the file is missing or holds no number.
double numberIn(const Path& file) {
    double number = 0;
    std::ifstream(file) >> number;
    return number;
}

Card cardAt(const Path& device) {
    std::error_code absent;
    Card card;
    card.driver = fs::canonical(device / "driver", absent).filename().string();
    card.slot = fs::canonical(device, absent).filename().string();
    card.drivesScreen = numberIn(device / "boot_vga") == 1;
    // Under nouveau, many cards stay at their lowest clock speed, so they are never preferred.
    const bool isArc = (card.driver == "i915" || card.driver == "xe") && card.slot != kIntelIntegratedSlot;
    card.memory =
        card.driver == "nvidia" || isArc ? kDiscreteMemory : numberIn(device / "mem_info_vram_total");
    return card;
}

}  // namespace

std::map<std::string, std::string> settingsForStrongGpu(const Path& cards) {
    std::vector<Card> found;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(cards, absent)) {
        if (entry.path().filename().string().starts_with("renderD"))
            found.push_back(cardAt(entry.path() / "device"));
    }
    const auto primary = std::ranges::find_if(found, &Card::drivesScreen);
    if (primary == found.end()) return {};
    Card strongest = std::ranges::max(found, {}, &Card::memory);
    if (strongest.memory <= primary->memory) return {};
    if (strongest.driver == "nvidia")
        return {{"__NV_PRIME_RENDER_OFFLOAD", "1"}, {"__GLX_VENDOR_LIBRARY_NAME", "nvidia"}};
    std::ranges::replace_if(
        strongest.slot, [](char letter) { return letter == ':' || letter == '.'; }, '_');
    return {{"DRI_PRIME", "pci-" + strongest.slot}};
}

}  // namespace murmur::platform
