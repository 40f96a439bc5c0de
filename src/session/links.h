#pragma once

// A session reaches other machines only through these interfaces, so the window needs no network code.

#include "sim/commands.h"

namespace murmur {

/// One line of a link's status, as the window shows it.
struct StatusLine {
    enum class Tone { Plain, Heading, Note, Good, Warning };

    std::string text;
    Tone tone = Tone::Plain;
};

class Link : NonCopyable {
public:
    virtual ~Link() = default;

    [[nodiscard]] virtual std::vector<StatusLine> status() const = 0;
};

/// Shares a live session with guests.
class HostLink : public Link {
public:
    /// Call these two after the simulation has applied the command or taken the step.
    virtual void noteCommand(const Command& command) = 0;
    virtual void noteStep() = 0;
    /// Call this often. `carryOut` must apply a guest's command and note it, or throw InputError.
    virtual void poll(const std::function<void(const Command&)>& carryOut) = 0;
    /// Tells guests that the run stops here.
    virtual void end() = 0;
};

/// Makes a session follow a host.
class GuestLink : public Link {
public:
    /// Call this often. Throws RunError if the host refuses this guest.
    virtual void poll() = 0;
    /// Sends a command to the host. It takes effect when the host sends it back.
    virtual void request(const Command& command) = 0;
    /// Takes a step, or returns false if the host has not got that far.
    virtual bool step() = 0;
    /// Returns the factor by which to multiply world.rate.
    [[nodiscard]] virtual double pace() const = 0;
    [[nodiscard]] virtual bool viewOnly() const = 0;
};

/// Drives a session from an external controller.
class RemoteControl : public Link {
public:
    /// Call this before each Session::advance().
    virtual void advance() = 0;
    [[nodiscard]] virtual bool listens() const = 0;
};

}  // namespace murmur
