#include "osc/osc_remote.h"

#include <random>

#include "base/text.h"
#include "osc/osc_inbox.h"
#include "scene/directing.h"
#include "scene/edits.h"

namespace murmur {
namespace {

constexpr double kLongestBlendByOsc = 300;
constexpr double kCooldownPerCost = 3;
constexpr double kMaxCooldownSeconds = 2;
constexpr std::size_t kLongestComplaint = 300;
/// While no steps are taken, cues are applied at this interval, which is as often as a screen can show.
constexpr double kPausedSeconds = 1.0 / 60;
/// OSC may grow a flock to this or twice the scene's count, so that a stuck key cannot stall the show.
constexpr std::uint32_t kMaxBoidsByOsc = 100'000;
constexpr std::size_t kMaxCellsByOsc = 1'000'000;

bool isCheapCue(const Cue& cue) {
    const std::optional<Parameter> parameter = findParameter(cue.name);
    return cue.name == "spawn" || cue.name == "pause" || (parameter && !parameter->is(mark::Costly));
}

}  // namespace

OscRemote::OscRemote(Session& session, const OscOptions& options, std::function<bool()> playNext)
    : session_(session), playNext_(std::move(playNext)), sendTo_(options.sendTo) {
    if (options.listenAt) {
        inbox_ = std::make_unique<OscInbox>(*options.listenAt);
        options.announce("listening for OSC at " + inbox_->address().text());
    }
    if (sendTo_) outbox_.emplace(std::nullopt);
}

std::vector<StatusLine> OscRemote::status() const {
    std::vector<StatusLine> lines;
    if (inbox_) {
        lines.push_back({"Listening at " + inbox_->address().text()});
        lines.push_back(
            {counted(inbox_->received(), "message") + (latest_.empty() ? "" : "; the last was " + latest_),
             StatusLine::Tone::Note});
    } else {
        lines.push_back(
            {"To play the flock from a controller, start murmur with --osc PORT.", StatusLine::Tone::Note});
    }
    if (sendTo_) lines.push_back({"Sending statistics to " + sendTo_->text()});
    return lines;
}

void OscRemote::advance() {
    if (outbox_) sendStatistics();
    const bool standsStill = session_.paused || session_.timeline() != nullptr;
    const bool isDue =
        appliedAtTick_ != session_.ticks() || (standsStill && sinceApplying_.seconds() >= kPausedSeconds);
    if (inbox_ && isDue) applyWaiting();
}

void OscRemote::applyWaiting() {
    if (const std::string complaint = inbox_->takeComplaint(); !complaint.empty()) complain(complaint);
    const std::vector<Cue> cues = inbox_->take();
    if (cues.empty()) return;
    appliedAtTick_ = session_.ticks();
    sinceApplying_.restart();
    const bool isCoolingDown = sinceCostly_.seconds() < cooldownSeconds_;
    bool awaitsPreset = false;
    std::vector<Cue> ready;
    for (const Cue& cue : cues) {
        // Cues that follow a deferred preset are meant for that preset, so they wait too.
        awaitsPreset = awaitsPreset || (isCoolingDown && (cue.name == "preset" || cue.name == "next"));
        if (cue.name != "spawn" && (awaitsPreset || (isCoolingDown && !isCheapCue(cue)))) {
            inbox_->putBack(cue);
        } else {
            ready.push_back(cue);
        }
    }
    applyCues(ready);
    if (std::ranges::all_of(ready, isCheapCue)) return;
    cooldownSeconds_ = std::min(kCooldownPerCost * sinceApplying_.seconds(), kMaxCooldownSeconds);
    sinceCostly_.restart();
}

bool OscRemote::tryTo(const std::function<void()>& work) {
    return attempt([&](const std::string& text) { complain(text); }, work);
}

void OscRemote::applyCues(const std::vector<Cue>& cues) {
    SetValues settings;
    for (const Cue& cue : cues) {
        if (cue.isVerb()) setTogether(std::exchange(settings, {}));
        const bool succeeded = tryTo([&] {
            if (cue.isVerb()) return applyVerb(cue);
            const SetValues set = settingOf(cue, session_.scene(), session_.source()->scene);
            // A sender has a guest's permissions, and may also change the view.
            if (!onlySets(set, isViewKey)) net::requireAllowedForGuest(set);
            if (trackOf(session_.scene(), set.changes[0].path) != nullptr)
                complain(set.changes[0].path + " has a track, which sets it again at each step");
            // A repeated value is not an edit, and should not fill a recording.
            if (set.changes[0].value != session_.scene().valueAt(set.changes[0].path))
                settings.changes.push_back(set.changes[0]);
        });
        if (succeeded) latest_ = cue.name;
    }
    setTogether(settings);
}

/// Submits the changes together, to rebuild at most once. If one is refused, the others still apply.
void OscRemote::setTogether(const SetValues& settings) {
    if (settings.changes.size() > 1 && attempt(ignoreNotice, [&] { submit(settings); })) return;
    for (const Assignment& change : settings.changes) tryTo([&] { submit(SetValues{{change}}); });
}

void OscRemote::applyVerb(const Cue& cue) {
    if (cue.name == "restart") return session_.restart();
    if (cue.name == "pause") {
        session_.paused = pausesBy(cue, session_.paused);
        return;
    }
    if (cue.name == "next") {
        if (!playNext_())
            session_.open(std::make_shared<Source>(loadSource(presetAfter(session_.source()->name))));
        return;
    }
    if (cue.name == "spawn") return submit(spawnOf(cue, session_.scene()));
    if (cue.name == "surprise")
        return submit(
            SetValues{surpriseFor(session_.scene(), session_.source()->scene, std::random_device()())});

    const std::string name = presetOf(cue);
    const double seconds = cue.arguments.size() > 1 ? asNumber(cue.arguments[1]).value_or(-1) : 0;
    if (!(seconds >= 0 && seconds <= kLongestBlendByOsc))
        throw InputError("a preset's second value is the seconds to blend for, from 0 to {}",
                         kLongestBlendByOsc);
    // A sender that repeats the same preset would otherwise never let the transition end.
    if (seconds > 0 && session_.isChanging() && name == lastPreset_) return;
    session_.open(std::make_shared<Source>(loadSource(name)), seconds);
    lastPreset_ = name;
}

void OscRemote::submit(const Command& command) {
    const Scene& opened = session_.source()->scene;
    const Scene after = sceneAfter(session_.scene(), command);
    const std::uint32_t maximum =
        std::max({kMaxBoidsByOsc, 2 * opened.capacity(), session_.scene().capacity()});
    if (after.capacity() > maximum)
        throw InputError("it may take this flock to {} boids at most", withCommas(maximum));
    const std::size_t mostCells =
        std::max({kMaxCellsByOsc, 2 * opened.cellLayout().count(), session_.scene().cellLayout().count()});
    if (after.cellLayout().count() > mostCells)
        throw InputError("it may give this world {} cells at most", withCommas(mostCells));
    session_.submit(command);
    session_.hasRemoteEdits = true;
}

void OscRemote::complain(const std::string& text) {
    if (complaints_.tryTake())
        session_.simulation().context().notify("OSC: " + printable(text, kLongestComplaint));
}

void OscRemote::sendStatistics() {
    const std::optional<Statistics> statistics = meter_.poll(session_.simulation());
    if (!statistics) return;
    const auto send = [&](std::string_view name, std::vector<Value> values) {
        outbox_->send(*sendTo_, net::encodeOsc({fmt::format("/murmur/stats/{}", name), std::move(values)}));
    };
    const Scene& scene = session_.scene();
    send("step", {static_cast<std::int64_t>(session_.simulation().stepCount())});
    send("count", {std::int64_t{statistics->count}});
    for (const auto& [name, value] : kStatisticColumns) send(name, {(*statistics).*value});
    for (const auto& [name, value] : statistics->totals) send(name, {value});
    std::vector<Value> fractions;
    fractions.reserve(scene.dimensions());
    for (int axis = 0; axis < scene.dimensions(); ++axis)
        fractions.emplace_back((statistics->centroid[axis] - scene.origin()[axis]) / scene.size()[axis]);
    send("centroid", fractions);
}

}  // namespace murmur
