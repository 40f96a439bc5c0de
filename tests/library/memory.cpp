// Counts the library's allocations, and makes them fail.

#include <array>
#include <atomic>
#include <cstdlib>
#include <functional>
#include <new>

#include "support.h"

namespace {

std::atomic<std::int64_t> allocations = 0;
std::atomic<std::int64_t> doomedAllocation = -1;

}  // namespace

void* operator new(std::size_t size) {
    const bool fails = allocations.fetch_add(1) == doomedAllocation;
    void* memory = fails ? nullptr : std::malloc(size);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

void* operator new(std::size_t size, const std::nothrow_t& /*unused*/) noexcept {
    return std::malloc(size);
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace {

TEST(LibraryMemory, AFrameAllocatesNothing) {
    std::vector<float> positions(3 * 5000);
    std::vector<double> velocities(3 * 5000);
    std::vector<std::uint32_t> ids(5000);
    const std::array<double, 3> place{3, 3, 3};
    for (const char* scene :
         {"valleys", "classic", "hunt", "murmuration", "roost", "turtles", "couzin", "spin"}) {
        for (const std::uint32_t threads : {1, 0}) {
            const std::int64_t beforeOpening = allocations;
            const Flock flock = openFlock(scene, {"flock.count=5000"}, "cpu", threads);
            ASSERT_GT(allocations, beforeOpening);
            std::uint32_t count = 0;
            std::uint64_t hash = 0;
            const auto takeFrame = [&] {
                return murmur_step(flock.get(), 1) +
                       murmur_read(flock.get(), positions.data(), nullptr, 5000) +
                       murmur_read_doubles(flock.get(), nullptr, velocities.data(), 0, 5000) +
                       murmur_neighbors(flock.get(), place.data(), 99, ids.data(), 5000, &count) +
                       murmur_hash(flock.get(), &hash);
            };
            int statuses = takeFrame();
            const std::int64_t before = allocations;
            for (int frame = 0; frame < 12; ++frame) statuses += takeFrame();
            statuses += murmur_step(flock.get(), 3);
            EXPECT_EQ(allocations - before, 0) << scene;
            EXPECT_EQ(statuses, 0);
        }
    }
}

TEST(LibraryMemory, WhicheverAllocationFailsTheFlockIsAsItWas) {
    const char* scene = R"(
        flock.count = 40
        obstacle = [{ moving = true }]
        event = [{ step = 3, set = { "flock.count" = 60, "world.size" = [2000, 900] } }])";
    const std::array<double, 2> place{10, 20};
    const std::array<std::uint32_t, 2> ids{3, 39};
    const std::vector<double> ones(80, 1.0);
    const murmur_boids boids{sizeof(murmur_boids), 40, ones.data(), nullptr, nullptr, nullptr, nullptr, 0};
    const murmur_obstacle ball{nullptr, {5, 5, 0}, 4, {}, 1};
    const Snapshot other = snapshotOf(openFlock("classic"));
    const std::vector<std::function<murmur_status(murmur_flock*)>> calls = {
        [&](murmur_flock* flock) { return murmur_step(flock, 5); },
        [&](murmur_flock* flock) { return murmur_set(flock, "flock.count", "70"); },
        [&](murmur_flock* flock) { return murmur_set(flock, "vicsek.noise", "1"); },
        [&](murmur_flock* flock) { return murmur_write_doubles(flock, ones.data(), ones.data(), 0, 40); },
        [&](murmur_flock* flock) { return murmur_write(flock, &boids); },
        [&](murmur_flock* flock) { return murmur_add(flock, &boids); },
        [&](murmur_flock* flock) { return murmur_spawn(flock, place.data(), 5, 9, 0); },
        [&](murmur_flock* flock) { return murmur_remove(flock, ids.data(), 2); },
        [&](murmur_flock* flock) { return murmur_add_obstacle(flock, &ball, nullptr); },
        [&](murmur_flock* flock) { return murmur_move_obstacle(flock, 0, place.data()); },
        [&](murmur_flock* flock) { return murmur_remove_obstacle(flock, 0); },
        [&](murmur_flock* flock) { return murmur_restore(flock, other.get()); }};
    murmur_options options = murmur_default_options();
    options.threads = 1;
    const auto openAt = [&](std::uint64_t step) {
        murmur_flock* flock = nullptr;
        EXPECT_OK(murmur_open_text(scene, &options, &flock));
        EXPECT_OK(murmur_step(flock, step));
        return Flock(flock, murmur_close);
    };
    for (const std::uint64_t step : {0, 2}) {
        const std::string before = bytesOf(openAt(step));
        const std::uint64_t later = hashAfter(openAt(step), 4);
        for (std::size_t call = 0; call < calls.size(); ++call) {
            std::int64_t spared = 0;
            for (;; ++spared) {
                const Flock flock = openAt(step);
                doomedAllocation = allocations + spared;
                const murmur_status status = calls[call](flock.get());
                doomedAllocation = -1;
                if (status == MURMUR_OK) break;
                ASSERT_TRUE(errorSays("out of memory")) << murmur_last_error();
                ASSERT_TRUE(bytesOf(flock) == before) << "call " << call << ", allocation " << spared;
                ASSERT_EQ(hashAfter(flock, 4), later) << "call " << call << ", allocation " << spared;
            }
            EXPECT_GT(spared, 0);
        }
    }
}

}  // namespace
