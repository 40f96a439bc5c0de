#include "osc/osc_inbox.h"

#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "scene/parameters.h"

namespace murmur {
namespace {

constexpr std::string_view kOscRoot = "/murmur/";
constexpr std::string_view kSliderFolder = "slider/";
/// Only this many trailing arguments are kept, which is a whole number of samples of 1, 2, 3 or 4 values.
constexpr std::size_t kMaxCueArguments = 48;
constexpr std::size_t kMaxButtons = 1024;
constexpr std::size_t kLongestAddress = 300;
/// The listening thread checks this often whether it should stop.
constexpr int kListeningMilliseconds = 50;

/// Each kind of cue that could be unlimited in number has a quota, so a flood of one cannot displace others.
struct Quota {
    const char* kind;
    std::size_t maximum;
};

Quota quotaFor(const Cue& cue) {
    const std::string& name = cue.name;
    if (name == "spawn") return {"spawns", 16};
    const std::optional<Parameter> parameter = findParameter(name);
    if (cue.isVerb() || (parameter && !parameter->isUniform())) return {"keys", SIZE_MAX};
    if (parameter || name.starts_with("species.") || name.starts_with("obstacle."))
        return {"keys of species, obstacles and rules", 256};
    return {"unknown addresses", 1};
}

/// A button sends 1 when it is pressed, and 0 when it is released.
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
    // If a verb has more values than it takes, they are successive samples, and only the last one is used. A
    // spawn takes a count alone, or with a position.
    const bool areSamples = cue.name == "spawn" ? count == 2 || count > 5
                                                : cue.isVerb() && count > (cue.name == "preset" ? 2 : 1);
    const std::size_t kept = areSamples ? 1 : std::min(count, kMaxCueArguments);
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

/// Programs such as TouchDesigner send every channel in every frame, so a held button arrives repeatedly.
bool OscInbox::isRepeat(const Cue& cue) {
    if (!cue.isVerb() || cue.arguments.empty()) return false;
    // A stall in the sender must not restart a scene, whereas a button may be pressed several times a second.
    const double longestPause = cue.name == "preset" ? 1 : 0.25;
    Value value = cue.arguments[0];
    if (cue.name == "preset" && asNumber(value)) value = std::round(asNumber(value).value_or(0));
    // Each spawn position is a separate button, and a release with no position releases them all.
    std::string button = (cue.isOnSlider ? "slider " : "") + cue.name;
    if (cue.arguments.size() == 1 && isRelease(cue))
        std::erase_if(lastReceived_, [&](const auto& entry) { return entry.first.starts_with(button); });
    for (std::size_t index = 1; cue.name == "spawn" && index < cue.arguments.size(); ++index)
        button += " " + toToml(cue.arguments[index]);
    if (lastReceived_.size() > kMaxButtons) lastReceived_.clear();
    auto& [last, age] = lastReceived_[button];
    const bool isSoon = age.lapSeconds() < longestPause;
    return std::exchange(last, value) == value && isSoon;
}

void OscInbox::admit(net::OscMessage message) {
    Cue cue = cueOf(std::move(message));
    cue.arrival = received_;
    if (isRepeat(cue) || isRelease(cue)) return;
    const Quota quota = quotaFor(cue);
    // Spawns do not replace each other, so that each note of a chord can add its own boids.
    const std::string slot = cue.name == "spawn" ? std::to_string(cue.arrival) : "/" + cue.name;
    const std::lock_guard lock(mutex_);
    if (!waiting_.contains(slot)) {
        if (waitingOfKind_[quota.kind] == quota.maximum)
            throw InputError("too many {} came in one step", quota.kind);
        ++waitingOfKind_[quota.kind];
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
    const Quota quota = quotaFor(cue);
    const std::lock_guard lock(mutex_);
    if (waitingOfKind_[quota.kind] == quota.maximum || waiting_.contains("/" + cue.name)) return;
    waiting_["/" + cue.name] = cue;
    ++waitingOfKind_[quota.kind];
}

std::string OscInbox::takeComplaint() {
    const std::lock_guard lock(mutex_);
    return std::exchange(complaint_, {});
}

}  // namespace murmur
