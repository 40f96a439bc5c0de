#include "import/sounds.h"

#include "base/error.h"
#include "base/portable_math.h"

namespace murmur {
namespace {

/// A second-order filter, with the coefficients of Robert Bristow-Johnson's Audio EQ Cookbook.
class Biquad {
public:
    /// `cutoff` is in cycles a sample, and `damping` is 1 / 2Q.
    Biquad(double cutoff, double damping, bool passesHigh) {
        const double cosine = sineOfTurns(cutoff + 0.25);
        const double alpha = sineOfTurns(cutoff) * damping;
        b0_ = (passesHigh ? 1 + cosine : 1 - cosine) / 2 / (1 + alpha);
        b1_ = (passesHigh ? -2 : 2) * b0_;
        a1_ = -2 * cosine / (1 + alpha);
        a2_ = (1 - alpha) / (1 + alpha);
    }

    double filter(double input) {
        // In silence the state would decay to denormal numbers, which are slow.
        constexpr double kInaudible = 1e-30;
        const double output = b0_ * input + first_;
        first_ = b1_ * input - a1_ * output + second_ + kInaudible;
        second_ = b0_ * input - a2_ * output;
        return output;
    }

private:
    double b0_, b1_, a1_, a2_;
    double first_ = 0;
    double second_ = 0;
};

/// Returns a Butterworth filter of the eighth order for each edge of the band that the sound reaches beyond.
std::vector<Biquad> filtersFor(const std::array<double, 2>& band, double sampleRate) {
    constexpr int kOrder = 8;
    constexpr double kHighestCutoff = 0.499;
    if (band[0] / sampleRate >= kHighestCutoff)
        throw InputError("the band starts at {} Hz, but the sound holds nothing above {} Hz", band[0],
                         sampleRate / 2);
    std::vector<Biquad> filters;
    for (const int edge : {0, 1}) {
        const double cutoff = band[edge] / sampleRate;
        for (int pole = 1; pole < kOrder && cutoff > 0 && cutoff < kHighestCutoff; pole += 2)
            filters.emplace_back(cutoff, sineOfTurns(pole / (4.0 * kOrder)), edge == 0);
    }
    return filters;
}

}  // namespace

std::vector<double> loudnessOf(const Sound& sound, std::optional<std::array<double, 2>> band, double interval,
                               std::size_t count) {
    // Each channel is filtered by itself, since a mix could cancel.
    std::vector<std::vector<Biquad>> channels(
        sound.channels(), band ? filtersFor(*band, sound.sampleRate()) : std::vector<Biquad>());
    const double samplesEach = interval * sound.sampleRate();
    std::vector<double> energies(count);
    // Each edge of a band delays its middle by about 0.8 of a period of its highest frequency.
    constexpr double kPeriodsOfDelay = 0.8;
    double frame =
        band ? -std::round(kPeriodsOfDelay * ((*band)[0] > 0 ? 2 : 1) * sound.sampleRate() / (*band)[1]) : 0;
    sound.read([&](std::span<const float> samples) {
        for (const float* next = samples.data(); next != samples.data() + samples.size(); ++frame) {
            double energy = 0;
            for (std::vector<Biquad>& filters : channels) {
                double sample = *next++;
                for (Biquad& biquad : filters) sample = biquad.filter(sample);
                energy += sample * sample;
            }
            if (frame < 0) continue;
            // Sharing each sample between two moments makes a triangular window, which a low note does not
            // ripple.
            const double place = frame / samplesEach;
            const auto before = static_cast<std::size_t>(place);
            const double share = place - static_cast<double>(before);
            if (before < count) energies[before] += energy * (1 - share);
            if (before + 1 < count) energies[before + 1] += energy * share;
        }
    });
    // The first moment has only the later half of its window.
    energies[0] *= 2;
    for (double& energy : energies) energy = std::sqrt(energy / samplesEach / sound.channels());
    return energies;
}

}  // namespace murmur
