#include "show/playlist.h"

#include "base/text.h"
#include "scene/toml_file.h"
#include "scene/toml_text.h"
#include "show/presets.h"

namespace murmur {
namespace {

toml::table tableIn(const Path& path) {
    return parseToml(readFile(path, kLargestSceneMiB), path.string());
}

class PlaylistReader {
public:
    PlaylistReader(const Path& path, const Overrides& overrides) : path_(path), overrides_(overrides) {}

    Playlist read() {
        const toml::table root = tableIn(path_);
        requireKeys(root, {"blend", "play"});
        Playlist playlist;
        playlist.file = path_;
        playlist.blendSeconds = secondsIn(root, "blend", 0).value_or(Playlist::kDefaultBlendSeconds);
        const toml::array* list = root.get_as<toml::array>("play");
        if (list == nullptr || !list->is_array_of_tables())
            throw InputError("{}: give each scene a [[play]] table, with a source and its seconds",
                             path_.string());
        for (const toml::node& node : *list) playlist.entries.push_back(entryOf(*node.as_table()));
        return playlist;
    }

private:
    [[nodiscard]] std::string placeOf(const toml::node& node) const {
        return fmt::format("{}:{}", path_.string(), node.source().begin.line);
    }

    void requireKeys(const toml::table& table, const Names& known) const {
        for (const auto& [name, node] : table) {
            if (std::ranges::count(known, name.str()) == 0)
                throw InputError("{}: unknown key '{}'; the keys here are {}", placeOf(node),
                                 printable(name.str()), joined(known, " and "));
        }
    }

    [[nodiscard]] std::optional<double> secondsIn(const toml::table& table, const char* name,
                                                  double minimum) const {
        const toml::node* node = table.get(name);
        if (node == nullptr) return std::nullopt;
        const double seconds = node->is_number() ? node->value_or(-1.0) : -1;
        if (seconds >= minimum && seconds <= Playlist::kLongestSeconds) return seconds;
        throw InputError("{}: {} must be a number of seconds from {} to {}", placeOf(*node), name, minimum,
                         Playlist::kLongestSeconds);
    }

    Playlist::Entry entryOf(const toml::table& table) {
        requireKeys(table, {"source", "seconds"});
        const std::string written = table["source"].value_or(std::string());
        if (written.empty())
            throw InputError("{}: give it a source, as in source = \"valleys\"", placeOf(table));
        const std::string name = resolveSource(written, path_.parent_path());
        std::shared_ptr<const Source>& source = loaded_[name];
        if (!source)
            source =
                std::make_shared<Source>(at(placeOf(table), [&] { return loadSource(name, overrides_); }));
        return {source, secondsIn(table, "seconds", Playlist::kShortestSeconds)};
    }

    const Path& path_;
    const Overrides& overrides_;
    std::map<std::string, std::shared_ptr<const Source>> loaded_;
};

}  // namespace

void Playlist::protectFiles(OutputGuard& guard) const {
    if (!file.empty()) guard.protect(file);
    for (const Entry& entry : entries) guard.protectInputsOf(entry.source->guard());
}

bool isPlaylistFile(const Path& path) {
    std::error_code absent;
    return extensionOf(path) == ".toml" && std::filesystem::is_regular_file(path, absent) &&
           tableIn(path).contains("play");
}

Playlist loadPlaylist(const Path& path, const Overrides& overrides) {
    return PlaylistReader(path, overrides).read();
}

std::string writePlaylist(const Playlist& playlist, const Path& folder) {
    std::string text = fmt::format("blend = {}\n", playlist.blendSeconds);
    for (const auto& [source, seconds] : playlist.entries) {
        const bool isKnownByName = source->file.empty() || sceneNamed(source->name) == source->file;
        const std::string name =
            isKnownByName ? source->name : std::filesystem::proximate(source->file, folder).generic_string();
        text += fmt::format("\n[[play]]\nsource = {}\n", toToml(name));
        if (seconds) text += fmt::format("seconds = {}\n", *seconds);
    }
    return text;
}

}  // namespace murmur
