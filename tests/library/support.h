#pragma once

#include <gtest/gtest.h>
#include <murmur.h>

#include <memory>
#include <string>
#include <vector>

#define EXPECT_OK(call) EXPECT_EQ(call, MURMUR_OK) << murmur_last_error()

using Flock = std::unique_ptr<murmur_flock, decltype(&murmur_close)>;
using Snapshot = std::unique_ptr<murmur_snapshot, decltype(&murmur_free_snapshot)>;

inline Flock openFlock(const char* source, std::vector<const char*> settings = {},
                       const char* backend = "cpu", std::uint32_t threads = 0) {
    settings.push_back(nullptr);
    murmur_options options = murmur_default_options();
    options.settings = settings.data();
    options.backend = backend;
    options.threads = threads;
    murmur_flock* flock = nullptr;
    EXPECT_OK(murmur_open(source, &options, &flock));
    return {flock, murmur_close};
}

inline Snapshot snapshotOf(const Flock& flock) {
    murmur_snapshot* snapshot = nullptr;
    EXPECT_OK(murmur_take_snapshot(flock.get(), &snapshot));
    return {snapshot, murmur_free_snapshot};
}

/// All its keys, obstacles and boids, and its step counter.
inline std::string bytesOf(const Flock& flock) {
    const Snapshot snapshot = snapshotOf(flock);
    const void* bytes = nullptr;
    std::size_t size = 0;
    EXPECT_OK(murmur_snapshot_bytes(snapshot.get(), &bytes, &size));
    return {static_cast<const char*>(bytes), size};
}

inline std::uint64_t hashAfter(const Flock& flock, std::uint64_t steps) {
    std::uint64_t hash = 0;
    EXPECT_OK(murmur_step(flock.get(), steps));
    EXPECT_OK(murmur_hash(flock.get(), &hash));
    return hash;
}

inline bool errorSays(const char* words) {
    return std::string(murmur_last_error()).find(words) != std::string::npos;
}
