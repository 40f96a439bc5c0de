#pragma once

#include <map>

#include "base/output_file.h"
#include "view/appearance.h"
#include "view/camera_rig.h"

namespace murmur {

/// Writes a run as an animated USD stage, in text. docs/formats.md describes it.
class UsdStage {
public:
    /// The camera frames a picture of this `size` as `render` would.
    UsdStage(const OutputPath& path, const Scene& scene, double framesPerSecond, std::array<int, 2> size);

    /// Call this after each step, for the camera.
    void noteStep(const Scene& scene) { rig_.noteStep(scene); }
    /// Adds the frame at `blend` through the last step.
    void add(Simulation& simulation, double blend, double stepsPerFrame);
    void commit(const Closing& closing);

private:
    /// The format keeps each attribute's samples together, so they wait here. The key is a type and a name.
    using Samples = std::map<std::string, Spool>;

    struct Prototype {
        std::string name;
        Appearance appearance;

        bool operator==(const Prototype&) const = default;
    };

    /// Returns the index of each species' prototype, and adds any that is new.
    std::vector<std::size_t> prototypesOf(const Scene& scene);
    void addSample(Samples& samples, const std::string& attribute, std::string_view value);
    void addBoids(Simulation& simulation, double blend, double stepsPerSecond);
    void addCamera(const Camera& camera);
    void writeSamples(Samples& samples);
    void writePrototypes();

    OutputPath path_;
    OutputFile file_;
    int dimensions_;
    double framesPerSecond_;
    std::array<int, 2> size_;
    CameraRig rig_{WaitPolicy::Waits};
    std::uint64_t frames_ = 0;
    std::vector<Prototype> prototypes_;
    Samples boids_;
    Samples camera_;
};

}  // namespace murmur
