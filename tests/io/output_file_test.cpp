#include "base/error.h"
#include "base/files.h"
#include "support.h"

namespace murmur::test {
namespace {

TEST(Outputs, AreKeptBesideAFileThatCannotBeReplaced) {
    const Path folder = scratchFolder();
    {
        OutputFile file(output(folder / "a.csv"));
        file.write("hours of work");
        std::filesystem::create_directory(folder / "a.csv");
        try {
            file.commit();
            FAIL() << "a folder was replaced";
        } catch (const RunError& error) {
            EXPECT_TRUE(std::string_view(error.what()).ends_with("a-new-1.csv")) << error.what();
        }
    }
    EXPECT_EQ(readFile(folder / "a-new-1.csv", 1), "hours of work");
}

}  // namespace
}  // namespace murmur::test
