// Finds the functions that murmur calls, and explains the near misses.
#include "rule/stages.h"

#include <algorithm>

#include "base/text.h"

namespace murmur::rule {
namespace {

bool isCalled(const Syntax& syntax, const Function& function) {
    const auto callsIt = [&](const Expression* call) { return &syntax.functions[call->target] == &function; };
    return std::ranges::any_of(
        syntax.functions, [&](const Function& caller) { return std::ranges::any_of(caller.calls, callsIt); });
}

bool takesCell(const Function& function) {
    return !function.parameters.empty() && function.parameters[0].typeName.name.text == "Cell";
}

/// Describes the signature that one of the entry points must have.
struct Signature {
    std::string_view name;
    std::string_view written;
    std::vector<const Type*> results;
    std::vector<const Type*> parameters;
    bool changesFirst = false;
    bool isOfCell = false;

    [[nodiscard]] bool fits(const Function& function) const {
        const auto passesRightly = [&](const Variable& parameter) {
            const bool isFirst = &parameter == function.parameters.data();
            return parameter.passing == (changesFirst && isFirst ? Passing::InOut : Passing::In);
        };
        return function.name.text == name && std::ranges::count(results, function.result) > 0 &&
               std::ranges::equal(function.parameters, parameters, {}, &Variable::type) &&
               std::ranges::all_of(function.parameters, passesRightly);
    }

    /// Finds the entry point. An overload that the rule itself calls may have any signature.
    [[nodiscard]] const Function* findIn(const Syntax& syntax, bool isRequired) const {
        for (const Function& function : syntax.functions) {
            if (fits(function)) return &function;
        }
        for (const Function& function : syntax.functions) {
            const bool isOfThisKind = isRequired || takesCell(function) == isOfCell;
            if (function.name.text == name && isOfThisKind && (isRequired || !isCalled(syntax, function)))
                throw Mistake(function.name.offset, "write this function as: {}", written);
        }
        if (!isRequired) return nullptr;
        throw Mistake(syntax.end, "the rule has no {}; add: {} {{ ... }}", name, written);
    }
};

/// Returns whether `name` has the same letters as one of the `meant` words, in any order or case.
bool isMisspellingOf(std::string_view name, std::initializer_list<std::string_view> meant) {
    const std::string lower = lowercase(name);
    return std::ranges::any_of(
        meant, [&](std::string_view word) { return std::ranges::is_permutation(lower, word); });
}

void refuseIfUnused(const Checked& rule, const Function& function) {
    const Token& name = function.name;
    if (isCalled(rule.syntax, function)) return;
    if (name.text != "color" && isMisspellingOf(name.text, {"color", "colour", "colors"}))
        throw Mistake(name.offset, "nothing calls this; to colour the boids, name it color");
    if (name.text != "start" && isMisspellingOf(name.text, {"start", "init", "setup"}))
        throw Mistake(name.offset, "nothing calls this; to run it for each new boid, name it start");
    if (takesCell(function) && isAmong(name.text, "start update color") && rule.types.cell == nullptr)
        rule.types.refuseCells(name);
    if (name.text == "main")
        throw Mistake(name.offset,
                      "a rule has no main; put the body of its loop over the other boids in gather, and "
                      "what follows the loop in respond")
            .final();
    if ((name.text == "reach" || name.text == "gather") && rule.types.sums == nullptr)
        throw Mistake(name.offset,
                      "a rule that looks at neighbours needs sums, such as: struct Sums {{ float seen; }};")
            .final();
}

}  // namespace

EntryPoints findEntryPoints(const Checked& rule, Mistakes& mistakes) {
    const Types& types = rule.types;
    for (const Function& function : rule.syntax.functions)
        mistakes.attempt([&] { refuseIfUnused(rule, function); });
    const auto find = [&](const Signature& signature, bool isRequired) {
        const Function* found = nullptr;
        mistakes.attempt([&] { found = signature.findIn(rule.syntax, isRequired); });
        return found;
    };
    EntryPoints entries;
    Signature respond{"respond", "void respond(inout Boid self)", {types.nothing}, {types.boid}, true};
    if (types.sums != nullptr) {
        entries.reach = find({"reach", "float reach()", {types.real}, {}}, true);
        entries.gather = find({"gather",
                               "void gather(inout Sums sums, Boid self, Neighbor other)",
                               {types.nothing},
                               {types.sums, types.boid, types.neighbor},
                               true},
                              true);
        respond.written = "void respond(inout Boid self, Sums sums)";
        respond.parameters.push_back(types.sums);
    }
    entries.respond = find(respond, true);
    entries.start =
        find({"start", "void start(inout Boid self)", {types.nothing}, {types.boid}, true}, false);
    entries.color = find({"color",
                          "vec3 color(Boid self), or with vec4 for opacity",
                          {types.vector(Scalar::Real, 3), types.vector(Scalar::Real, 4)},
                          {types.boid}},
                         false);
    // A helper may well have this name, so only the exact signature counts.
    const Signature size{"size", "", {types.real}, {types.boid}};
    for (const Function& function : rule.syntax.functions) {
        if (size.fits(function) && rule.edition == Edition::Current) entries.size = &function;
    }
    if (types.totals != nullptr) {
        entries.tally = find({"tally",
                              "void tally(inout Totals totals, Boid self)",
                              {types.nothing},
                              {types.totals, types.boid},
                              true},
                             true);
    }
    const auto findOfCell = [&](Signature signature) {
        signature.isOfCell = true;
        const Function* found = hasCells(rule) ? find(signature, false) : nullptr;
        // In a rule that is older than cells, it is just a helper.
        return found != nullptr && !types.callsCellBuiltins && isCalled(rule.syntax, *found) ? nullptr
                                                                                             : found;
    };
    const std::vector cellAndPosition = {types.cell, types.vec};
    entries.startCell = findOfCell(
        {"start", "void start(inout Cell cell, vec position)", {types.nothing}, cellAndPosition, true});
    entries.update = findOfCell(
        {"update", "void update(inout Cell cell, vec position)", {types.nothing}, cellAndPosition, true});
    entries.cellColor = findOfCell({"color",
                                    "vec4 color(Cell cell)",
                                    {types.vector(Scalar::Real, 3), types.vector(Scalar::Real, 4)},
                                    {types.cell}});
    mistakes.requireNone();
    return entries;
}

}  // namespace murmur::rule
