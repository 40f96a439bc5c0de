#pragma once

// What the program asks of the web page around it. web/src/page/imports.ts is the other side. Text is UTF-8
// and ends in a zero byte. None of these waits for the visitor.

#include "platform/imports.h"

namespace murmur::page {

MURMUR_IMPORT("page", "setTitle") void setTitle(const char* title);
MURMUR_IMPORT("page", "setFullscreen") void setFullscreen(bool fills);
MURMUR_IMPORT("page", "copyText") void copyText(const char* text);
MURMUR_IMPORT("page", "copyLink") void copyLink();
MURMUR_IMPORT("page", "showEmbedCode") void showEmbedCode();
/// `lines` describe the run. The page adds the browser and the adapter.
MURMUR_IMPORT("page", "showReport") void showReport(const char* lines);

/// Asks for a file with one of these extensions, which commas separate.
MURMUR_IMPORT("page", "pickFile") void pickFile(const char* extensions);
/// Saves one of the program's files through the browser.
MURMUR_IMPORT("page", "download") void download(const char* path);
/// Tells the page that the user's folder has changed, and what a reload should open: `draft` if it is not
/// empty, or else `source`, which is a built-in scene or a file. If both are empty, the address decides.
/// `hasLeftStart` says that the visitor has moved on from the scene that the page opened with.
MURMUR_IMPORT("page", "noteWork") void noteWork(const char* draft, const char* source, bool hasLeftStart);

/// Stops any sounds, and plays these files from `seconds` on. Line breaks separate them.
MURMUR_IMPORT("page", "playSounds") void playSounds(const char* files, double seconds);

MURMUR_IMPORT("page", "openRuleEditor") void openRuleEditor();
/// Gives the editor its text, after anything but typing has changed the rule. `model` is the scene's model,
/// and `error` is empty if the text compiles.
MURMUR_IMPORT("page", "showRule")
void showRule(const char* text, const char* model, const char* error, bool isNewScene);

}  // namespace murmur::page
