#pragma once

#include "sim/simulation.h"

namespace murmur {

/// Strips the author's folders from the names of attached files, for a .flock file or a guest. Two files with
/// the same name get distinct names, which stay fixed for the life of this object.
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
