#include "device/shader_source.h"

#include <algorithm>
#include <utility>

#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"

namespace murmur::device {
namespace {

constexpr std::string_view kPrefix = "shaders/";
constexpr std::string_view kInclude = "#include ";
/// Mesa reports file 0 for all but preprocessor errors, so the file's number is encoded in the line number.
constexpr std::size_t kLinesPerFile = 10'000;

}  // namespace

std::string ShaderSource::explain(const std::string& log) const {
    std::string explained;
    for (std::string_view line : split(trimmed(log), '\n')) {
        // Drivers write "0:12(3): ...", "0(12) : ..." or "ERROR: 0:12: ...".
        const std::size_t start = line.find_first_of(":(", line.find_first_of("0123456789")) + 1;
        const std::size_t end = line.find_first_not_of("0123456789", start);
        const std::optional<double> number =
            start == 0 ? std::nullopt : parseNumber(line.substr(start, end - start));
        if (const auto place = static_cast<std::size_t>(number.value_or(0));
            number && place / kLinesPerFile < files.size()) {
            explained += fmt::format("{}:{}", files[place / kLinesPerFile], place % kLinesPerFile);
            line.remove_prefix(std::min(line.find(':', end), line.size()));
        }
        explained += std::string(line) + "\n";
    }
    return std::string(trimmed(explained));
}

std::string ShaderSource::forReading() const {
    constexpr std::string_view kLine = "#line ";
    std::string readable;
    std::string heading;
    for (const std::string_view line : split(text, '\n')) {
        if (line.starts_with(kLine)) {
            const auto place = static_cast<std::size_t>(parseNumber(line.substr(kLine.size())).value_or(0));
            heading = fmt::format("\n// ======== {} ========\n", files.at(place / kLinesPerFile));
        } else if (heading.empty() || !line.empty()) {
            readable += std::exchange(heading, {}).append(line) + '\n';
        }
    }
    return readable;
}

ShaderLibrary::ShaderLibrary(Path folder) : folder_(std::move(folder)), seen_(fingerprint()) {
    if (seen_ == 0) {
        throw InputError("there are no shaders in {}; give a copy of the source's shaders folder",
                         folder_.string());
    }
    rulesAreEdited_ = findEditedRules();
}

std::string ShaderLibrary::textOf(const std::string& name) const {
    if (std::error_code absent; !folder_.empty() && std::filesystem::exists(folder_ / name, absent)) {
        std::string text = decodeText(readFile(folder_ / name, 1));
        std::erase(text, '\r');
        return text;
    }
    if (const auto embedded = findEmbedded(std::string(kPrefix) + name)) return std::string(*embedded);
    throw InputError("there is no shader {}", name);
}

ShaderSource ShaderLibrary::assemble(const std::string& name, const ProgramRecipe& recipe) const {
    ShaderSource source{recipe.preamble, {"(preamble)"}};
    append(source, name, recipe);
    return source;
}

void ShaderLibrary::append(ShaderSource& source, const std::string& name, const ProgramRecipe& recipe) const {
    if (std::ranges::count(source.files, name) > 0) return;
    const std::string text = name == "USER_RULE" ? recipe.rule : textOf(name);

    const std::size_t file = source.files.size();
    source.files.push_back(name);
    std::size_t number = 1;
    const auto mark = [&] { source.text += fmt::format("#line {}\n", file * kLinesPerFile + number); };
    mark();
    for (const std::string_view line : split(text, '\n')) {
        ++number;
        if (!line.starts_with(kInclude)) {
            source.text.append(line) += '\n';
            continue;
        }
        const std::string_view rest = trimmed(line.substr(kInclude.size()));
        const std::string included(rest.starts_with('"') ? split(rest, '"')[1] : split(rest, ' ')[0]);
        at(fmt::format("{}:{}", name, number - 1),
           [&] { append(source, included == "MODEL_FILE" ? recipe.model : included, recipe); });
        mark();
    }
}

std::vector<Path> ShaderLibrary::files() const {
    std::vector<Path> found;
    for (const EmbeddedFile& file : embeddedFiles()) {
        if (folder_.empty() || !file.path.starts_with(kPrefix)) continue;
        const Path copy = folder_ / file.path.substr(kPrefix.size());
        if (std::error_code absent; std::filesystem::exists(copy, absent)) found.push_back(copy);
    }
    return found;
}

std::size_t ShaderLibrary::fingerprint() const {
    std::size_t print = 0;
    for (const Path& file : files()) {
        const auto time = platform::timeOfLastWrite(file).time_since_epoch();
        print = print * 31 + static_cast<std::size_t>(time.count()) + 1;
    }
    return print;
}

bool ShaderLibrary::findEditedRules() const {
    return std::ranges::any_of(embeddedFiles(), [&](const EmbeddedFile& file) {
        if (!file.path.starts_with(kPrefix) ||
            !isAmong(split(file.path, '/')[1], "cells common life models search sim"))
            return false;
        try {
            return trimmed(textOf(std::string(file.path.substr(kPrefix.size())))) != trimmed(file.bytes);
        } catch (const InputError&) {
            // Building the shader will say why it cannot be read.
            return true;
        }
    });
}

bool ShaderLibrary::wasEdited() {
    if (folder_.empty()) return false;
    const std::size_t now = fingerprint();
    if (now == seen_) return false;
    seen_ = now;
    ++version_;
    rulesAreEdited_ = findEditedRules();
    lastError.clear();
    return true;
}

}  // namespace murmur::device
