// The calls of murmur.h that open and close a flock, and take snapshots of it.

#include "api/boundary.h"
#include "api/open_flock.h"

struct murmur_snapshot {
    murmur::OpenFlock::Moment moment;
    std::mutex guard;
    std::string bytes;  ///< Empty until they are asked for.
};

namespace murmur {
namespace {

murmur_status openWith(const murmur_options* given, murmur_flock** flock,
                       const std::function<Source(const Overrides&)>& load) {
    return guarded([&] {
        *nonNull(flock, "flock") = nullptr;
        constexpr std::size_t kFirstSize = offsetof(murmur_options, keeps_trails) + sizeof(std::uint32_t);
        const murmur_options options = knownOptions(given, kFirstSize, "murmur_default_options");
        Overrides overrides;
        overrides.origins.assignments = kSettingOrigin;
        for (const char* const* setting = options.settings; setting != nullptr && *setting != nullptr;
             ++setting)
            overrides.assignments.emplace_back(*setting);
        const char* backend = options.backend == nullptr ? "cpu" : options.backend;
        *flock = new murmur_flock({backend, options.threads, options.keeps_trails != 0},
                                  [&] { return load(overrides); });
    });
}

}  // namespace
}  // namespace murmur

using namespace murmur;

const char* murmur_version() {
    return MURMUR_VERSION;
}

murmur_status murmur_open(const char* source, const murmur_options* options, murmur_flock** flock) {
    return openWith(options, flock, [&](const Overrides& overrides) {
        return loadSource(nonNull(source, "source"), overrides);
    });
}

murmur_status murmur_open_text(const char* scene, const murmur_options* options, murmur_flock** flock) {
    return openWith(options, flock, [&](const Overrides& overrides) {
        return loadSceneText(nonNull(scene, "scene"), overrides);
    });
}

murmur_status murmur_open_rule(const char* rule, const murmur_options* options, murmur_flock** flock) {
    return openWith(options, flock, [&](const Overrides& overrides) {
        return loadRuleText(nonNull(rule, "rule"), overrides);
    });
}

murmur_status murmur_open_bytes(const void* bytes, size_t size, const murmur_options* options,
                                murmur_flock** flock) {
    return openWith(options, flock, [&](const Overrides& overrides) {
        return loadFlockBytes({static_cast<const char*>(nonNull(bytes, "bytes")), size}, overrides);
    });
}

void murmur_close(murmur_flock* flock) {
    guarded([&] { delete flock; });
}

murmur_status murmur_take_snapshot(murmur_flock* flock, murmur_snapshot** snapshot) {
    if (snapshot != nullptr) *snapshot = nullptr;
    return withFlock(flock, [&] {
        nonNull(snapshot, "snapshot");
        *snapshot = new murmur_snapshot{flock->moment(), {}, {}};
    });
}

murmur_status murmur_restore(murmur_flock* flock, const murmur_snapshot* snapshot) {
    return withFlock(flock, [&] { flock->restore(nonNull(snapshot, "snapshot")->moment); });
}

murmur_status murmur_snapshot_bytes(murmur_snapshot* snapshot, const void** bytes, size_t* size) {
    return guarded([&] {
        nonNull(bytes, "bytes");
        nonNull(size, "size");
        const std::scoped_lock lock(nonNull(snapshot, "snapshot")->guard);
        if (snapshot->bytes.empty()) snapshot->bytes = snapshot->moment.encoded();
        *bytes = snapshot->bytes.data();
        *size = snapshot->bytes.size();
    });
}

void murmur_free_snapshot(murmur_snapshot* snapshot) {
    delete snapshot;
}

murmur_status murmur_save(murmur_flock* flock, const char* path) {
    return withFlock(flock, [&] { flock->save(nonNull(path, "path")); });
}
