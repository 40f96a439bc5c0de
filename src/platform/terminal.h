#pragma once

namespace murmur::platform {

/// Call this first in main(). Output is then UTF-8 with plain line feeds, the terminal obeys escape codes,
/// and sleeps are accurate to a millisecond.
void prepareProgram();

bool errorsGoToTerminal();

/// Waits for Enter if the terminal would close with the program, as it does after a double click.
void holdOwnTerminal();

}  // namespace murmur::platform
