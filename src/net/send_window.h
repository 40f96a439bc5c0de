#pragma once

#include <enet/enet.h>

#include <algorithm>

#include "base/stopwatch.h"

namespace murmur::net {

/// ENet keeps at most 64 KiB in flight to a peer, which is 0.65 MB/s at a round trip of 100 ms. This class
/// widens that window for as long as the connection loses few packets.
class SendWindow {
public:
    /// Call this often.
    void adjust(ENetPeer& peer) {
        busy_ = busy_ || 2 * peer.reliableDataInTransit > peer.windowSize;
        if (sinceChange_.milliseconds() < std::max<double>(peer.roundTripTime, 10)) return;
        sinceChange_.restart();
        // ENet periodically resets both counters to 0.
        const bool restarted = peer.packetsSent < sent_ || peer.packetsLost < lost_;
        const bool congested = !restarted && 8 * (peer.packetsLost - lost_) > peer.packetsSent - sent_;
        if (congested) {
            peer.windowSize = std::max(peer.windowSize / 3 * 2, kNarrowest);
        } else if (busy_) {
            peer.windowSize = std::min(peer.windowSize / 2 * 3, kWidest);
        }
        sent_ = peer.packetsSent;
        lost_ = peer.packetsLost;
        busy_ = false;
    }

private:
    static constexpr enet_uint32 kNarrowest = ENET_PROTOCOL_MAXIMUM_WINDOW_SIZE;
    static constexpr enet_uint32 kWidest = 2 << 20;

    Stopwatch sinceChange_;
    enet_uint32 sent_ = 0;
    enet_uint32 lost_ = 0;
    bool busy_ = false;
};

}  // namespace murmur::net
