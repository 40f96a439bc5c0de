#pragma once

#include "base/messages.h"
#include "io/table_layout.h"

namespace murmur {

/// Reads a table of DeepLabCut's as a wide one, in which an animal is one of its body parts: `part`, or if
/// that is empty, the first. Nothing if the table is of another kind.
std::optional<TableStart> findPoseHeader(std::string_view text, const std::string& part,
                                         const Notify& notify);

}  // namespace murmur
