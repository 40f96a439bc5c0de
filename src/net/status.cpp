// The status lines that a host and a guest show in the window.
#include "net/guest.h"
#include "net/host.h"

namespace murmur::net {
namespace {

using Tone = StatusLine::Tone;

const char* nameOf(Sync sync) {
    constexpr std::array kWords = {"joining", "in step", "differs", "behind", "finished"};
    return kWords[static_cast<int>(sync)];
}

StatusLine lineOf(const Traffic& traffic, std::uint64_t resyncs) {
    return {fmt::format("{} kB sent, {} kB received, {} resyncs", traffic.sent / 1000,
                        traffic.received / 1000, resyncs),
            Tone::Note};
}

}  // namespace

std::vector<StatusLine> Host::status() const {
    std::vector<StatusLine> lines = {{"Hosting at " + transport_.listeningAt().text()}};
    if (!options_.code.empty()) lines.push_back({"Join code  " + options_.code, Tone::Good});
    if (options_.viewOnly) lines.push_back({"Guests can only watch.", Tone::Note});
    lines.push_back(lineOf(transport_.traffic(), resyncs_));
    lines.push_back({fmt::format("Guests: {}", guests_.size()), Tone::Heading});
    for (const auto& [id, guest] : guests_) {
        lines.push_back({fmt::format("{}  {}", guest.address, guest.status.backend)});
        lines.push_back({fmt::format("{}, {} steps behind, {:.0f} B/s", nameOf(guest.status.sync), guest.lag,
                                     guest.bytesPerSecond),
                         guest.status.sync == Sync::InStep ? Tone::Note : Tone::Warning});
    }
    return lines;
}

std::vector<StatusLine> Guest::status() const {
    std::vector<StatusLine> lines = {{"Guest of " + endpoint_.text()}};
    if (host_ || sync_ == Sync::Finished) {
        lines.push_back({fmt::format("{}, {} steps buffered", nameOf(sync_), stepsBuffered()), Tone::Good});
    } else {
        lines.push_back({"No answer from the host; trying again.", Tone::Warning});
    }
    if (viewOnly_)
        lines.push_back({"The host lets guests watch only. The camera and the look are yours.", Tone::Note});
    lines.push_back(lineOf(traffic(), resyncs_));
    return lines;
}

}  // namespace murmur::net
