#pragma once

#include "app/files/documents.h"

namespace murmur {

/// Keeps the page's text editor and the scene's rule in step.
class RuleEditing {
public:
    RuleEditing(Editor& editor, UnsavedEdits& unsaved) : editor_(editor), unsaved_(unsaved) {}

    /// Makes the text the scene's rule, whatever its model was. If that fails, the flock carries on, the text
    /// is kept with the scene's draft, and this returns the error.
    std::string type(const std::string& text);
    /// Call this once a frame. It updates the editor after an undo, a new scene or a dropped file.
    void follow();

private:
    struct State {
        SharedSource source;
        SharedRule rule;
        std::string_view model;
    };

    [[nodiscard]] State present() const;
    /// Throws InputError if the text does not compile.
    [[nodiscard]] static SetValues commandFor(const std::string& text);

    Editor& editor_;
    UnsavedEdits& unsaved_;
    State shown_;
    Stopwatch sinceTyping_;
};

}  // namespace murmur
