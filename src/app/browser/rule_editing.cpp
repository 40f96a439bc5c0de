#include "app/browser/rule_editing.h"

#include "app/browser/page.h"
#include "scene/builtin.h"
#include "scene/user_rule.h"

namespace murmur {
namespace {

constexpr const char* kTypingEdit = "the typing in the rule";
/// After a longer pause, typing starts a new edit for Undo.
constexpr double kLongestPauseSeconds = 10;

}  // namespace

RuleEditing::State RuleEditing::present() const {
    return {editor_.session.source(), editor_.scene().rule(), editor_.scene().model().name};
}

SetValues RuleEditing::commandFor(const std::string& text) {
    return {{assignment(key::scene_model, "rule"), assignment(key::rule_text, compileRule(text, "rule"))}};
}

std::string RuleEditing::type(const std::string& text) {
    std::string error;
    attempt([&](const std::string& message) { error = message; },
            [&] {
                const SetValues command = commandFor(text);
                editor_.session.finishChange();
                editor_.history.endGesture();
                if (sinceTyping_.lapSeconds() < kLongestPauseSeconds)
                    editor_.history.resumeGesture(kTypingEdit);
                editor_.history.submit(command);
                editor_.history.nameGesture(kTypingEdit);
            });
    editor_.history.endGesture();
    unsaved_.setUnfinishedRule(error.empty() ? "" : text);
    shown_ = present();
    return error;
}

void RuleEditing::follow() {
    const State now = present();
    const bool isNewScene = now.source != shown_.source;
    if (!isNewScene && now.rule.rule == shown_.rule.rule && now.model == shown_.model) return;
    // The editor's own undo can still bring back the text that this replaces.
    if (!isNewScene && now.rule.text() != shown_.rule.text()) unsaved_.setUnfinishedRule("");
    shown_ = now;
    std::string text = unsaved_.unfinishedRule();
    std::string error;
    if (text.empty()) {
        text = (now.rule.rule ? now.rule : firstRule()).text();
    } else {
        attempt([&](const std::string& message) { error = message; },
                [&] { sceneAfter(editor_.scene(), commandFor(text)); });
    }
    page::showRule(text.c_str(), std::string(now.model).c_str(), error.c_str(), isNewScene);
}

}  // namespace murmur
