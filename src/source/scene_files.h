#pragma once

#include "base/output_file.h"
#include "scene/toml_file.h"
#include "sim/commands.h"

namespace murmur {

/// Reads a File key's file, and returns the command that sets it. `scene` says how to parse a start file.
Attach attachFile(const Parameter& parameter, const Path& path, const Notify& notify,
                  const Scene& scene = {});

/// Returns the command, or one that also rereads the start file. That is needed after a change to
/// flock.start_columns, or to a rule whose memory the file can initialise.
Command withStartColumns(const Scene& scene, const Command& command, const Notify& notify);

/// Loads each file that the draft or its events name but do not yet carry. Relative names are resolved
/// against `folder`, and are rewritten as absolute paths.
void loadAttachments(SceneDraft& draft, const Path& folder, const Notify& notify);

enum class NamedFiles {
    Refer,  ///< Refer to each file by a relative path, and copy only those that are no longer on disk.
    Copy,   ///< Write copies beside the scene, for names that came from a .flock file or a host. Fonts are
            ///< not carried, so they keep their names.
};

/// Writes the scene as TOML in the tidy style.
void saveScene(const OutputPath& path, Scene scene, NamedFiles files, OutputGuard& guard);

bool isLetteringKey(std::string_view path);

/// Typesets each shape text of the scene and its events in the font that applies to it, unless that has been
/// done, and drops texts that are no longer needed. Throws InputError.
void typesetTexts(Scene& scene);

/// Returns the command, or, if it changes a text or font, one that also carries the typeset text.
Command withLettering(const Scene& scene, const Command& command);

}  // namespace murmur
