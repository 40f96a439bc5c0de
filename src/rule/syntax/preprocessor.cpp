// Carries out the lines that start with #. It works on tokens, so that an error keeps its line and column.
#include <algorithm>
#include <map>
#include <span>

#include "base/text.h"
#include "rule/stages.h"
#include "rule/syntax/expression_parser.h"

namespace murmur::rule {
namespace {

/// Macros may make this many tokens in all, which is as many as the longest text could hold.
constexpr std::size_t kMaxMadeTokens = kLongestText;
constexpr int kDeepestArguments = 100;

using Tokens = std::vector<Token>;
using Line = std::span<const Token>;

struct Macro {
    std::optional<std::vector<std::string_view>> parameters;
    Line body;
    bool isExpanding = false;
};

/// Holds the tokens that are still to be scanned. A macro is off while its own expansion is among them.
class Pending {
public:
    explicit Pending(Line tokens) : stack_(tokens.rbegin(), tokens.rend()) {}
    Pending(const Pending&) = delete;
    ~Pending() {
        for (const auto& [macro, floor] : open_) macro->isExpanding = false;
    }

    [[nodiscard]] bool isEmpty() const { return stack_.empty(); }
    [[nodiscard]] bool startsWith(std::string_view text) const {
        return !isEmpty() && stack_.back().text == text;
    }

    Token take() {
        for (; !open_.empty() && open_.back().second >= stack_.size(); open_.pop_back())
            open_.back().first->isExpanding = false;
        const Token token = stack_.back();
        stack_.pop_back();
        return token;
    }

    void putBack(Macro& macro, const Tokens& expansion) {
        macro.isExpanding = true;
        open_.emplace_back(&macro, stack_.size());
        stack_.insert(stack_.end(), expansion.rbegin(), expansion.rend());
    }

private:
    Tokens stack_;
    std::vector<std::pair<Macro*, std::size_t>> open_;
};

class Preprocessor {
public:
    Preprocessor(Lexed& lexed, Mistakes& mistakes) : lexed_(lexed), mistakes_(mistakes) {}

    Tokens run() {
        const auto startsDirective = [](const Token& token) { return token.startsLine && token.text == "#"; };
        Tokens result;
        for (Line rest = Line(lexed_.tokens).first(lexed_.tokens.size() - 1); !rest.empty();) {
            const bool isDirective = startsDirective(rest[0]);
            const auto end = isDirective ? std::ranges::find_if(rest.subspan(1), &Token::startsLine)
                                         : std::ranges::find_if(rest, startsDirective);
            const Line part(rest.begin(), end);
            if (isDirective && part.size() > 1) mistakes_.attempt([&] { obey(part); });
            if (!isDirective && isOn()) std::ranges::copy(expanded(part), std::back_inserter(result));
            rest = rest.subspan(part.size());
        }
        if (!conditions_.empty()) throw Mistake(conditions_.back().offset, "this has no #endif to close it");
        result.push_back(lexed_.tokens.back());
        return result;
    }

private:
    struct Condition {
        TextOffset offset;
        bool isOn;
        bool isSettled;  ///< No later #elif or #else can turn it on.
    };

    [[nodiscard]] bool isOn() const { return conditions_.empty() || conditions_.back().isOn; }

    void obey(Line line) {
        const TextOffset offset = line[0].offset;
        const std::string_view word = line[1].text;
        if (isAmong(word, "if ifdef ifndef")) conditions_.push_back({offset, false, !isOn()});
        if (isAmong(word, "if ifdef ifndef elif else endif")) return branch(line);
        if (!isOn() || isAmong(word, "version extension pragma line")) return;
        if (word == "define") return define(nameIn(line), line.subspan(3));
        if (word == "undef") return static_cast<void>(macros_.erase(nameIn(line).text));
        if (word == "error") throw Mistake(offset, "the rule stops itself with this #error");
        if (word == "include")
            throw Mistake(offset, "a rule is one file, and has no #include; paste the text in");
        throw Mistake(offset, "there is no #{}; start a comment with //", printable(word));
    }

    void branch(Line line) {
        const std::string_view word = line[1].text;
        if (conditions_.empty()) throw Mistake(line[0].offset, "this #{} has no #if above it", word);
        if (word == "endif") return conditions_.pop_back();
        Condition& condition = conditions_.back();
        condition.isOn = false;
        if (condition.isSettled) return;
        condition.isOn =
            word == "else" ||
            (word.ends_with("def") ? macros_.contains(nameIn(line).text) == (word == "ifdef") : holds(line));
        condition.isSettled = condition.isOn;
    }

    static const Token& nameIn(Line line) {
        if (line.size() > 2 && line[2].kind == Token::Kind::Word) return line[2];
        throw Mistake(line[1].end, "#{} needs a name after it", line[1].text);
    }

    bool holds(Line line) {
        Tokens tokens;
        for (std::size_t at = 2; at < line.size(); ++at) {
            Token& token = tokens.emplace_back(line[at]);
            if (token.text != "defined") continue;
            const bool hasParentheses = at + 3 < line.size() && line[at + 1].text == "(";
            const std::size_t name = at + (hasParentheses ? 2 : 1);
            if (name >= line.size() || line[name].kind != Token::Kind::Word)
                throw Mistake(token.offset, "write this as defined(NAME)");
            token.kind = Token::Kind::Literal;
            token.type = Scalar::Int;
            token.bits = macros_.contains(line[name].text) ? 1 : 0;
            at = name + (hasParentheses ? 1 : 0);
        }
        tokens = expanded(tokens);
        tokens.push_back({Token::Kind::End, "", line.back().end, line.back().end});
        ExpressionParser parser(tokens);
        const Expression condition = parser.readExpression();
        if (parser.peek().kind != Token::Kind::End) parser.refuse("the end of the line");
        // As in C, a name that is no macro counts as 0.
        if (const auto value = wholeValueOf(condition, [](std::string_view) { return 0; }))
            return *value != 0;
        throw Mistake(condition.start(), "#if takes only whole numbers; for a float, write an ordinary if");
    }

    void define(const Token& name, Line rest) {
        Macro macro;
        mistakes_.excused.emplace(name.text);
        if (!rest.empty() && rest[0].text == "(" && rest[0].offset == name.end) {
            const auto close = std::ranges::find(rest, ")", &Token::text);
            const Line list(rest.begin() + 1, close);
            bool isWellFormed = close != rest.end() && (list.empty() || list.size() % 2 == 1);
            macro.parameters.emplace();
            for (std::size_t at = 0; at < list.size(); ++at) {
                if (at % 2 == 0) macro.parameters->push_back(list[at].text);
                isWellFormed &= at % 2 == 0 ? list[at].kind == Token::Kind::Word : list[at].text == ",";
            }
            if (!isWellFormed)
                throw Mistake(rest[0].offset, "write a macro's parameters as in: #define MIX(a, b) (a + b)");
            rest = rest.subspan(list.size() + 2);
        }
        mistakes_.excused.erase(std::string(name.text));
        macro.body = rest;
        macros_[name.text] = macro;
    }

    void spend(std::size_t tokens, const Token& use) {
        made_ += tokens;
        if (made_ <= kMaxMadeTokens) return;
        throw Mistake(use.offset, "the macros expand to more than {} tokens here; write a function instead",
                      withCommas(kMaxMadeTokens))
            .final();
    }

    Tokens expanded(Line tokens) {
        Tokens result;
        Pending pending(tokens);
        while (!pending.isEmpty()) {
            Token token = pending.take();
            const auto found = token.kind == Token::Kind::Word ? macros_.find(token.text) : macros_.end();
            if (found != macros_.end() && found->second.isExpanding) token.isExpanded = true;
            if (found == macros_.end() || token.isExpanded ||
                (found->second.parameters && !pending.startsWith("("))) {
                result.push_back(token);
                continue;
            }
            Macro& macro = found->second;
            const std::vector<Tokens> arguments =
                macro.parameters ? takeArguments(pending, token, macro.parameters->size())
                                 : std::vector<Tokens>();
            pending.putBack(macro, substituted(macro, token, arguments));
        }
        return result;
    }

    /// Also makes `use` end at the closing parenthesis.
    std::vector<Tokens> takeArguments(Pending& pending, Token& use, std::size_t wanted) {
        std::vector<Tokens> arguments(1);
        pending.take();
        for (int depth = 0;;) {
            if (pending.isEmpty()) throw Mistake(use.offset, "this use of a macro has no ')' to close it");
            const Token token = pending.take();
            spend(1, use);
            use.end = token.end;
            depth += token.text == "(" ? 1 : token.text == ")" ? -1 : 0;
            if (depth < 0) break;
            if (depth == 0 && token.text == ",") {
                arguments.emplace_back();
            } else {
                arguments.back().push_back(token);
            }
        }
        if (wanted == 0 && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
        if (arguments.size() == wanted) return arguments;
        throw Mistake(use.offset, "the macro {} takes {}, and here it has {}", use.text,
                      counted(wanted, "argument"), arguments.size());
    }

    Tokens substituted(const Macro& macro, const Token& use, const std::vector<Tokens>& arguments) {
        const DepthGuard guard(depth_, kDeepestArguments, use.offset,
                               "macros are nested too deeply here; write a function instead");
        const std::span names =
            macro.parameters ? std::span(*macro.parameters) : std::span<const std::string_view>();
        // This stands for the search through the parameters, too.
        spend(1 + macro.body.size() * (1 + names.size() / 16), use);
        Tokens result;
        bool followsTokens = false;
        for (std::size_t at = 0; at < macro.body.size(); ++at) {
            Token token = macro.body[at];
            if (token.text == "##") continue;
            const bool joinsLast = at > 0 && macro.body[at - 1].text == "##";
            const bool joinsNext = at + 1 < macro.body.size() && macro.body[at + 1].text == "##";
            token.offset = use.offset;
            token.end = use.end;
            Tokens part = {token};
            if (const auto name = std::ranges::find(names, token.text); name != names.end()) {
                const Tokens& argument = arguments[name - names.begin()];
                spend(argument.size(), use);
                part = joinsLast || joinsNext ? argument : expanded(argument);
            }
            const bool pastes = joinsLast && followsTokens && !part.empty();
            if (pastes) result.back() = pasted(result.back(), part[0], use);
            result.insert(result.end(), part.begin() + (pastes ? 1 : 0), part.end());
            followsTokens = !part.empty() || (joinsLast && followsTokens);
        }
        if (!result.empty()) result[0].startsLine = use.startsLine;
        return result;
    }

    Token pasted(const Token& left, const Token& right, const Token& use) {
        const std::string& text = lexed_.pasted.emplace_back(fmt::format("{}{}", left.text, right.text));
        spend(text.size() / 8, use);
        Tokens tokens = text.starts_with('/') && text != "/=" ? Tokens() : lex(text).tokens;
        if (tokens.size() != 2) throw Mistake(use.offset, "## cannot join these into '{}'", printable(text));
        tokens[0].offset = use.offset;
        tokens[0].end = use.end;
        tokens[0].startsLine = false;
        return tokens[0];
    }

    Lexed& lexed_;
    Mistakes& mistakes_;
    std::map<std::string_view, Macro> macros_;
    std::vector<Condition> conditions_;
    std::size_t made_ = 0;
    int depth_ = 0;
};

}  // namespace

void preprocess(Lexed& lexed, Mistakes& mistakes) {
    lexed.tokens = Preprocessor(lexed, mistakes).run();
}

}  // namespace murmur::rule
