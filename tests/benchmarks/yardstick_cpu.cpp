// The baseline for the CPU backend: what a careful engineer writes for one machine. Boids are
// counting-sorted into columns, threads share them out, and the compiler vectorises the sums over
// three spans of cells. Built with -O3 -march=native -ffast-math -fopenmp, so it is not exact.
//
//   yardstick_cpu COUNT SIDE WARM_STEPS TIMED_STEPS    prints the mean ms of a timed step
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>
#include <vector>

namespace {

struct Vec {
    float x, y;
};

Vec limit(Vec u, float most) {
    const float length = std::sqrt(u.x * u.x + u.y * u.y);
    return length > most ? Vec{u.x * most / length, u.y * most / length} : u;
}

Vec toward(Vec u, Vec v) {
    const float length = std::sqrt(u.x * u.x + u.y * u.y);
    return length > 0 ? limit({3 * u.x / length - v.x, 3 * u.y / length - v.y}, 0.05F) : Vec{0, 0};
}

// A position spans the world in 32 bits, so offsets wrap by themselves.
struct Columns {
    explicit Columns(int count) : x(count), y(count), vx(count), vy(count) {}
    std::vector<std::uint32_t> x, y;
    std::vector<float> vx, vy;
};

class Flock {
public:
    Flock(int count, double side)
        : count_(count),
          grid_(static_cast<int>(side / 50.5)),
          unit_(static_cast<float>(side / 0x1p32)),
          boids_(count),
          sorted_(count),
          slots_(count),
          binStarts_(grid_ * grid_ + 1) {
        std::mt19937 random(1);
        std::uniform_real_distribution<float> speed(-1, 1);
        for (int i = 0; i < count; ++i) {
            boids_.x[i] = random();
            boids_.y[i] = random();
            boids_.vx[i] = speed(random);
            boids_.vy[i] = speed(random);
        }
    }

    void step() {
        sort();
#pragma omp parallel for schedule(dynamic, 2048)
        for (int i = 0; i < count_; ++i) steer(i);
    }

private:
    [[nodiscard]] int along(std::uint32_t at) const {
        return static_cast<int>((std::uint64_t{at} * grid_) >> 32);
    }
    [[nodiscard]] int cellOf(int i) const {
        return along(boids_.y[i]) * grid_ + along(boids_.x[i]);
    }

    void sort() {
        std::ranges::fill(binStarts_, 0);
        for (int i = 0; i < count_; ++i) slots_[i] = binStarts_[cellOf(i)]++;
        std::exclusive_scan(binStarts_.begin(), binStarts_.end(), binStarts_.begin(), 0);
#pragma omp parallel for
        for (int i = 0; i < count_; ++i) {
            const int slot = binStarts_[cellOf(i)] + slots_[i];
            sorted_.x[slot] = boids_.x[i];
            sorted_.y[slot] = boids_.y[i];
            sorted_.vx[slot] = boids_.vx[i];
            sorted_.vy[slot] = boids_.vy[i];
        }
    }

    void steer(int i) {
        const std::uint32_t x = sorted_.x[i], y = sorted_.y[i];
        float awayX = 0, awayY = 0, headingX = 0, headingY = 0, centerX = 0, centerY = 0;
        const auto visit = [&](int begin, int end) {
            for (int j = begin; j < end; ++j) {
                const float dx = static_cast<float>(static_cast<std::int32_t>(sorted_.x[j] - x)) * unit_;
                const float dy = static_cast<float>(static_cast<std::int32_t>(sorted_.y[j] - y)) * unit_;
                const float squared = dx * dx + dy * dy;
                const float seen = (squared > 0) & (squared < 2500) ? 1.0F : 0.0F;
                const float push = (squared < 625 ? 1.0F : 0.0F) / std::max(squared, 1e-12F);
                headingX += seen * sorted_.vx[j];
                headingY += seen * sorted_.vy[j];
                centerX += seen * dx;
                centerY += seen * dy;
                awayX -= push * dx;
                awayY -= push * dy;
            }
        };
        const int column = along(x);
        for (int down = -1; down <= 1; ++down) {
            const int row = along(y) + down;
            const int* binStarts = &binStarts_[(row < 0 ? grid_ - 1 : row == grid_ ? 0 : row) * grid_];
            visit(binStarts[std::max(column - 1, 0)], binStarts[std::min(column + 2, grid_)]);
            if (column == 0) visit(binStarts[grid_ - 1], binStarts[grid_]);
            if (column == grid_ - 1) visit(binStarts[0], binStarts[1]);
        }
        Vec v{sorted_.vx[i], sorted_.vy[i]};
        const Vec s = toward({awayX, awayY}, v), a = toward({headingX, headingY}, v),
                  c = toward({centerX, centerY}, v);
        v = limit({v.x + 1.5F * s.x + a.x + c.x, v.y + 1.5F * s.y + a.y + c.y}, 3);
        boids_.x[i] = x + static_cast<std::int32_t>(v.x / unit_);
        boids_.y[i] = y + static_cast<std::int32_t>(v.y / unit_);
        boids_.vx[i] = v.x;
        boids_.vy[i] = v.y;
    }

    int count_, grid_;
    float unit_;
    Columns boids_, sorted_;
    std::vector<int> slots_, binStarts_;
};

}  // namespace

int main(int argc, char** argv) {
    if (argc != 5 || std::atoi(argv[1]) < 1 || std::atof(argv[2]) < 152 || std::atoi(argv[4]) < 1) {
        std::fputs("usage: yardstick_cpu COUNT SIDE WARM_STEPS TIMED_STEPS, with a side over 152\n", stderr);
        return 1;
    }
    Flock flock(std::atoi(argv[1]), std::atof(argv[2]));
    for (int step = std::atoi(argv[3]); step > 0; --step) flock.step();
    const int timed = std::atoi(argv[4]);
    const auto start = std::chrono::steady_clock::now();
    for (int step = 0; step < timed; ++step) flock.step();
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
    std::printf("%.4f\n", took.count() / timed);
}
