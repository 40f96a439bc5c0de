// What murmur.h says of each argument. tests/end_to_end/test_python.py checks the results themselves.

#include <array>
#include <cmath>
#include <cstring>
#include <functional>

#include "support.h"

namespace {

TEST(LibraryArguments, BadOnesAreNamedAndChangeNothing) {
    const Flock open = openFlock("hunt", {"flock.count=50"});
    murmur_flock* flock = open.get();
    murmur_step(flock, 3);
    const std::string before = bytesOf(open);
    const Snapshot snapshot = snapshotOf(open);

    const std::array<double, 3> place{100, 100, 0};
    const std::array<double, 3> nowhere{100, NAN, 0};
    const std::array<std::uint32_t, 3> twice{4, 7, 4};
    const std::array<std::uint32_t, 2> absent{4, 50};
    std::vector<double> lastIsBad(100, 1.0);
    lastIsBad.back() = NAN;
    std::vector<float> tooFast(100, 1.0F);
    tooFast.back() = 1e6F;
    const murmur_obstacle blob{"blob", {1, 1, 0}, 5, {}, 0};
    const murmur_obstacle deep{nullptr, {1, 1, 1}, 5, {}, 0};
    const murmur_obstacle endless{nullptr, {1, 1, 0}, INFINITY, {}, 0};
    const murmur_boids placeless{sizeof(murmur_boids), 1, nullptr, nullptr, nullptr, nullptr, nullptr, 0};
    const murmur_boids ofNoSpecies{sizeof(murmur_boids), 1,       place.data(), nullptr,
                                   &absent[1],           nullptr, nullptr,      0};
    const murmur_boids unsized{};
    std::array<std::uint8_t, 3> pixel{};
    murmur_flock* opened = nullptr;
    murmur_snapshot* taken = nullptr;
    std::uint64_t hash = 0;
    std::uint32_t count = 0;
    std::size_t size = 0;
    double number = 0;
    const char* text = nullptr;
    const void* bytes = nullptr;

#define REFUSES(call, words)           \
    EXPECT_EQ(call, MURMUR_BAD_INPUT); \
    EXPECT_TRUE(errorSays(words)) << murmur_last_error()
    REFUSES(murmur_open(nullptr, nullptr, &opened), "source is null");
    REFUSES(murmur_open("hunt", nullptr, nullptr), "flock is null");
    REFUSES(murmur_open("hnut", nullptr, &opened), "did you mean 'hunt'");
    REFUSES(murmur_open_text(nullptr, nullptr, &opened), "scene is null");
    REFUSES(murmur_open_text("\nflock.count = -1", nullptr, &opened), "<scene>:2: flock.count must be");
    REFUSES(murmur_open_rule(nullptr, nullptr, &opened), "rule is null");
    REFUSES(murmur_open_rule("\n  #include <noise>", nullptr, &opened), "<rule>:2:3: ");
    REFUSES(murmur_read_memory(flock, 0, lastIsBad.data(), 0, 100), "no number 0");
    EXPECT_EQ(murmur_memory_name(flock, 0), nullptr);
    EXPECT_EQ(murmur_memory_name(nullptr, 0), nullptr);
    REFUSES(murmur_open_bytes(nullptr, 9, nullptr, &opened), "bytes is null");
    REFUSES(murmur_open_bytes(before.data(), before.size() / 2, nullptr, &opened), "cut short");
    REFUSES(murmur_step(nullptr, 1), "flock is null");
    REFUSES(murmur_step(flock, UINT64_MAX), "steps must be at most");
    REFUSES(murmur_hash(nullptr, &hash), "flock is null");
    REFUSES(murmur_hash(flock, nullptr), "hash is null");
    REFUSES(murmur_statistic(flock, nullptr, &number), "name is null");
    REFUSES(murmur_statistic(flock, "milling", nullptr), "value is null");
    REFUSES(murmur_statistic(flock, "polarisation", &number), "did you mean 'polarization'");
    REFUSES(murmur_set(flock, nullptr, "1"), "key is null");
    REFUSES(murmur_set(flock, "seed", nullptr), "value is null");
    REFUSES(murmur_set(flock, "steer.sight", "nan"), "steer.sight must be");
    REFUSES(murmur_set(flock, "terrain.image", "absent.png"), "absent.png");
    REFUSES(murmur_set(flock, "model", "roost"), "roost");
    REFUSES(murmur_get(flock, nullptr, &text), "key is null");
    REFUSES(murmur_get(flock, "seed", nullptr), "value is null");
    REFUSES(murmur_get(flock, "obstacle.99.radius", &text), "there is no obstacle '99'");
    REFUSES(murmur_set_numbers(flock, "seed", nullptr, 1), "numbers is null");
    REFUSES(murmur_set_numbers(flock, "wind.velocity", nowhere.data(), 2), "wind.velocity must be");
    REFUSES(murmur_set_numbers(flock, "wind.velocity", place.data(), 3), "has 3 numbers");
    REFUSES(murmur_set_numbers(flock, "view.outline", place.data(), 1), "view.outline must be");
    REFUSES(murmur_set_numbers(flock, "species.0.name", place.data(), 1), "not numbers");
    REFUSES(murmur_get_numbers(flock, "model", &number, 1, &count), "not numbers");
    REFUSES(murmur_get_numbers(flock, "seed", nullptr, 1, &count), "numbers is null");
    REFUSES(murmur_read(nullptr, tooFast.data(), nullptr, 50), "flock is null");
    REFUSES(murmur_read_floats(flock, tooFast.data(), nullptr, 2, 50), "it is in bytes");
    REFUSES(murmur_read_floats(flock, tooFast.data(), nullptr, -8, 50), "a stride of");
    REFUSES(murmur_write_doubles(flock, lastIsBad.data(), nullptr, 0, 50), "boid 49 has y = nan");
    REFUSES(murmur_write_doubles(flock, nullptr, lastIsBad.data(), 0, 50), "boid 49 has vy = nan");
    REFUSES(murmur_write_floats(flock, nullptr, tooFast.data(), 0, 50), "boid 49 has vy = 1000000");
    REFUSES(murmur_write_floats(flock, tooFast.data(), nullptr, 0, 49), "the flock has 50");
    REFUSES(murmur_spawn(flock, nullptr, 1, 1, 0), "center is null");
    REFUSES(murmur_spawn(flock, nowhere.data(), 1, 1, 0), "center must be");
    REFUSES(murmur_spawn(flock, place.data(), -1, 1, 0), "radius must be");
    REFUSES(murmur_spawn(flock, place.data(), 1, UINT32_MAX, 0), "count must be");
    REFUSES(murmur_spawn(flock, place.data(), 1, 1, 7), "there is no species 7");
    REFUSES(murmur_add(flock, nullptr), "boids is null");
    REFUSES(murmur_add(flock, &placeless), "positions is null");
    REFUSES(murmur_add(flock, &ofNoSpecies), "boid 0 has the species 50");
    REFUSES(murmur_add(flock, &unsized), "murmur_default_boids");
    REFUSES(murmur_write(flock, &placeless), "the flock has 50");
    REFUSES(murmur_read_ids(flock, nullptr, 0, 50), "ids is null");
    REFUSES(murmur_read_colors(flock, nullptr, 0, 50), "colors is null");
    EXPECT_EQ(murmur_memory_type(flock, 0), nullptr);
    REFUSES(murmur_remove(flock, nullptr, 1), "indices is null");
    REFUSES(murmur_remove(flock, twice.data(), 3), "boid 4 is given twice");
    REFUSES(murmur_remove(flock, absent.data(), 2), "there is no boid 50");
    REFUSES(murmur_neighbors(flock, place.data(), NAN, nullptr, 0, &count), "radius must be");
    REFUSES(murmur_neighbors(flock, place.data(), 1, nullptr, 5, &count), "indices is null");
    REFUSES(murmur_neighbors(flock, place.data(), 1, nullptr, 0, nullptr), "count is null");
    REFUSES(murmur_add_obstacle(flock, nullptr, &count), "obstacle is null");
    REFUSES(murmur_add_obstacle(flock, &blob, &count), "obstacle.shape must be");
    REFUSES(murmur_add_obstacle(flock, &deep, &count), "the world is 2D");
    REFUSES(murmur_add_obstacle(flock, &endless, &count), "obstacle.radius must be");
    REFUSES(murmur_move_obstacle(flock, 99, place.data()), "there is no obstacle");
    REFUSES(murmur_move_obstacle(flock, 0, nowhere.data()), "center must be");
    REFUSES(murmur_remove_obstacle(flock, 99), "there is no obstacle");
    REFUSES(murmur_take_snapshot(nullptr, &taken), "flock is null");
    REFUSES(murmur_take_snapshot(flock, nullptr), "snapshot is null");
    REFUSES(murmur_restore(flock, nullptr), "snapshot is null");
    REFUSES(murmur_snapshot_bytes(nullptr, &bytes, &size), "snapshot is null");
    REFUSES(murmur_snapshot_bytes(snapshot.get(), nullptr, &size), "bytes is null");
    REFUSES(murmur_snapshot_bytes(snapshot.get(), &bytes, nullptr), "size is null");
    REFUSES(murmur_save(flock, nullptr), "path is null");
    REFUSES(murmur_save(flock, "notes.txt"), ".flock");
    REFUSES(murmur_picture(flock, 0, 1, pixel.data(), 3), "sides must be");
    REFUSES(murmur_picture(flock, 1, 1, nullptr, 3), "pixels is null");
#undef REFUSES
    EXPECT_EQ(bytesOf(open), before);
}

TEST(LibraryArguments, IdsAndColorsFillTheCallersStructsAndFollowTheirBoids) {
    struct Bird {
        std::uint32_t id;
        std::array<float, 4> color;
    };
    const Flock flock = openFlock("classic", {"flock.count=3"});
    const auto read = [&] {
        std::array<Bird, 3> birds{};
        EXPECT_OK(murmur_read_ids(flock.get(), &birds[0].id, sizeof(Bird), 3));
        EXPECT_OK(murmur_read_colors(flock.get(), birds[0].color.data(), sizeof(Bird), 3));
        return birds;
    };
    std::array<Bird, 3> before = read();
    const std::uint32_t first = 0;
    const std::array<double, 2> place{10, 20};
    murmur_boids one = murmur_default_boids();
    one.count = 1;
    one.positions = place.data();
    EXPECT_OK(murmur_remove(flock.get(), &first, 1));
    EXPECT_OK(murmur_add(flock.get(), &one));
    const std::array<Bird, 3> after = read();
    EXPECT_EQ((std::array{after[0].id, after[1].id, after[2].id}), (std::array{2U, 1U, 3U}));
    EXPECT_EQ(after[0].color, before[2].color);
    EXPECT_NE(after[0].color, before[0].color);
    EXPECT_EQ(murmur_read_ids(flock.get(), &before[0].id, sizeof(Bird), 2), MURMUR_TOO_SHORT);
    EXPECT_EQ(murmur_read_colors(flock.get(), before[0].color.data(), sizeof(Bird), 2), MURMUR_TOO_SHORT);
}

TEST(LibraryArguments, ANullFlockIsEmptyAndAFailedOpeningGivesOne) {
    const Flock other = openFlock("classic");
    murmur_flock* flock = other.get();
    EXPECT_EQ(murmur_open("absent.toml", nullptr, &flock), MURMUR_BAD_INPUT);
    ASSERT_EQ(flock, nullptr);
    EXPECT_EQ(murmur_count(flock) + murmur_obstacle_count(flock) + murmur_step_count(flock), 0U);
    EXPECT_EQ(murmur_dimensions(flock), 0);
    EXPECT_STREQ(murmur_backend(flock), "");
    EXPECT_EQ(murmur_next_notice(flock), nullptr);
    EXPECT_TRUE(errorSays("absent.toml"));
    murmur_close(flock);
    murmur_free_snapshot(nullptr);
}

TEST(LibraryArguments, AShortArrayIsLeftAloneAndTheNeedIsTold) {
    const Flock flock = openFlock("classic");
    const std::vector<float> untouched(200, -7);
    std::vector<float> floats = untouched;
    EXPECT_EQ(murmur_read(flock.get(), floats.data(), nullptr, 99), MURMUR_TOO_SHORT);
    EXPECT_TRUE(errorSays("there are 100 boids, and the array has room for 99"));
    EXPECT_EQ(floats, untouched);

    std::array<double, 2> numbers{-7, -7};
    std::uint32_t count = 0;
    EXPECT_EQ(murmur_get_numbers(flock.get(), "world.size", numbers.data(), 1, &count), MURMUR_TOO_SHORT);
    EXPECT_EQ(std::pair(count, numbers[0]), std::pair(2U, -7.0));

    const std::array<double, 2> middle{320, 180};
    std::uint32_t id = 777;
    EXPECT_EQ(murmur_neighbors(flock.get(), middle.data(), 1, &id, 1, &count), MURMUR_TOO_SHORT);
    EXPECT_EQ(std::pair(count, id), std::pair(100U, 777U));
    EXPECT_EQ(murmur_read_integers(flock.get(), &id, nullptr, 0, 1), MURMUR_TOO_SHORT);
    std::array<std::uint8_t, 11> pixels{};
    EXPECT_EQ(murmur_picture(flock.get(), 2, 2, pixels.data(), pixels.size()), MURMUR_TOO_SHORT);
}

TEST(LibraryArguments, OptionsOfALaterHeaderWorkUntilTheyAskForMore) {
    struct Future {
        murmur_options options = murmur_default_options();
        std::uint64_t added = 0;
    } later;
    later.options.size = sizeof later;
    later.options.backend = "reference";
    murmur_flock* flock = nullptr;
    EXPECT_OK(murmur_open("classic", &later.options, &flock));
    EXPECT_STREQ(murmur_backend(flock), "reference");
    murmur_close(flock);

    later.added = 1;
    EXPECT_EQ(murmur_open("classic", &later.options, &flock), MURMUR_BAD_INPUT);
    EXPECT_TRUE(errorSays("needs a later murmur"));
    const murmur_options zeros{};
    EXPECT_EQ(murmur_open("classic", &zeros, &flock), MURMUR_BAD_INPUT);
    EXPECT_TRUE(errorSays("murmur_default_options()"));
}

TEST(LibraryArguments, AStrideFillsTheCallersStructsAndWritingThemBackChangesNoBit) {
    struct Bird {
        std::array<float, 3> velocity;
        std::uint32_t own = 0xABCD;
        std::array<float, 3> position;
        std::uint32_t species = 9;
    };
    for (const char* edges : {"world.edges=wrap", "world.edges=bounce", "world.edges=soft"}) {
        const Flock flock = openFlock("murmuration", {"flock.count=300", edges});
        const std::uint64_t hash = hashAfter(flock, 20);
        std::vector<Bird> birds(300);
        std::vector<double> positions(900);
        std::vector<double> velocities(900);
        Bird& first = birds[0];
        EXPECT_OK(
            murmur_read_floats(flock.get(), first.position.data(), first.velocity.data(), sizeof(Bird), 300));
        EXPECT_OK(murmur_read_integers(flock.get(), &first.species, nullptr, sizeof(Bird), 300));
        EXPECT_OK(murmur_read_doubles(flock.get(), positions.data(), velocities.data(), 0, 300));
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const Bird& bird = birds[i / 3];
            ASSERT_EQ(bird.position[i % 3], static_cast<float>(positions[i]));
            ASSERT_EQ(bird.velocity[i % 3], velocities[i]);
            ASSERT_EQ(std::pair(bird.own, bird.species), std::pair(0xABCDU, 0U));
        }
        EXPECT_OK(murmur_write_floats(flock.get(), first.position.data(), first.velocity.data(), sizeof(Bird),
                                      300));
        EXPECT_EQ(hashAfter(flock, 0), hash);

        birds[7].position[1] = 123;
        EXPECT_OK(murmur_write_floats(flock.get(), first.position.data(), nullptr, sizeof(Bird), 300));
        std::vector<double> after(900);
        EXPECT_OK(murmur_read_doubles(flock.get(), after.data(), nullptr, 0, 300));
        EXPECT_NEAR(after[22], 123, 1e-5);
        after[22] = positions[22];
        EXPECT_EQ(after, positions);
    }
}

TEST(LibraryArguments, NumbersAndTextNameTheSameValues) {
    const Flock flock = openFlock("hunt", {"flock.count=50"});
    const auto setAndGet = [&](const char* key, std::vector<double> numbers) {
        EXPECT_OK(murmur_set_numbers(flock.get(), key, numbers.data(), numbers.size()));
        std::vector<double> found(3);
        std::uint32_t count = 9;
        EXPECT_OK(murmur_get_numbers(flock.get(), key, found.data(), 3, &count));
        found.resize(count);
        EXPECT_EQ(found, numbers);
        const char* text = "";
        EXPECT_OK(murmur_get(flock.get(), key, &text));
        return std::string(text);
    };
    EXPECT_EQ(setAndGet("steer.cohesion", {0.1 + 0.2}), "0.30000000000000004");
    EXPECT_EQ(setAndGet("species.0.max_speed", {2}), "2.0");
    EXPECT_EQ(setAndGet("seed", {9e15}), "9000000000000000");
    EXPECT_EQ(setAndGet("view.outline", {1}), "true");
    EXPECT_EQ(setAndGet("obstacle.0.center", {1.5, -2}), "[1.5, -2]");
    EXPECT_EQ(setAndGet("wind.velocity", {}), "[]");
}

}  // namespace
