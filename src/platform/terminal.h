#pragma once

namespace murmur::platform {

/// Call first in main(). Output is then UTF-8 with plain line feeds, a terminal obeys escape codes, and a
/// sleep is good to a millisecond.
void prepareProgram();

bool errorsGoToTerminal();

/// After a double click, the terminal closes with the program. This waits until its message has been read.
void holdOwnTerminal();

}  // namespace murmur::platform
