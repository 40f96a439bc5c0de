#pragma once

#include <string>
#include <vector>

#include "base/text.h"
#include "platform/file_system.h"

namespace murmur {

/// Builds the command line of ffmpeg or ffplay, which are started without a shell.
struct FfmpegCommand {
    std::vector<std::string> words;

    /// `options` are separated by spaces, so they must hold nothing of the user's.
    FfmpegCommand& add(std::string_view options) {
        for (const std::string_view word : split(options, ' ')) words.emplace_back(word);
        return *this;
    }

    /// With the prefix, no name can be taken for an option or a protocol.
    FfmpegCommand& addFile(const Path& file) {
        words.push_back("file:" + file.string());
        return *this;
    }

    /// Playlists are left out of these formats, because one can name any other file or a host.
    FfmpegCommand& addSound(const Path& file) {
        constexpr std::string_view kFormats =
            "aac,ac3,aiff,amr,ape,asf,au,avi,caf,dsf,dts,eac3,flac,flv,matroska,mov,mp3,mpc,mpc8,mpeg,mpegts,"
            "ogg,tak,tta,voc,w64,wav,wv";
        return add("-protocol_whitelist file -format_whitelist").add(kFormats).add("-i").addFile(file);
    }
};

}  // namespace murmur
