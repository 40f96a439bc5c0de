#pragma once

// A session reaches other machines only through these, so a window can be linked without any network code.

#include "sim/commands.h"

namespace murmur {

/// One line of what a link has to say in the window.
struct StatusLine {
    enum class Tone { Plain, Heading, Note, Good, Trouble };

    std::string text;
    Tone tone = Tone::Plain;
};

class Link {
public:
    Link() = default;
    virtual ~Link() = default;
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    [[nodiscard]] virtual std::vector<StatusLine> status() const = 0;
};

/// Shares a live session with guests.
class HostLink : public Link {
public:
    /// Call these two after the simulation has done the same.
    virtual void noteCommand(const Command& command) = 0;
    virtual void noteStep() = 0;
    /// Call often. `carryOut` must apply a guest's command and note it, or throw InputError.
    virtual void poll(const std::function<void(const Command&)>& carryOut) = 0;
    /// Tells guests that the run stops here.
    virtual void end() = 0;
};

/// Makes a session follow a host.
class GuestLink : public Link {
public:
    /// Call often. Throws RunError if the host refuses this guest.
    virtual void poll() = 0;
    /// Asks the host for a command, which takes effect when it comes back.
    virtual void request(const Command& command) = 0;
    /// Returns false if the host has not got that far.
    virtual bool step() = 0;
    /// How much faster than world.rate to step.
    [[nodiscard]] virtual double pace() const = 0;
    [[nodiscard]] virtual bool viewOnly() const = 0;
};

/// Plays a session from a controller.
class RemoteControl : public Link {
public:
    /// Call before each Session::advance().
    virtual void advance() = 0;
    [[nodiscard]] virtual bool listens() const = 0;
};

}  // namespace murmur
