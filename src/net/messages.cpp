#include "net/messages.h"

#include "base/overloaded.h"
#include "base/text.h"
#include "recording/codec.h"

namespace murmur::net {

std::string encode(const HostMessage& message) {
    ByteWriter out;
    out.putCount(message.index());
    std::visit(Overloaded{[&](const Welcome& welcome) {
                              out.putCount(welcome.tick);
                              out.put(welcome.viewOnly);
                              ByteWriter state;
                              murmur::encode(state, *welcome.snapshot);
                              out.bytes += compress(state.bytes);
                          },
                          [&](const Log& log) { out.bytes += log.entries; },
                          [&](const Ending& ending) { out.putCount(ending.tick); },
                          [&](const Declined& declined) { out.bytes += declined.reason; }},
               message);
    return std::move(out.bytes);
}

HostMessage decodeHostMessage(std::string_view bytes) {
    ByteReader in(bytes);
    switch (in.getCount(std::variant_size_v<HostMessage> - 1)) {
        case 0: {
            Welcome welcome{in.getCount(), in.getFlag(), nullptr};
            const std::string plain = decompress(in.rest(), kLargestSnapshot);
            ByteReader state(plain);
            welcome.snapshot = std::make_shared<const Snapshot>(decodeSnapshot(state));
            return welcome;
        }
        case 1:
            return Log{std::string(in.rest())};
        case 2:
            return Ending{in.getCount()};
        default:
            return Declined{printable(in.rest(), 300)};
    }
}

std::string encode(const GuestMessage& message) {
    ByteWriter out;
    out.putCount(message.index());
    std::visit(Overloaded{[&](const Status& status) {
                              out.putCount(status.tick);
                              out.putCount(status.welcomes);
                              out.putCount(static_cast<std::uint8_t>(status.sync));
                              out.putArray(status.backend);
                          },
                          [&](const Requests& requests) {
                              for (const Command& command : requests.commands) murmur::encode(out, command);
                          }},
               message);
    return std::move(out.bytes);
}

GuestMessage decodeGuestMessage(std::string_view bytes) {
    if (bytes.size() > kLargestGuestMessage)
        throw InputError("a guest's message may be {} bytes at most", kLargestGuestMessage);
    ByteReader in(bytes);
    if (in.getCount(std::variant_size_v<GuestMessage> - 1) == 0) {
        return Status{in.getCount(), in.getSmallCount(UINT32_MAX),
                      static_cast<Sync>(in.getCount(static_cast<int>(Sync::Finished))),
                      printable(in.getText(), 16)};
    }
    Requests requests;
    while (!in.done()) requests.commands.push_back(decodeCommand(in));
    return requests;
}

void requireAllowedForGuest(const Command& command) {
    const auto isShared = [](const Parameter& parameter) {
        return !parameter.bringsContent() && !isViewKey(parameter);
    };
    const auto checkSet = [&](const SetValues&) {
        if (!onlySets(command, isShared))
            throw InputError("only the host can name a file, give a rule or change how others see the flock");
    };
    const auto checkSpawn = [](const Spawn& spawn) {
        if (spawn.count > kLargestGuestSpawn)
            throw InputError("a guest may add {} boids at a time", withCommas(kLargestGuestSpawn));
    };
    const auto checkObstacle = [](const AddObstacle& add) {
        if (isMesh(add.keys)) throw InputError("only the host can name a file");
    };
    // Only the host may give a command that is not listed here.
    std::visit(Overloaded{checkSet, checkSpawn, [](const Restart&) {}, [](const ReplaceBoid&) {},
                          checkObstacle, [](const RemoveObstacle&) {},
                          [](const auto&) { throw InputError("only the host can open a scene or a file"); }},
               command);
}

}  // namespace murmur::net
