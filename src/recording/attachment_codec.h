#pragma once

#include "base/bytes.h"
#include "scene/attachment.h"

namespace murmur {

void encode(ByteWriter& out, const Attachment& attachment);
/// Throws InputError for anything that no file could have been read as.
SharedAttachment decodeAttachment(ByteReader& in);

}  // namespace murmur
