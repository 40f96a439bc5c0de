#include "app/files/opened_source.h"

#include "scene/edits.h"
#include "source/scene_files.h"
#include "terminal/terminal.h"

namespace murmur {

Names noticesOf(const Source& source) {
    Names all;
    tell(source.notices, [&](const std::string& text) { all.push_back(text); });
    if (source.snapshot && !source.recording && hasTrails(source.scene))
        all.emplace_back(kSnapshotsHoldNoTrails);
    return all;
}

OpenedSource::OpenedSource(Session& session, MessageLog& messages) : session_(session), messages_(messages) {
    follow();
    for (const std::string& text : noticesOf(*source_)) messages_.show(text, true);
}

void OpenedSource::follow() {
    if (std::exchange(source_, session_.source()) != session_.source()) watch();
    // A file name that came from a .flock file or a host is never looked up on disk.
    const Path rule = session_.scene()[key::rule_file];
    const Path ownRule = filesRead_.contains(rule) ? rule : Path();
    if (ownRule != ruleWatcher_.file()) ruleWatcher_.watch(ownRule);
}

void OpenedSource::watch() {
    const Source& source = *source_;
    sceneWatcher_.watch(source.isSceneFile() && !isRuleFile(source.file) ? source.file : Path());
    error_.clear();
    if (!source.file.empty()) noteRead(source.file);
    for (const auto& [name, content] : source.scene.attachments) {
        if (!source.snapshot || !source.snapshot->scene.attachments.contains(name)) noteRead(name);
    }
}

void OpenedSource::noteSaved(const Path& file, const Scene& scene) {
    Source saved;
    saved.name = file.stem().string();
    saved.file = file;
    saved.scene = scene;
    *source_ = std::move(saved);
    watch();
}

void OpenedSource::reloadScene() {
    Source edited = loadSource(source_->file.string(), source_->overrides);
    session_.finishChange();
    if (source_ != session_.source()) return;
    session_.submit(LoadScene{withEdits(session_.scene(), source_->scene, edited.scene), false});
    const Names known = noticesOf(*source_);
    for (const std::string& text : noticesOf(edited)) {
        if (std::ranges::count(known, text) == 0) messages_.say(text, true);
    }
    *source_ = std::move(edited);
    watch();
    messages_.say("reloaded " + source_->file.string());
}

void OpenedSource::reloadRule() {
    // A relative path makes messages easier to read.
    std::error_code absent;
    const Path file = std::filesystem::proximate(ruleWatcher_.file(), absent);
    Attach edited = attachFile(parameterOf(key::rule_file), file, session_.simulation().context().notify);
    edited.file.value = ruleWatcher_.file().string();
    const bool suitsWorld =
        std::get<SharedRule>(*edited.content).rule->find(session_.scene().dimensions()) != nullptr;
    if (!suitsWorld && isRuleFile(source_->file)) return reloadScene();
    session_.submit(edited);
    error_.clear();
    messages_.say("reloaded " + file.string());
}

void OpenedSource::reloadIfEdited() {
    try {
        if (sceneWatcher_.wasEdited()) reloadScene();
        if (ruleWatcher_.wasEdited()) reloadRule();
    } catch (const std::runtime_error& error) {
        error_ = error.what();
        warn(error_);
    }
}

OutputGuard OpenedSource::guard() const {
    OutputGuard guard = source_->guard();
    for (const Path& file : filesRead_) guard.protect(file);
    return guard;
}

}  // namespace murmur
