#pragma once

#include "app/files/documents.h"

namespace murmur {

struct RowOptions {
    std::optional<std::size_t> species{};  ///< If set, the row edits this species' value.
    bool namesGroup = false;               ///< Prefixes the label with its group: "Terrain weight".
};

/// Returns whether the panel shows a scene-level row for this key.
bool hasRow(const Parameter& parameter, const Scene& scene);
/// Shows a label, a widget for the key's kind, and a reset button if the value differs from the opened scene.
void parameterRow(Editor& editor, Documents& documents, const Parameter& parameter,
                  const RowOptions& options = {});

}  // namespace murmur
