#pragma once

#include "app/files/documents.h"

namespace murmur {

struct RowOptions {
    std::optional<std::size_t> species{};  ///< It edits that species' own value.
    bool namesGroup = false;               ///< "Terrain weight", for a row that stands outside its group.
};

/// Whether the panel offers this key among the scene's own.
bool hasRow(const Parameter& parameter, const Scene& scene);
/// A label, the widget for the parameter's kind, and a reset button once it differs from the opened scene.
void parameterRow(Editor& editor, Documents& documents, const Parameter& parameter,
                  const RowOptions& options = {});

}  // namespace murmur
