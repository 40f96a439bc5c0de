// Runs each source in a thread of its own, with nothing but the engine, and writes NAME.flock and NAME.csv.
//
//   two_flocks SOURCE...
#include <future>

#include "cpu/backends.h"
#include "jobs/job.h"

namespace murmur {
namespace {

void runAndSave(const std::string& name, int threads) {
    const Source source = loadSource(name);
    RunContext context;
    context.threads = threads;
    const std::unique_ptr<Job> job = makeExportJob({source, makeCpuBackend(), 60, source.guard(), context},
                                                   {source.name + ".csv", {}, source.name + ".flock", {}});
    while (!job->done()) job->advance();
    job->finish(ignoreNotice);
}

}  // namespace
}  // namespace murmur

int main(int count, char** arguments) {
    std::vector<std::future<void>> runs;
    for (int index = 1; index < count; ++index)
        runs.push_back(std::async(std::launch::async, murmur::runAndSave, arguments[index], index));
    for (std::future<void>& run : runs) run.get();
}
