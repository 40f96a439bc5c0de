#include "app/window/input_queue.h"

#include <random>

#include "support.h"

namespace murmur::test {
namespace {

TEST(InputQueue, ShowsEveryPressAndReleaseWhereItWasMadeHoweverFramesFall) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        std::mt19937 dice(seed);
        InputQueue queue;
        std::vector<std::pair<bool, double>> made;
        std::vector<std::pair<bool, double>> seen;
        const auto takeFrame = [&] {
            const FrameInput frame = queue.takeFrame();
            if (frame.buttons[0] != (!seen.empty() && seen.back().first))
                seen.emplace_back(frame.buttons[0], frame.pointer.x);
        };
        double x = 0;
        for (int event = 0; event < 200; ++event) {
            if (dice() % 3 == 0) {
                const bool isDown = made.empty() || !made.back().first;
                queue.add(InputQueue::Button{0, isDown});
                made.emplace_back(isDown, x);
            } else {
                queue.add(InputQueue::Move{{++x, 0}});
            }
            if (dice() % 20 == 0) takeFrame();
        }
        while (!queue.isEmpty()) takeFrame();
        EXPECT_EQ(seen, made) << seed;
    }
}

}  // namespace
}  // namespace murmur::test
