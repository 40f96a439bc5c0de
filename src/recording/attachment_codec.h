#pragma once

#include "base/bytes.h"
#include "scene/attachment.h"

namespace murmur {

void encode(ByteWriter& out, const Attachment& attachment);
/// Throws InputError for any content that importing a file could not have produced.
SharedAttachment decodeAttachment(ByteReader& in);

}  // namespace murmur
