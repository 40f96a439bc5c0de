#include <cstdio>
#include <new>

#include "base/error.h"
#include "cli/command_line.h"
#include "cli/hints.h"
#include "gl/driver.h"
#include "process/console.h"
#include "process/interrupt.h"

int main(int argumentCount, char** arguments) {
    using namespace murmur;
    try {
        catchInterrupts();
        gl::stopAtErrorsIfAsked();
        cli::execute(argumentCount, arguments);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw RunError("cannot write to standard output");
        return 0;
    } catch (const InputError& error) {
        warn(cli::withHint(error));
        return 2;
    } catch (const RunError& error) {
        warn(cli::withHint(error));
    } catch (const std::bad_alloc&) {
        warn("out of memory; try fewer boids or a smaller picture");
    } catch (const std::exception& error) {
        warn(error.what());
    }
    return 1;
}
