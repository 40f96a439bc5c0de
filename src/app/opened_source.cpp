#include "app/opened_source.h"

#include "process/console.h"
#include "scene/merge.h"

namespace murmur {
namespace {

Names noticesOf(const Source& source) {
    Names all = source.warnings;
    all.insert(all.end(), source.notices.begin(), source.notices.end());
    source.noticeUnusedKeys([&](const std::string& text) { all.push_back(text); });
    if (source.snapshot && !source.recording && hasTrails(source.scene))
        all.emplace_back(kSnapshotsHoldNoTrails);
    return all;
}

}  // namespace

OpenedSource::OpenedSource(Session& session, MessageLog& messages, const Source& source, Overrides overrides)
    : session_(session), messages_(messages), overrides_(std::move(overrides)) {
    adopt(source);
    for (const std::string& text : noticesOf(source)) messages_.show(text, true);
}

void OpenedSource::adopt(Source source) {
    source_ = std::move(source);
    watcher_.watch(source_.isSceneFile() ? source_.file : Path());
    error_.clear();
    if (!source_.file.empty()) noteRead(source_.file);
}

void OpenedSource::open(const std::string& name) {
    Source source = loadSource(name);
    session_.open(source);
    for (const std::string& text : noticesOf(source)) messages_.say(text, true);
    overrides_ = {};
    adopt(std::move(source));
}

void OpenedSource::reloadIfEdited() {
    if (!watcher_.wasEdited()) return;
    try {
        Source edited = loadSource(source_.file.string(), overrides_);
        session_.submit(LoadScene{withEdits(session_.scene(), source_.scene, edited.scene), false});
        const Names known = noticesOf(source_);
        for (const std::string& text : noticesOf(edited)) {
            if (std::ranges::count(known, text) == 0) messages_.say(text, true);
        }
        adopt(std::move(edited));
        messages_.say("reloaded " + source_.file.string());
    } catch (const std::runtime_error& error) {
        error_ = error.what();
        warn(error_);
    }
}

OutputGuard OpenedSource::guard() const {
    OutputGuard guard = source_.guard();
    for (const Path& file : filesRead_) guard.protect(file);
    return guard;
}

}  // namespace murmur
