#include "app/panels/sharing.h"

#include "app/window/widgets.h"

namespace murmur {
namespace {

const char* wordsFor(net::Sync sync) {
    constexpr std::array kWords = {"joining", "in step", "differs", "behind", "finished"};
    return kWords[static_cast<int>(sync)];
}

void showTraffic(const net::Traffic& traffic, std::uint64_t resyncs) {
    ui::note(ui::Label("{} kB sent, {} kB received, {} resyncs", traffic.sent / 1000, traffic.received / 1000,
                       resyncs));
}

void showHost(const net::Host& host) {
    ImGui::TextUnformatted(ui::Label("Hosting at {}", host.transport().listeningAt().text()));
    if (!host.options().code.empty()) ui::note(ui::Label("Join code  {}", host.options().code), ui::kAccent);
    if (host.options().viewOnly) ui::note("Guests can only watch.");
    showTraffic(host.transport().traffic(), host.resyncs());
    ui::heading(ui::Label("Guests: {}", host.guests().size()));
    for (const auto& [id, guest] : host.guests()) {
        ImGui::TextUnformatted(ui::Label("{}  {}", guest.address, guest.status.backend));
        ui::note(ui::Label("{}, {} steps behind, {:.0f} B/s", wordsFor(guest.status.sync), guest.lag,
                           guest.bytesPerSecond),
                 guest.status.sync == net::Sync::InStep ? 0 : ui::kWarning);
    }
}

void showGuest(const net::Guest& guest) {
    ImGui::TextUnformatted(ui::Label("Guest of {}", guest.endpoint().text()));
    if (guest.connected() || guest.sync() == net::Sync::Finished) {
        ui::note(ui::Label("{}, {} steps in hand", wordsFor(guest.sync()), guest.stepsInHand()), ui::kAccent);
    } else {
        ui::note("No answer from the host; trying again.", ui::kWarning);
    }
    if (guest.viewOnly()) ui::note("The host lets guests watch only. The camera and the look are yours.");
    showTraffic(guest.traffic(), guest.resyncs());
}

}  // namespace

void showSharing(const Session& session) {
    if (session.host() != nullptr) showHost(*session.host());
    if (session.guest() != nullptr) showGuest(*session.guest());
}

}  // namespace murmur
