#pragma once

#include "sim/simulation.h"

namespace murmur {

/// Takes the author's folders out of the names of attached files, for a .flock file or a guest. Two files of
/// one name stay apart, and each keeps its name for as long as this lives.
class PortableNames {
public:
    Scene of(Scene scene);
    Command of(Command command);

private:
    std::string nameOf(const std::string& path);
    void rename(Assignment& change);

    std::map<std::string, std::string> byPath_;
    std::set<std::string> taken_;
};

}  // namespace murmur
