#include "base/text.h"
#include "cli/report.h"
#include "cli/subcommands.h"
#include "scene/toml_file.h"

namespace murmur::cli {

void scenes(const Options& options) {
    Report result;
    std::string text;
    if (options.topic.empty()) {
        std::vector<Report> rows;
        for (const BuiltinScene& scene : builtinScenes()) {
            rows.emplace_back().add("name", scene.name).add("summary", scene.summary);
            text += fmt::format("{:<15}{}\n", scene.name, scene.summary);
        }
        result.add("scenes", rows);
    } else if (const BuiltinScene* owner = findBuiltinScene(Path(options.topic).stem().string());
               owner != nullptr && isRuleFile(options.topic)) {
        const Scene ruled = loadSource(owner->name).scene;
        if (ruled.program() == nullptr)
            throw InputError("{} uses the built-in model {}, so it has no rule to print; reynolds has",
                             owner->name, ruled.model().name);
        text = ruled.rule().text();
        result.add("name", owner->name).add("rule", text);
    } else if (const BuiltinScene* scene = findBuiltinScene(options.topic)) {
        const Scene loaded = loadSource(scene->name).scene;
        text = fmt::format("# {}\n# Keys at their defaults are commented out.\n\n{}", scene->summary,
                           writeScene(loaded, SceneStyle::Commented));
        result.add("name", scene->name).add("summary", scene->summary).add("toml", text);
        if (loaded.program() != nullptr) result.add("rule", std::string(loaded.rule().text()));
    } else {
        throw InputError("there is no scene '{}'; did you mean '{}'? The scenes are {}",
                         printable(options.topic), nearestWord(options.topic, builtinSceneNames()),
                         joined(builtinSceneNames()));
    }
    printReport(options, result, "");
    if (!options.json) fmt::print("{}", text);
}

}  // namespace murmur::cli
