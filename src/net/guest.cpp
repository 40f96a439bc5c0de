#include "net/guest.h"

#include "base/overloaded.h"
#include "recording/command_log.h"
#include "recording/playback.h"

namespace murmur::net {
namespace {

constexpr double kSecondsBetweenRequests = 0.033;
constexpr double kSecondsBuffered = 0.15;
constexpr double kPaceWithEmptyBuffer = 0.75;
/// A guest asks for a snapshot if it is this much farther behind than a snapshot would leave it, and has not
/// gained on the host for the same length of time.
constexpr double kSecondsBehind = 4;
constexpr std::size_t kMaxWaitingRequests = 32;

SetValues cameraOf(const Scene& scene) {
    SetValues camera;
    for (const Parameter& parameter : parameters()) {
        if (isCameraKey(parameter)) camera.changes.push_back({parameter.key, scene.value(parameter)});
    }
    return camera;
}

}  // namespace

Guest::Guest(Simulation& simulation, const Endpoint& endpoint, const std::string& code,
             std::vector<Command> ownView)
    : simulation_(simulation),
      endpoint_(endpoint),
      ownView_(std::move(ownView)),
      notify_(simulation.context().notify),
      transport_(Transport::Role::Guest, endpoint, code) {}

void Guest::send(const GuestMessage& message) {
    if (host_) transport_.send({*host_}, [message] { return encode(message); });
}

void Guest::sendStatus() {
    send(Status{tick_, welcomes_, sync_, std::string(simulation_.backend().name())});
    sinceStatus_.restart();
}

void Guest::enter(Sync sync, const std::string& why) {
    sync_ = sync;
    sinceSyncChanged_.restart();
    if (!why.empty()) notify_(why);
    sendStatus();
}

void Guest::askForSnapshotIfLeftBehind() {
    const double stepsBehind = std::max(static_cast<double>(stepsBuffered()) - 1, 0.0);
    const bool farBehind =
        stepsBehind / simulation_.scene()[key::world_rate] >= kSecondsBehind + secondsForWelcome_;
    // Steps that were queued behind a snapshot arrive all at once, so gains are measured from their peak.
    if (sinceKeptUp_.seconds() < 1) bufferedWhenKeptUp_ = std::max(bufferedWhenKeptUp_, stepsBuffered());
    const bool periodEnds = sinceKeptUp_.seconds() > kSecondsBehind;
    const bool gained = periodEnds && stepsBuffered() < bufferedWhenKeptUp_;
    const bool lags = sync_ == Sync::InStep && host_ && farBehind && !gained;
    if (!lags) {
        sinceKeptUp_.restart();
        bufferedWhenKeptUp_ = stepsBuffered();
    } else if (periodEnds) {
        enter(Sync::Behind, fmt::format("{} steps behind the host; asking for a snapshot to resynchronise",
                                        stepsBuffered()));
    }
}

void Guest::poll() {
    for (const Transport::Event& event : transport_.events()) handle(event);
    applyDueEntries();
    askForSnapshotIfLeftBehind();
    if (!waiting_.commands.empty() && sinceRequests_.seconds() >= kSecondsBetweenRequests) {
        send(std::exchange(waiting_, {}));
        sinceRequests_.restart();
    }
    if (sinceStatus_.seconds() >= 1) sendStatus();
}

void Guest::handle(const Transport::Event& event) {
    using Kind = Transport::Event::Kind;
    if (event.kind == Kind::Refused)
        throw RunError("{} refused this guest: {}", endpoint_.text(), event.text);
    if (event.kind == Kind::Joined) {
        host_ = event.peer;
        welcomes_ = 0;
        return enter(Sync::Joining);
    }
    if (event.kind == Kind::Left) {
        host_.reset();
        sinceLinked_.restart();
        if (!ending_) notify_(fmt::format("lost the host at {}; trying again", endpoint_.text()));
        return;
    }
    try {
        std::visit(
            Overloaded{[&](const Welcome& welcome) { takeWelcome(welcome); },
                       [&](const Log& log) {
                           if (sync_ == Sync::InStep) readLog(ByteReader(log.entries), log_);
                       },
                       [&](const Ending& ending) { ending_ = ending.tick; },
                       [&](const Declined& declined) { notify_("the host declined: " + declined.reason); }},
            decodeHostMessage(event.text));
    } catch (const InputError& error) {
        throw RunError("cannot follow the host at {}: {}", endpoint_.text(), error.what());
    }
}

void Guest::restoreOwnView(const SetValues& camera) {
    std::vector<Command> commands = ownView_;
    if (hasFlock_) commands.emplace_back(camera);
    applyOwnView(simulation_, commands);
}

void Guest::takeWelcome(const Welcome& welcome) {
    const SetValues camera = cameraOf(simulation_.scene());
    const bool sameWorld = World(simulation_.scene()) == World(welcome.snapshot->scene);
    simulation_.restore(*welcome.snapshot);
    restoreOwnView(sameWorld ? camera : SetValues{});
    secondsForWelcome_ = sinceSyncChanged_.seconds();
    hasFlock_ = true;
    viewOnly_ = welcome.viewOnly;
    tick_ = welcome.tick;
    log_ = {{}, tick_};
    ending_.reset();
    const bool isResync = welcomes_ > 0;
    ++welcomes_;
    if (isResync) ++resyncs_;
    enter(Sync::InStep, fmt::format("{} {} at step {}", isResync ? "resynchronised with" : "joined",
                                    endpoint_.text(), simulation_.stepCount()));
}

void Guest::applyFromHost(const Command& command) {
    const SetValues camera = cameraOf(simulation_.scene());
    simulation_.apply(command);
    if (const auto* load = std::get_if<LoadScene>(&command))
        restoreOwnView(load->restart ? SetValues{} : camera);
}

void Guest::applyDueEntries() {
    std::size_t done = 0;
    for (; sync_ == Sync::InStep && done < log_.entries.size() && log_.entries[done].tick <= tick_; ++done) {
        try {
            const auto& what = log_.entries[done].what;
            if (const auto* command = std::get_if<Command>(&what)) {
                applyFromHost(*command);
            } else if (const auto* check = std::get_if<Recording::HashCheck>(&what);
                       check != nullptr && check->hash != simulation_.futureHash().wait()) {
                throw InputError("the hashes are not equal");
            }
        } catch (const InputError& error) {
            enter(Sync::Differs, fmt::format("this flock differs from the host's at step {} ({}); asking for "
                                             "a snapshot to resynchronise",
                                             simulation_.stepCount(), error.what()));
        }
    }
    log_.entries.erase(log_.entries.begin(), log_.entries.begin() + static_cast<std::ptrdiff_t>(done));
    if (sync_ == Sync::InStep && ending_ == tick_)
        enter(Sync::Finished, fmt::format("the host has ended at step {}", simulation_.stepCount()));
}

bool Guest::step() {
    applyDueEntries();
    if (sync_ != Sync::InStep || stepsBuffered() == 0) return false;
    simulation_.step();
    ++tick_;
    // Commands given after this step belong to its state, in case the guest stops here.
    applyDueEntries();
    return true;
}

double Guest::pace() const {
    const double wanted = kSecondsBuffered * simulation_.scene()[key::world_rate] + 1;
    return kPaceWithEmptyBuffer + (1 - kPaceWithEmptyBuffer) * static_cast<double>(stepsBuffered()) / wanted;
}

void Guest::request(const Command& command) {
    if (onlySets(command, isCameraKey)) return simulation_.apply(command);
    if (onlySets(command, isViewKey)) return changeOwnView(simulation_, ownView_, command);
    if (viewOnly_) throw InputError("the host lets guests watch only");
    if (!host_) throw InputError("not connected to the host");
    requireAllowedForGuest(command);
    (void)sceneAfter(simulation_.scene(), command);
    if (!waiting_.commands.empty() && supersedes(command, waiting_.commands.back()))
        waiting_.commands.pop_back();
    if (waiting_.commands.size() < kMaxWaitingRequests) waiting_.commands.push_back(command);
}

Guest& join(Session& session, const Endpoint& endpoint, const std::string& code,
            std::vector<Command> ownView) {
    auto guest = std::make_unique<Guest>(session.simulation(), endpoint, code, std::move(ownView));
    Guest& joined = *guest;
    session.join(std::move(guest));
    return joined;
}

}  // namespace murmur::net
