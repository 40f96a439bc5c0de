// Lowers each of a rule's entry points, and puts the program together.
#include "base/text.h"
#include "rule/entry.h"

namespace murmur::rule {
namespace {

std::vector<NamedNumber> namedNumbersOf(const Type* type) {
    std::vector<NamedNumber> numbers;
    const auto add = [&](const std::string& name, const Type& part, std::size_t /*first*/) {
        numbers.push_back({name, part.base()});
    };
    if (type != nullptr) forEachPart(*type, nullptr, add);
    return numbers;
}

bool readsTotals(const Listing& listing) {
    return listing.uses(Op::Total) || listing.uses(Op::WholeTotal);
}

void describeListings(const Listings& listings, Program& program) {
    const auto isUsed = [&](Op op) {
        return std::ranges::any_of(listings.allButReach(),
                                   [&](const Listing* listing) { return listing->uses(op); });
    };
    program.readsFood = isUsed(Op::Food);
    program.readsSlope = isUsed(Op::Slope);
    program.readsWalls = isUsed(Op::Wall);
    program.readsPointer = isUsed(Op::Pointer);
    program.stepReadsTotals = std::ranges::any_of(
        std::array{&listings.gather, &listings.claim, &listings.respond, &listings.update},
        [](const Listing* listing) { return readsTotals(*listing); });
    program.paintReadsTotals = readsTotals(listings.paint) || readsTotals(listings.paintCell);
    program.startReadsCells = listings.start.uses(Op::CellField);
    program.gatherReadsCells = listings.gather.uses(Op::CellField);
    program.respondReadsCells = listings.respond.uses(Op::CellField);
    program.setsPosition = listings.respond.hasResult(kPositionResult);
    program.setsSpecies = listings.respond.hasResult(kTagResult);
    program.startSetsSpecies = listings.start.hasResult(kTagResult);
    program.keptSums = program.acts.hasClaims() ? sumsReadBy(listings.respond).size() : 0;
    program.costs = {listings.gather.costOf(Section::Boid) + listings.claim.cost() + listings.respond.cost(),
                     listings.gather.pairCost(),
                     listings.start.cost(),
                     listings.paint.cost(),
                     listings.tally.cost(),
                     listings.startCell.cost(),
                     listings.update.cost(),
                     listings.paintCell.cost()};
    const std::array<bool, kPrintedParts> hasPart = {true, program.paints(), !program.totals.empty(),
                                                     program.hasUpdate, program.hasCellColor};
    for (std::size_t part = 0; part < kPrintedParts; ++part) {
        if (hasPart[part]) program.printed[part] = printGlsl(program, static_cast<Printed>(part));
    }
}

void describeFunctions(const EntryPoints& functions, Program& program) {
    program.hasGather = functions.gather != nullptr;
    program.hasStart = functions.start != nullptr;
    program.hasColor = functions.color != nullptr;
    program.hasOpacity = program.hasColor && functions.color->result->size() == 4;
    program.hasSize = functions.size != nullptr;
    program.hasCellStart = functions.startCell != nullptr;
    program.hasUpdate = functions.update != nullptr;
    program.hasCellColor = functions.cellColor != nullptr;
}

std::vector<std::string> noticesOf(const Checked& rule, const std::deque<Entry>& entries) {
    std::map<std::size_t, std::string> byLine;
    for (const Entry& entry : entries) {
        for (const Mistake& notice : entry.notices()) {
            if (byLine.size() < Mistakes::kMostShown)
                byLine.emplace(lineNumberAt(rule.text, notice.offset), notice.what());
        }
    }
    for (const Variable& global : rule.syntax.globals) {
        if (std::ranges::any_of(entries, [&](const Entry& entry) { return entry.changes(global); }) &&
            std::ranges::any_of(entries, [&](const Entry& entry) { return entry.expectsToLast(global); })) {
            byLine.emplace(
                lineNumberAt(rule.text, global.name.offset),
                fmt::format("the global '{}' starts afresh in each of murmur's calls, so a change never "
                            "reaches the next; keep it in Memory, or use world.step or random()",
                            global.name.text));
        }
    }
    std::vector<std::string> notices;
    notices.reserve(byLine.size());
    for (const auto& [line, words] : byLine)
        notices.push_back(fmt::format("line {} of the rule: {}", line, words));
    return notices;
}

}  // namespace

Program lower(const Checked& rule, Mistakes& mistakes) {
    std::deque<Entry> entries;
    const auto entry = [&](Role role) -> Entry& { return entries.emplace_back(rule, role); };
    Program program;
    program.edition = rule.edition;
    program.uniforms = entry(Role::Reach).uniforms;
    program.uniformWords = entries[0].uniformWords;
    program.memory = namedNumbersOf(rule.types.memory);
    program.totals = namedNumbersOf(rule.types.totals);
    if (hasCells(rule)) program.cellFields = namedNumbersOf(rule.types.cell);
    const EntryPoints functions = findEntryPoints(rule, mistakes);
    describeFunctions(functions, program);

    Listings listings;
    const auto withoutTotals = [&](const Function& function, Listing listing) {
        if (!readsTotals(listing)) return listing;
        throw Mistake(function.name.offset,
                      "{} runs before the totals are known; read world.totals in respond",
                      function.name.text);
    };
    if (program.hasGather) mistakes.attempt([&] { listings.reach = entries[0].reach(*functions.reach); });
    mistakes.attempt([&] {
        std::optional<Gathering> gathering;
        if (program.hasGather) {
            Entry& gather = entry(Role::Gather);
            gathering.emplace(gather.graph, rule, gather.accumulate(*functions.gather), listings);
        }
        program.acts =
            entry(Role::Respond).respond(*functions.respond, gathering ? &*gathering : nullptr, listings);
        if (gathering) listings.gather = affordable(*functions.gather, gathering->listing());
    });
    if (program.hasStart)
        mistakes.attempt([&] {
            listings.start = withoutTotals(*functions.start, entry(Role::Start).start(*functions.start));
        });
    if (program.paints())
        mistakes.attempt([&] { listings.paint = entry(Role::Paint).paint(functions.color, functions.size); });
    if (functions.tally != nullptr)
        mistakes.attempt([&] {
            listings.tally = withoutTotals(*functions.tally, entry(Role::Tally).tally(*functions.tally));
        });
    if (program.hasCellStart)
        mistakes.attempt([&] {
            listings.startCell =
                withoutTotals(*functions.startCell, entry(Role::StartCell).changeCell(*functions.startCell));
        });
    if (program.hasUpdate)
        mistakes.attempt([&] { listings.update = entry(Role::Update).changeCell(*functions.update); });
    if (program.hasCellColor)
        mistakes.attempt(
            [&] { listings.paintCell = entry(Role::PaintCell).paintCell(*functions.cellColor); });
    mistakes.requireNone();

    if (rule.edition == Edition::Current) {
        dropNeedlessGuards(listings.gather);
        dropNeedlessGuards(listings.claim);
        dropNeedlessGuards(listings.respond);
        program.notices = noticesOf(rule, entries);
    }
    program.listings = std::make_shared<const Listings>(std::move(listings));
    describeListings(*program.listings, program);
    return program;
}

}  // namespace murmur::rule
