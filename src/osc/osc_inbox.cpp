#include "osc/osc_inbox.h"

#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "scene/parameters.h"

namespace murmur {
namespace {

constexpr std::string_view kOscRoot = "/murmur/";
constexpr std::string_view kSliderFolder = "slider/";
/// Of more than this, only the last are kept. They hold whole samples of one, two, three or four numbers.
constexpr std::size_t kMostCueArguments = 48;
constexpr std::size_t kMostButtons = 1024;
constexpr std::size_t kLongestAddress = 300;
/// How long it may take to notice that it should stop.
constexpr int kListeningMilliseconds = 50;

/// Cues that could be endless in number share some room, so that a flood of one kind crowds out no other.
struct Room {
    const char* kind;
    std::size_t most;
};

Room roomFor(const Cue& cue) {
    const std::string& name = cue.name;
    if (name == "spawn") return {"spawns", 16};
    const std::optional<Parameter> parameter = findParameter(name);
    if (cue.isVerb() || (parameter && !parameter->isUniform())) return {"keys", SIZE_MAX};
    if (parameter || name.starts_with("species.") || name.starts_with("obstacle."))
        return {"keys of species, obstacles and rules", 256};
    return {"unknown addresses", 1};
}

/// A button sends 1 when it is pressed, and 0 when it is let go.
bool isRelease(const Cue& cue) {
    const bool isButton = cue.isVerb() && cue.name != "preset" && cue.name != "pause";
    return isButton && !cue.arguments.empty() &&
           (asNumber(cue.arguments[0]) == 0 || cue.arguments[0] == Value(false));
}

Cue cueOf(net::OscMessage message) {
    std::string_view address = message.address;
    if (!address.starts_with(kOscRoot) || address.size() > kLongestAddress)
        throw InputError("{} is not one of murmur's addresses, which are like /murmur/wind/curl",
                         printable(address));
    address.remove_prefix(kOscRoot.size());
    const bool isOnSlider = address.starts_with(kSliderFolder);
    Cue cue{std::string(address.substr(isOnSlider ? kSliderFolder.size() : 0)), isOnSlider,
            std::move(message.arguments)};
    std::ranges::replace(cue.name, '/', '.');
    const std::size_t count = cue.arguments.size();
    // More values than a verb takes are several samples of one, and the last counts. A spawn takes a count
    // alone, or with a place.
    const bool areSamples = cue.name == "spawn" ? count == 2 || count > 5
                                                : cue.isVerb() && count > (cue.name == "preset" ? 2 : 1);
    const std::size_t kept = areSamples ? 1 : std::min(count, kMostCueArguments);
    cue.arguments.erase(cue.arguments.begin(), cue.arguments.end() - static_cast<std::ptrdiff_t>(kept));
    return cue;
}

}  // namespace

OscInbox::OscInbox(const net::Endpoint& address) : socket_(address), thread_([this] { listen(); }) {}

OscInbox::~OscInbox() {
    stopping_ = true;
    thread_.join();
}

void OscInbox::listen() {
    const auto complain = [&](const std::string& text) {
        const std::lock_guard lock(mutex_);
        complaint_ = text;
    };
    while (!stopping_) {
        const std::optional<std::string_view> packet = socket_.receive(kListeningMilliseconds);
        std::vector<net::OscMessage> messages;
        if (packet) attempt(complain, [&] { messages = net::decodeOsc(*packet, complain); });
        for (net::OscMessage& message : messages) {
            attempt(complain, [&] { admit(std::move(message)); });
            ++received_;
        }
    }
}

/// Programs such as TouchDesigner send every channel in every frame, so a held button comes again and again.
bool OscInbox::isRepeat(const Cue& cue) {
    if (!cue.isVerb() || cue.arguments.empty()) return false;
    // A stall in the sender must not restart a scene, whereas a button may be pressed several times a second.
    const double longestPause = cue.name == "preset" ? 1 : 0.25;
    Value value = cue.arguments[0];
    if (cue.name == "preset" && asNumber(value)) value = std::round(asNumber(value).value_or(0));
    // Each place to spawn at is a button of its own, and a release with no place lets go of them all.
    std::string button = (cue.isOnSlider ? "slider " : "") + cue.name;
    if (cue.arguments.size() == 1 && isRelease(cue))
        std::erase_if(lastHeard_, [&](const auto& entry) { return entry.first.starts_with(button); });
    for (std::size_t index = 1; cue.name == "spawn" && index < cue.arguments.size(); ++index)
        button += " " + toToml(cue.arguments[index]);
    if (lastHeard_.size() > kMostButtons) lastHeard_.clear();
    auto& [last, age] = lastHeard_[button];
    const bool isSoon = age.lapSeconds() < longestPause;
    return std::exchange(last, value) == value && isSoon;
}

void OscInbox::admit(net::OscMessage message) {
    Cue cue = cueOf(std::move(message));
    cue.arrival = received_;
    if (isRepeat(cue) || isRelease(cue)) return;
    const Room room = roomFor(cue);
    // Each note of a chord may add its own boids.
    const std::string slot = cue.name == "spawn" ? std::to_string(cue.arrival) : "/" + cue.name;
    const std::lock_guard lock(mutex_);
    if (!waiting_.contains(slot)) {
        if (waitingOfKind_[room.kind] == room.most)
            throw InputError("too many {} came in one step", room.kind);
        ++waitingOfKind_[room.kind];
    }
    waiting_[slot] = std::move(cue);
}

std::vector<Cue> OscInbox::take() {
    std::vector<Cue> cues;
    const std::lock_guard lock(mutex_);
    for (auto& [slot, cue] : std::exchange(waiting_, {})) cues.push_back(std::move(cue));
    waitingOfKind_.clear();
    std::ranges::sort(cues, {}, &Cue::arrival);
    return cues;
}

void OscInbox::putBack(const Cue& cue) {
    const Room room = roomFor(cue);
    const std::lock_guard lock(mutex_);
    if (waitingOfKind_[room.kind] == room.most || waiting_.contains("/" + cue.name)) return;
    waiting_["/" + cue.name] = cue;
    ++waitingOfKind_[room.kind];
}

std::string OscInbox::takeComplaint() {
    const std::lock_guard lock(mutex_);
    return std::exchange(complaint_, {});
}

}  // namespace murmur
