#include "session/session.h"

namespace murmur {

Session::Session(const Source& source, std::unique_ptr<Backend> backend, const Audience& audience)
    : simulation_(source.start(std::move(backend), audience.progress)), notify_(audience.notify) {
    if (source.recording) timeline_ = std::make_unique<Timeline>(*simulation_, source.recording);
}

void Session::open(const Source& source) {
    if (!source.snapshot) {
        submit(LoadScene{source.scene, true});
        return;
    }
    if (recorder_ || host_ || guest_) {
        throw InputError("a .flock file cannot be opened while {}",
                         recorder_ ? "recording" : "the flock is shared");
    }
    source.restart(*simulation_);
    timeline_ = source.recording ? std::make_unique<Timeline>(*simulation_, source.recording) : nullptr;
}

void Session::startHosting(const net::HostOptions& options) {
    if (timeline_) throw InputError("a recording cannot be hosted; host a scene or a snapshot");
    host_ = std::make_unique<net::Host>(*simulation_, options, notify_);
}

void Session::join(const net::Endpoint& endpoint, const std::string& code, std::vector<Command> ownView) {
    guest_ = std::make_unique<net::Guest>(*simulation_, endpoint, code, std::move(ownView), notify_);
}

void Session::startRecording(const OutputPath& path) {
    if (guest_) throw InputError("only the host can record a shared flock");
    if (timeline_) throw InputError("a replay cannot be recorded; take over from it first");
    recorder_ = std::make_unique<Recorder>(path, *simulation_, notify_);
}

std::optional<Path> Session::stopRecording() {
    if (!recorder_) return std::nullopt;
    const std::unique_ptr<Recorder> recorder = std::move(recorder_);
    recorder->finish();
    return recorder->path();
}

void Session::close() {
    const auto tellGuests = [&] {
        if (host_) host_->end();
    };
    doAll(
        notify_, [&] { stopRecording(); }, tellGuests);
}

template <class Work>
void Session::record(const Work& work) {
    try {
        if (recorder_) work();
    } catch (const RunError& error) {
        // A full disk ends the recording, and the flock flies on.
        notify_(fmt::format("{}; the recording stops here, in {}.part", error.what(),
                            recorder_->path().string()));
        recorder_.reset();
        lostRecording_ = true;
    }
}

void Session::carryOut(const Command& command) {
    simulation_->apply(command);
    if (host_) host_->noteCommand(command);
    record([&] { recorder_->noteCommand(command); });
}

void Session::submit(const Command& command) {
    if (guest_) return guest_->request(command);
    if (timeline_ && !onlySets(command, isViewKey) && !std::holds_alternative<LoadScene>(command)) {
        throw InputError("this is a replay; press Take over to change the flock");
    }
    carryOut(command);
    if (std::holds_alternative<LoadScene>(command)) timeline_.reset();
}

bool Session::step() {
    if (guest_) return guest_->step();
    if (timeline_) return timeline_->step();
    simulation_->step();
    if (host_) host_->noteStep();
    record([&] { recorder_->noteStep(); });
    return true;
}

void Session::poll() {
    if (guest_) guest_->poll();
    if (host_) host_->poll([this](const Command& command) { carryOut(command); });
    record([&] { recorder_->keepUp(); });
}

double Session::stepsPerSecond() const {
    return scene()[key::world_rate] * (guest_ ? guest_->pace() : 1);
}

}  // namespace murmur
