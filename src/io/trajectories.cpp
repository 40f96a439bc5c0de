#include "io/trajectories.h"

#include "base/error.h"
#include "base/text.h"

namespace murmur {

RowChoice RowChoice::of(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos || equals == 0)
        throw InputError("write COLUMN=VALUE, such as kind=sheep, not '{}'", printable(text));
    return {std::string(trimmed(text.substr(0, equals))), std::string(trimmed(text.substr(equals + 1)))};
}

Trajectories readTrajectories(const std::vector<Path>& paths, const std::vector<RowChoice>& only,
                              const Notify& notify) {
    constexpr std::uint64_t kLargestMiB = 16384;
    std::vector<NamedText> tables;
    for (const Path& path : paths) {
        const std::string extension = extensionOf(path);
        if (extension == ".flock" || extension == ".toml") {
            throw InputError("{} is a flock to run, and holds no trajectories; export them from a run",
                             path.string());
        }
        std::string bytes = readFile(path, kLargestMiB);
        if (extension != ".npy" && extension != ".npz" && !bytes.starts_with("\x93NUMPY")) {
            tables.push_back({path.string(), decodeText(std::move(bytes))});
            continue;
        }
        return at(path.string(), [&] {
            if (paths.size() > 1) throw InputError("an array holds a whole group, so measure it by itself");
            if (!only.empty()) throw InputError("an array has no column '{}'", printable(only[0].column));
            return decodeTrajectoryArray(std::move(bytes));
        });
    }
    return decodeTrajectoryTables(std::move(tables), only, notify);
}

}  // namespace murmur
