#pragma once

#include "base/output_file.h"
#include "scene/toml_reader.h"
#include "sim/commands.h"

namespace murmur {

/// Reads the file for a File key, and gives the command that sets it. `scene` says how to read a start file.
Attach attachFile(const Parameter& parameter, const Path& path, const Notify& notify,
                  const Scene& scene = {});

/// The command, or one that also reads the start file again. That is needed after a change to
/// flock.start_columns, or to a rule whose memory the file can give.
Command withStartColumns(const Scene& scene, const Command& command, const Notify& notify);

/// Reads each file that the draft or its events name and that it does not carry yet. Relative names
/// start at `folder`, and are rewritten so that they hold from anywhere.
void loadAttachments(SceneDraft& draft, const Path& folder, const Notify& notify);

enum class NamedFiles {
    Refer,  ///< By a relative path. One that the disk no longer has is copied.
    Copy,   ///< Written beside the scene: for names that came from a .flock file or a host. A font is not
            ///< carried, so it keeps its name.
};

/// Writes tidy TOML.
void saveScene(const OutputPath& path, Scene scene, NamedFiles files, OutputGuard& guard);

}  // namespace murmur
