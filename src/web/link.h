#pragma once

// A link carries a scene as TOML, compressed into its fragment, or names a built-in one. Whoever sent it may
// be a stranger, so it can name no file, and its size and cost are judged before any slow work.
// web/src/link.ts is the page's side.

#include "source/source.h"

namespace murmur::web {

struct MadeLink {
    std::string fragment;  ///< What follows the "#".
    /// Sentences for the user, or "". They say which files were left out, and whether opening it will ask
    /// first.
    std::string caveat;
};

/// Encodes a scene with its rule. Pictures, meshes, fonts and start files are left out, and a mesh obstacle
/// with its mesh. Throws InputError if the link would be refused.
MadeLink makeLink(Scene scene);

struct OpenedLink {
    Source source;
    /// If this is not "", the scene may be slow. Show the sentence, and start the source only if the user
    /// agrees.
    std::string question;
};

/// Reads a link as readLink() in link.ts has packed it, without building its world or its flock. The source
/// has no file, and its name is the built-in scene's or "link". Throws InputError, with the reason, to refuse
/// the link.
OpenedLink openLink(std::string_view packed);

}  // namespace murmur::web
