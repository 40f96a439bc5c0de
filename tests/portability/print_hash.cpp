// Prints a built-in scene's hash from the CPU backend alone, so that it can be cross-compiled without OpenGL.
//
//   print_hash SCENE STEPS
#include "base/text.h"
#include "cpu/backends.h"
#include "scene/builtin.h"
#include "scene/toml_file.h"
#include "sim/simulation.h"

int main(int count, char** arguments) {
    using namespace murmur;
    const BuiltinScene* builtin = count == 3 ? findBuiltinScene(arguments[1]) : nullptr;
    if (builtin == nullptr) return 2;
    Simulation simulation(readScene(std::string(builtin->toml), builtin->name).finish(), makeCpuBackend());
    while (static_cast<double>(simulation.stepCount()) < parseNumber(arguments[2]).value_or(0))
        simulation.step();
    fmt::print("{}\n", hashText(simulation.hash()));
}
