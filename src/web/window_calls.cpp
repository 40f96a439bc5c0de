// The exports that run the shown flock. web/src/page/shown_flock.ts is the other side.

#include <cstring>
#include <nlohmann/json.hpp>

#include "app/browser/browser_app.h"
#include "base/embedded.h"
#include "base/text.h"
#include "report/wording.h"
#include "scene/builtin.h"
#include "scene/toml_file.h"
#include "show/presets.h"
#include "source/scene_files.h"
#include "web/boundary.h"
#include "web/link.h"

namespace murmur::web {
namespace {

using nlohmann::json;

/// The app lives as long as the page does.
std::unique_ptr<BrowserApp> shownApp;

BrowserApp& app() {
    if (!shownApp) throw RunError("no flock is shown");
    return *shownApp;
}

UnsavedEdits::Kept keptAt(const std::string& draft) {
    return {draft, UnsavedEdits::sceneNameOf(draft)};
}

Source sourceFor(const json& start) {
    const std::string draft = start.value("draft", "");
    const std::string name = start.value("source", "");
    if (!draft.empty()) return *UnsavedEdits::load(keptAt(draft));
    if (start.contains("link")) return openLink(start["link"].get<std::string>()).source;
    return loadSource(name.empty() ? std::string(kDefaultScene) : name);
}

const char* stepperOf(const Studio& studio) {
    if (studio.editor.simulation().backend().name() == "gpu") return "gpu";
    if (!studio.stepper.isOnCpuForGood()) return "waiting";
    return studio.stepper.backendChoice() == "auto" ? "cpu" : "chosen";
}

std::string textOf(const json& value) {
    return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

json statusOf(BrowserApp& shown) {
    Editor& editor = shown.studio.editor;
    Names messages;
    for (const MessageLog::Message& message : editor.messages.recent()) messages.push_back(message.text);
    return {{"count", editor.simulation().recentCount()},
            {"stepper", stepperOf(shown.studio)},
            {"isThinned", shown.isThinned()},
            {"isCompact", shown.screens.isCompact},
            {"isShow", shown.screens.ignoresPointer()},
            {"isWriting", shown.isWriting()},
            {"shows",
             {{"panel", shown.screens.shows(Screens::Drawer::Panel)},
              {"tools", shown.screens.shows(Screens::Drawer::Tools)},
              {"scenes", shown.workbench.picker.isOpen()}}},
            {"canUndo", !editor.history.nextUndo().empty()},
            {"wantsText", ImGui::GetIO().WantTextInput},
            {"isOverText", ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput},
            {"hasInput", shown.window.hasInput()},
            {"messages", joined(messages, "\n")}};
}

void setKey(const std::string& key, std::string_view value, bool isEdit) {
    Editor& editor = app().studio.editor;
    const std::string origin = overridesByFlags().origins.assignments;
    const std::string text = fmt::format("{}={}", key, value);
    editor.session.finishChange();
    const std::string path = SceneDraft{editor.scene(), "", {}, {}}.assignText(text, origin);
    at(fmt::format("{} {}", origin, printable(text)), [&] {
        const Parameter parameter = editor.scene().knownParameterAt(path);
        Command command = SetValues{{{path, parseValue(parameter, value)}}};
        if (parameter.kind == Kind::File && !value.empty())
            command = attachFile(parameter.placedAt(path), value, editor.notify(), editor.scene());
        if (!isEdit) return editor.session.submit(command);
        // A script that moves one key in every frame makes a single edit.
        editor.history.resumeGesture(path);
        doAll(
            ignoreNotice, [&] { editor.history.submit(command); }, [&] { editor.history.endGesture(); });
    });
    app().files.keepWork();
}

}  // namespace

MURMUR_EXPORT("userFolder") void nameUserFolder() {
    answer([] { return userFolder().string(); });
}

/// The page's own text uses the panel's font, which then needs no second download.
MURMUR_EXPORT("typeface") void giveTypeface() {
    answer([] { return Binary{std::string(findEmbedded(kEmbeddedTypeface).value())}; });
}

/// Starts the shown flock from `draft`, `link` or `source`. It may be called again after a failure.
MURMUR_EXPORT("openWindow") void openWindow(const Argument& startJson, const Argument& optionsJson) {
    answer([&] {
        const json start = json::parse(startJson.text());
        const json given = json::parse(optionsJson.text());
        const std::string backend = given.at("backend");
        const PageOptions options{.backend = at("backend", [&] { return oneOf(backendChoices(), backend); }),
                                  .isShow = given.at("isShow"),
                                  .isTransparent = given.at("isTransparent"),
                                  .mayFillScreen = given.at("mayFillScreen")};
        shownApp = std::make_unique<BrowserApp>(sourceFor(start), options);
        if (const std::string draft = start.value("draft", ""); !draft.empty())
            app().studio.documents.unsaved.adopt(app().studio.session.source(), keptAt(draft));
        app().rule.follow();
        app().files.keepWork();
    });
}

MURMUR_EXPORT("frame")
void frame(double seconds, int width, int height, float scale, bool isFullscreen, bool isForFingers,
           const Argument& input) {
    answer([&] {
        std::vector<PageEvent> events(input.size / sizeof(PageEvent));
        std::memcpy(events.data(), input.data, events.size() * sizeof(PageEvent));
        app().frame(seconds, {{width, height}, scale, isFullscreen, isForFingers}, events);
        return textOf(statusOf(app()));
    });
}

MURMUR_EXPORT("allowFilms") void allowFilms(bool encodesMp4, bool encodesWebm) {
    answer([&] {
        app().encodesMp4 = encodesMp4;
        app().encodesWebm = encodesWebm;
    });
}

MURMUR_EXPORT("press") void press(const Argument& button) {
    answer([&] { app().press(button.text()); });
}

MURMUR_EXPORT("openFile") void openFile(const Argument& path, bool wasRequested) {
    answer([&] { app().files.open(path.text(), wasRequested); });
}

MURMUR_EXPORT("showLink") void showLink(const Argument& packed) {
    answer([&] {
        app().studio.documents.open(openLink(packed.text()).source);
        app().files.startAfresh();
    });
}

MURMUR_EXPORT("linkToShown") void linkToShown() {
    answer([] {
        Session& session = app().studio.session;
        session.finishChange();
        MadeLink link = makeLink(session.sceneToSave());
        if (!app().studio.documents.unsaved.unfinishedRule().empty())
            link.caveat = "It has the last rule that worked. " + link.caveat;
        return textOf({{"fragment", link.fragment}, {"caveat", link.caveat}});
    });
}

/// Answers with the error in the text, or with "" if the flock now runs it.
MURMUR_EXPORT("typeRule") void typeRule(const Argument& text) {
    answer([&] {
        std::string error = app().rule.type(std::string(text.text()));
        app().files.keepWork();
        return error;
    });
}

/// Only an edit can be undone, and is kept in the visitor's draft.
MURMUR_EXPORT("setShown") void setShown(const Argument& key, const Argument& value, bool isEdit) {
    answer([&] { setKey(std::string(key.text()), value.text(), isEdit); });
}

MURMUR_EXPORT("describeShown") void describeShown() {
    answer([] {
        Session& session = app().studio.session;
        Simulation& simulation = session.simulation();
        return textOf({{"name", session.source()->name},
                       {"toml", writeScene(session.scene(), SceneStyle::Tidy)},
                       {"step", simulation.stepCount()},
                       {"count", simulation.recentCount()},
                       {"backend", simulation.backend().name()},
                       {"hash", hashText(simulation.hash())},
                       {"paused", session.paused}});
    });
}

/// Answers with the lines that MURMUR_WIDGETS would write. They are kept from the first call on.
MURMUR_EXPORT("listWidgets") void listWidgets() {
    answer([] {
        ui::keepPlaces();
        return ui::publishedPlaces();
    });
}

}  // namespace murmur::web
