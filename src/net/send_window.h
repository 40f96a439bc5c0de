#pragma once

#include <enet/enet.h>

#include <algorithm>

#include "base/stopwatch.h"

namespace murmur::net {

/// ENet has at most 64 KiB on its way to a peer, which is 0.65 MB/s at a round trip of 100 ms. This widens
/// that window for as long as the link takes it without much loss.
class SendWindow {
public:
    /// Call often.
    void adjust(ENetPeer& peer) {
        busy_ = busy_ || 2 * peer.reliableDataInTransit > peer.windowSize;
        if (sinceChange_.milliseconds() < std::max<double>(peer.roundTripTime, 10)) return;
        sinceChange_.restart();
        // ENet sets both counts back to 0 now and then.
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
