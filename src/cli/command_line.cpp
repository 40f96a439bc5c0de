#include "cli/subcommands.h"

#include <CLI/CLI.hpp>

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "export/video.h"
#include "render/offscreen_renderer.h"
#include "report/wording.h"

namespace murmur::cli {
namespace {

/// Declares flags on one subcommand.
class Flags {
public:
    Flags(CLI::App& command, Options& options) : command_(command), options_(options) {}

    CLI::Option* value(const std::string& name, const char* form, const char* help,
                       const std::function<void(const std::string&)>& take) {
        const auto named = [name, take](const std::string& text) { at(name, [&] { take(text); }); };
        return command_.add_option_function<std::string>(name, named, help)->type_name(form)->take_last();
    }
    template <class Text>
    CLI::Option* text(const std::string& name, const char* form, const char* help, Text& target) {
        return value(name, form, help, [&target](const std::string& given) {
            if (given.empty()) throw InputError("must not be empty");
            target = given;
        });
    }
    template <class Target>
    void whole(const std::string& name, const char* help, std::uint64_t low, std::uint64_t high,
               Target& target) {
        value(name, "N", help,
              [=, &target](const std::string& given) { target = wholeNumber(given, low, high); });
    }
    void millimetres(const std::string& name, const char* help, std::optional<double>& target) {
        value(name, "MM", help, [&target](const std::string& given) { target = millimetresIn(given); });
    }
    CLI::Option* choice(const std::string& name, const Names& choices, const char* help,
                        std::string& target) {
        return value(name, joined(choices, "|").c_str(), help,
                     [choices, &target](const std::string& given) { target = oneOf(choices, given); });
    }
    CLI::Option* list(const std::string& name, const char* form, const char* help, Names& target) {
        return command_.add_option(name, target, help)
            ->type_name(form)
            ->allow_extra_args(!name.starts_with("--"));
    }
    CLI::Option* flag(const std::string& name, const char* help, bool& target) {
        return command_.add_flag(name, target, help);
    }

    void set() {
        list("--set", "KEY=VALUE", "Changes a scene key; may be repeated", options_.overrides.assignments);
    }
    void count(const char* help) { text("--count", "N", help, options_.overrides.count); }
    void source() {
        text("SOURCE", "",
             "A built-in scene, a preset, a .toml scene, a .glsl rule or a .flock file (default: valleys)",
             options_.source);
        set();
        text("--seed", "N", "Sets the seed", options_.overrides.seed);
        count("Sets the number of boids");
        flag("--keep-density", "Scales the world with --count", options_.overrides.keepDensity);
    }
    void device() {
        whole("--device", "The graphics device, as murmur info numbers them", 0, 1000, options_.device);
    }
    void threads() {
        whole("--threads", "How many threads the CPU uses (default: one a core)", 1, 1024, options_.threads);
    }
    void backend() {
        choice("--backend", backendChoices(), "What steps the flock; all give the same bits",
               options_.backend);
        device();
        threads();
        text("--shaders", "DIR", "Uses the shaders in this folder; a window reloads them when edited",
             options_.shaders);
    }
    void messages() {
        flag("--json", "Prints the result as one JSON object", options_.json);
        flag("--quiet", "Prints no progress, notices or summary", options_.quiet);
    }
    void steps(const char* help) { whole("--steps", help, 0, kMaxSteps, options_.steps); }
    void every(const char* help) { whole("--every", help, 1, kMaxSteps, options_.every); }
    void framesPerSecond(const char* help) {
        value("--fps", "RATE", help, [&options = options_](const std::string& given) {
            options.framesPerSecond = VideoFile::parseRate(given);
        });
    }
    void size(const char* help = "In pixels (default: 1280x720)") {
        value("--size", "WxH", help, [&options = options_](const std::string& given) {
            const std::string lower = lowercase(given);
            const std::vector<std::string_view> sides = split(lower, 'x');
            if (sides.size() != 2)
                throw InputError("write WIDTHxHEIGHT, such as 1920x1080, not '{}'", printable(given));
            options.width = static_cast<int>(wholeNumber(sides[0], 1, kLargestPictureSide));
            options.height = static_cast<int>(wholeNumber(sides[1], 1, kLargestPictureSide));
        });
    }
    void largestGroup() {
        flag("--largest-group", "Measures the structure of the largest group alone", options_.largestGroup);
    }
    void structure() {
        flag("--structure", "Adds the statistics of structure, such as groups and elongation",
             options_.structure);
        largestGroup();
    }
    void record() { text("--record", "F.flock", "Records everything, for exact replay", options_.record); }
    void window() {
        size();
        flag("--fullscreen", "Fills the screen", options_.fullscreen);
        flag("--show", "Fills the screen with no panel or cursor; a recording loops", options_.show);
        text("--monitor", "N", "The monitor to open on, by its number from 0 or its name", options_.monitor);
        text("--projector", "N", "Opens a second window on this monitor, with the picture alone",
             options_.projector);
        whole("--frames", "Closes the window after this many frames", 1, kMaxSteps, options_.frames);
        text("--screenshot", "F.png", "Saves the last frame, with its panels", options_.screenshot);
    }
    void osc() {
        whole("--osc", "Takes OSC messages at this UDP port; 0 picks a free one", 0, 65535, options_.oscPort);
        text("--osc-bind", "ADDRESS",
             "Where to listen for OSC (default: 127.0.0.1); 0.0.0.0 is every interface", options_.oscBind);
        text("--osc-out", "[NAME:]PORT", "Sends the flock's statistics there as OSC", options_.oscOut);
    }
    void sharing(const char* codeHelp) {
        text("--code", "CODE", codeHelp, options_.code);
        flag("--headless", "Runs without a window", options_.headless);
        steps("With --headless: how many steps a host takes, or the step that a guest stops at");
        window();
    }

private:
    CLI::App& command_;
    Options& options_;
};

void declareWindow(Flags flags, Options& /*options*/) {
    flags.source();
    flags.window();
    flags.record();
    flags.osc();
    flags.backend();
}

void declareRun(Flags flags, Options& options) {
    flags.source();
    flags.steps("How many steps to take; a recording runs to its end");
    flags.text("--out", "FILE",
               "Exports the last step as .csv, .npy or .ply, trails as .svg, or the whole run as .usda",
               options.out);
    flags.text("--cells", "FILE", "Exports the last step's cells as .npy, or their colours as .png",
               options.cells);
    flags.every("Exports the first step and every N-th instead");
    flags.framesPerSecond("For .usda: frames a second (default: world.rate)");
    flags.size("For .usda: the picture that its camera frames (default: 1280x720)");
    flags.value("--paper", "SIZE", "For .svg: A0 to A6, letter, legal, tabloid, or WxH in millimetres",
                [&](const std::string& given) { options.plot.paper = Paper::named(given); });
    flags.millimetres("--margin", "For .svg: the least space round the drawing (default: 10 with --paper)",
                      options.plot.margin);
    flags.millimetres("--simplify", "For .svg: drops points while lines stay this near their course",
                      options.plot.tolerance);
    flags.text("--save", "F.flock", "Saves the end state", options.save);
    flags.text("--stats", "F.csv", "Writes statistics for each step", options.stats);
    flags.structure();
    flags.backend();
}

void declareVerify(Flags flags, Options& options) {
    flags.source();
    flags.steps("How many steps to compare; a recording runs to its end");
    flags.choice("--against", {"reference", "cpu", "gpu"}, "The backend to compare with", options.against);
    flags.backend();
}

void declareRender(Flags flags, Options& options) {
    flags.source();
    flags.steps(
        "How many steps to take (default: 300, or to the end of the sound or the tracks); a recording runs "
        "to its end");
    flags
        .text("--out", "FILE", "F.png for the last frame, F%04d.png for all, or .mp4, .webm, .mov or .gif",
              options.out)
        ->required();
    flags.size();
    flags.flag("--alpha", "Leaves out the backdrop, and keeps straight alpha in a .png, .webm or .mov",
               options.alpha);
    flags.choice("--depth", {"8", "16"}, "Bits for each channel of a .png (default: 8)", options.depth);
    flags.whole("--from", "The first step that gets a frame", 0, kLastTrackStep, options.from);
    flags.every("Draws a frame every N steps");
    flags.framesPerSecond("Frames a second, such as 25, 29.97 or 30000/1001 (default: world.rate)");
    flags.value("--loop", "SECONDS",
                "Dissolves the film's end into its start over this time, which shortens it as much",
                [&](const std::string& given) {
                    options.loopSeconds = parseNumber(given).value_or(-1);
                    if (options.loopSeconds < 0)
                        throw InputError("must be a number of seconds, such as 1.5, not '{}'",
                                         printable(given));
                });
    flags.text("--sound", "FILE", "The film's sound, in place of any that its tracks follow", options.sound);
    flags.backend();
}

void declareBench(Flags flags, Options& options) {
    flags.list("WORKLOAD", "",
               "uniform, dense, uniform-3d, hunt, falcon, rule, settled, settled-3d, point, point-3d, "
               "rule-settled, rule-3d or draw (default: the first six, at one size)",
               options.workloads);
    flags.count("Times this size alone");
    flags.steps("How many steps or frames to time (default: 10)");
    flags.flag("--all", "Times all workloads, up to 4 million boids however long that takes", options.all);
    flags.backend();
}

void declareSweep(Flags flags, Options& options) {
    flags.source();
    flags.list("--vary", "KEY=VALUES",
               "A list (0,1,4) or FIRST:LAST:STEP; may be repeated, for every combination", options.vary);
    flags.whole("--seeds", "How many seeds to run, counting up from the scene's", 1, 1'000'000,
                options.seeds);
    flags.steps("How many steps each run takes");
    flags.whole("--skip", "How many steps to leave out of the averages", 0, kMaxSteps, options.skip);
    flags.every("Averages over every N-th step after those");
    flags.structure();
    flags.text("--out", "F.csv", "One row a run; an interrupted sweep resumes from F.csv.part", options.out)
        ->required();
    flags.value("--shard", "I/N", "Does one N-th of the runs; I counts from 0 or from 1",
                [&](const std::string& given) {
                    const std::vector<std::string_view> parts = split(given, '/');
                    if (parts.size() != 2)
                        throw InputError("write I/N, such as 3/8, not '{}'", printable(given));
                    options.shards = wholeNumber(parts[1], 1, 1'000'000);
                    options.shard = wholeNumber(parts[0], 0, options.shards) % options.shards;
                });
    flags.backend();
}

void declareMeasure(Flags flags, Options& options) {
    flags
        .list("FILE", "", "Trajectories as .csv or .npy; or several .csv files with an animal each",
              options.files)
        ->required();
    flags.text("--out", "F.csv", "Writes one row a frame", options.out);
    flags.list("--only", "COLUMN=VALUE", "Measures only such rows, as in kind=sheep; may be repeated",
               options.only);
    flags.list("--columns", "ROLE=NAME,...",
               "Says which columns hold what, as in id=tag,frame=Slice,x=PosX,y=PosY; z= drops any z",
               options.columns);
    flags.largestGroup();
    flags.value("--wrap", "WxH|none", "The size of a world whose edges wrap, with a third side in 3D",
                [&](const std::string& given) {
                    const std::string lower = lowercase(given);
                    options.wrap = Vector();
                    if (lower == "none") return;
                    const std::vector<std::string_view> sides = split(lower, 'x');
                    Point size{};
                    for (std::size_t axis = 0; axis < sides.size(); ++axis) {
                        const double side = parseNumber(sides[axis]).value_or(0);
                        if (side <= 0 || sides.size() < 2 || sides.size() > 3)
                            throw InputError("write a size such as 1280x720, not '{}'", printable(given));
                        size[axis] = side;
                    }
                    options.wrap = Vector::of(size, static_cast<int>(sides.size()));
                });
    flags.threads();
}

void declareHost(Flags flags, Options& options) {
    flags.source();
    flags.text("--bind", "ADDRESS", "Where to listen (default: 127.0.0.1); 0.0.0.0 is every interface",
               options.bind);
    flags.whole("--port", "The UDP port (default: 7457); 0 picks a free one", 0, 65535, options.port);
    flags.flag("--view-only", "Lets guests watch but not change the flock", options.viewOnly);
    flags.sharing("What guests must give to join; made up if needed");
    flags.record();
    flags.osc();
    flags.backend();
}

void declareJoin(Flags flags, Options& options) {
    flags.text("ADDRESS", "", "The host, as NAME:PORT", options.address)->required();
    flags.set();
    flags.sharing("The host's join code");
    flags.backend();
}

void declareScenes(Flags flags, Options& options) {
    flags.text("NAME", "", "The scene to print; NAME.glsl prints its rule alone", options.topic);
}

void declareRule(Flags flags, Options& options) {
    flags.text("SOURCE", "", "A .glsl rule, or a scene that has one", options.source)->required();
    flags.set();
    flags.flag("--short", "Prints only the part that comes from the rule", options.isShort);
}

void declareInfo(Flags flags, Options& options) {
    flags.flag("--report", "Also verifies and times every scene on the GPU, for a bug report",
               options.report);
    flags.steps("The most steps that --report compares and times for each scene (default: 300)");
    flags.backend();
}

struct Subcommand {
    const char* name;
    const char* summary;
    void (*declare)(Flags, Options&);
    void (*run)(const Options&);
};

constexpr std::array<Subcommand, 11> kSubcommands = {{
    {"run", "Steps without a display, and exports data", declareRun, run},
    {"verify", "Runs two backends side by side, and names the first bit that differs", declareVerify, verify},
    {"render", "Draws pictures or a film without a display", declareRender, render},
    {"bench", "Times workloads on each backend and pass", declareBench, bench},
    {"sweep", "Averages statistics over ranges of keys and seeds", declareSweep, sweep},
    {"measure", "Gives the statistics of real or simulated trajectories", declareMeasure, measure},
    {"host", "Shares a flock with other machines", declareHost, host},
    {"join", "Joins a shared flock", declareJoin, join},
    {"scenes", "Lists the built-in scenes, or prints one as TOML", declareScenes, scenes},
    {"rule", "Checks a rule, and prints the compute shader that it becomes", declareRule, printRule},
    {"info", "Shows the devices and their limits, and checks exactness", declareInfo, info},
}};

CommandHelp helpOf(const CLI::App& command) {
    CommandHelp help{
        command.get_parent() == nullptr ? "" : command.get_name(), command.get_description(), {}};
    for (const CLI::Option* option : command.get_options()) {
        help.flags.push_back({option->get_name(), option->get_expected() == 0 ? "" : option->get_type_name(),
                              option->get_description()});
    }
    return help;
}

void refuseMistypedCommand(const CLI::App& app, const std::string& first) {
    if (app.remaining().empty() || first.starts_with('-') || Path(first).has_extension() ||
        findBuiltinScene(first) != nullptr)
        return;
    Names names;
    for (const Subcommand& subcommand : kSubcommands) names.emplace_back(subcommand.name);
    throw InputError("there is no command '{}'; did you mean '{}'?", printable(first),
                     nearestWord(first, names));
}

/// Throws an error that names an unrecognised argument, and the flag that was probably meant.
[[noreturn]] void refuseExtras(const CLI::App& command, const std::string& extra) {
    if (!extra.starts_with('-'))
        throw InputError("unexpected argument '{}'; --help shows the usage", printable(extra));
    throw InputError("{} has no flag {}; did you mean {}?", command.get_name(), printable(extra),
                     nearestWord(extra, helpOf(command).dashedNames()));
}

}  // namespace

void execute(int argumentCount, const char* const* arguments) {
    Options options;
    CLI::App app("Opens a window on a flock that the GPU and the CPU agree on, bit for bit", "murmur");
    app.get_formatter()->column_width(34);
    app.require_subcommand(0, 1);
    const auto declare = [&](CLI::App& command, void (*own)(Flags, Options&)) {
        own(Flags(command, options), options);
        Flags(command, options).messages();
        command.set_version_flag("--version", "murmur " MURMUR_VERSION, "Prints the version");
    };
    declare(app, declareWindow);
    for (const Subcommand& subcommand : kSubcommands)
        declare(*app.add_subcommand(subcommand.name, subcommand.summary), subcommand.declare);
    CLI::App* manual =
        app.add_subcommand("manual", "Prints the scene keys' reference, the man page or Bash completion");
    Flags(*manual, options)
        .choice("PAGE", {"keys", "man", "bash"}, "Which to print", options.topic)
        ->required();

    try {
        app.parse(argumentCount, arguments);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return;
    } catch (const CLI::ParseError& error) {
        if (app.get_subcommands().empty() && app.count("SOURCE") > 0)
            refuseMistypedCommand(app, arguments[1]);
        const CLI::App& command = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
        if (const Names extras = app.remaining(true); !extras.empty()) refuseExtras(command, extras.front());
        throw InputError("{}; --help shows the usage", error.what());
    }

    if (manual->parsed()) {
        std::vector<CommandHelp> commands = {helpOf(app)};
        for (const CLI::App* command : app.get_subcommands({})) commands.push_back(helpOf(*command));
        return fmt::print("{}", manualPage(options.topic, commands));
    }
    if (options.overrides.keepDensity && !options.overrides.count && options.vary.empty())
        throw InputError("--keep-density needs --count");
    const std::shared_ptr<void> threads = options.threads ? limitThreads(*options.threads) : nullptr;
    const auto* const chosen = std::ranges::find_if(
        kSubcommands, [&](const Subcommand& each) { return app.got_subcommand(each.name); });
    if (chosen == kSubcommands.end()) return window(options);
    chosen->run(options);
}

}  // namespace murmur::cli
