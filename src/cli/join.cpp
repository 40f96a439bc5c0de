#include "base/text.h"
#include "cli/setup.h"
#include "cli/subcommands.h"
#include "net/guest.h"
#include "source/scene_files.h"
#include "terminal/terminal.h"

namespace murmur::cli {
namespace {

constexpr double kReconnectSeconds = 10;

std::vector<Command> ownViewOf(const Options& options) {
    std::vector<Command> commands;
    for (const std::string& text : options.overrides.assignments) {
        SceneDraft draft;
        const Parameter& parameter = Scene::parameterAt(draft.assignText(text, "--set"));
        if (!isViewKey(parameter))
            throw InputError("--set {}: the host decides the scene; a guest may set only view keys",
                             printable(text));
        const Value& value = draft.scene.value(parameter);
        if (parameter.kind == Kind::File) {
            commands.emplace_back(
                attachFile(parameter, std::get<std::string>(value), terminal(options).notify));
        } else {
            commands.emplace_back(SetValues{{{parameter.key, value}}});
        }
    }
    return commands;
}

/// Throws RunError if the guest cannot reach the last step.
bool hasFinished(const Session& session, const net::Guest& guest, std::uint64_t lastStep) {
    const std::uint64_t step = session.simulation().stepCount();
    if (guest.sync() == net::Sync::Finished) return true;
    if (interrupted()) throw RunError("interrupted at step {}", step);
    // At its last step a guest waits to hear from the host, whose last hash may still be in transit.
    if (guest.sync() == net::Sync::InStep && guest.stepsBuffered() > 0) return step >= lastStep;
    if (!guest.stranded() && guest.secondsDisconnected() <= kReconnectSeconds) return false;
    if (guest.hasFlock()) throw RunError("lost the host at {} at step {}", guest.endpoint().text(), step);
    throw RunError("no host answers at {}; check the address, the port and the host's --bind",
                   guest.endpoint().text());
}

}  // namespace

void join(const Options& options) {
    const net::Endpoint endpoint = net::Endpoint::parse(options.address);
    const std::vector<Command> ownView = ownViewOf(options);
    const auto connect = [&](Session& session) -> net::Guest& {
        return net::join(session, endpoint, options.code, ownView);
    };
    Source placeholder;
    placeholder.name = "shared";
    placeholder.scene.set(key::flock_count, 0);
    if (!options.headless) {
        AppOptions app = appOptionsOf(options);
        app.connect = connect;
        for (const Command& command : ownView) {
            // Attach the guest's own files to the scene, so that no output overwrites them.
            if (const auto* attach = std::get_if<Attach>(&command))
                placeholder.scene.attachments[std::get<std::string>(attach->file.value)] = attach->content;
        }
        return runApp(placeholder, app);
    }

    refuseWindowFlags(options);
    Headless headless(options, {.shares = true});
    Session session(placeholder, headless.backend(), terminal(options));
    const net::Guest& guest = connect(session);
    const StepTime time = runInRealTime(session, [&](const StepTime&) {
        return hasFinished(session, guest, options.steps.value_or(UINT64_MAX));
    });
    report(options, session, {time.milliseconds()});
    if (const std::uint64_t step = session.simulation().stepCount(); step != options.steps.value_or(step)) {
        warn(fmt::format("warning: this is step {}, not {}: the host {}", step, *options.steps,
                         step > *options.steps ? "was already past that" : "ended first"));
    }
}

}  // namespace murmur::cli
