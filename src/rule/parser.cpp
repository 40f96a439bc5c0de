#include "rule/stages.h"

#include <algorithm>

#include "base/text.h"
#include "rule/mistake.h"

namespace murmur::rule {
namespace {

/// Every stage recurses over the tree, so its depth must be bounded.
constexpr int kDeepestNesting = 200;

constexpr const char* kNoArrays =
    "a rule has no arrays; use a vec2 or vec3, which take v[i], or a function that picks with if";

constexpr const char* kNoGlobals =
    "a variable outside a function must be a uniform, which gets a slider, or a const; what a boid must "
    "remember goes in struct Memory";

/// The operators are listed from the lowest precedence to the highest.
constexpr auto kBinaryOperators =
    std::to_array<std::string_view>({"||", "^^", "&&", "== !=", "< > <= >=", "+ -", "* / %"});

int precedenceOf(const Token& token) {
    const auto level =
        std::ranges::find_if(kBinaryOperators, [&](auto row) { return isAmong(token.text, row); });
    return level == kBinaryOperators.end() ? -1 : static_cast<int>(level - kBinaryOperators.begin());
}

bool isKeyword(const Token& token) {
    return isAmong(token.text,
                   "if else for while do switch return break continue struct uniform const in out inout");
}

bool isBasicType(const Token& token) {
    return isAmong(token.text, "void float int bool vec2 vec3 vec");
}

class Parser {
public:
    explicit Parser(const std::vector<Token>& tokens) : tokens_(tokens) {}

    Syntax run() {
        while (peek().kind != Token::Kind::End) readGlobal();
        syntax_.end = peek().offset;
        return std::move(syntax_);
    }

private:
    using Kind = Expression::Kind;

    [[nodiscard]] DepthGuard descend() {
        return {depth_, kDeepestNesting, peek().offset,
                "this is nested too deeply; move a part into a function"};
    }

    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
        return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
    }

    const Token& take() {
        const Token& token = peek();
        ++next_;
        return token;
    }

    bool accept(std::string_view text) {
        if (peek().text != text) return false;
        ++next_;
        return true;
    }

    [[noreturn]] void refuse(std::string_view wanted) const {
        const Token& found = peek();
        if (found.kind == Token::Kind::End)
            throw Mistake(found.offset, "the rule ends where {} should come", wanted);
        throw Mistake(found.offset, "expected {} here, not '{}'", wanted, printable(found.text));
    }

    void expect(std::string_view text) {
        if (accept(text)) return;
        refuseForeignKeyword("and or");
        // Point at the end of the previous token, because the next one may be lines away.
        if (text == ";") throw Mistake(tokens_[next_ - 1].end(), "a ';' is missing here");
        refuse(fmt::format("'{}'", text));
    }

    void refuseForeignKeyword(std::string_view keywords) const {
        if (isAmong(peek().text, keywords))
            throw Mistake(peek().offset, "a rule has no '{}'; {}", peek().text, adviceOn(peek().text));
    }

    Token readTypeName() {
        // Precision qualifiers are ignored, because all arithmetic is precise and has one precision.
        if (isAmong(peek().text, "precise highp mediump lowp")) take();
        if (peek().kind != Token::Kind::Word || isKeyword(peek())) refuse("a type such as float");
        if (peek(1).text == "[") throw Mistake(peek(1).offset, kNoArrays);
        return take();
    }

    Token readName() {
        if (isKeyword(peek()))
            throw Mistake(peek().offset,
                          "expected a name here, and GLSL keeps '{}' for itself; choose another",
                          peek().text);
        if (peek().kind != Token::Kind::Word || isBasicType(peek())) refuse("a name");
        if (peek(1).text == "[") throw Mistake(peek(1).offset, kNoArrays);
        return take();
    }

    /// Reads a declaration such as "float a = 1.0, b;".
    std::vector<Variable> readVariables(bool isConstant) {
        const Token typeName = readTypeName();
        std::vector<Variable> variables;
        do {
            Variable& variable = variables.emplace_back();
            variable.typeName = typeName;
            variable.name = readName();
            variable.isConstant = isConstant;
            if (peek().text == "(")
                throw Mistake(variable.name.offset,
                              "a function cannot start here; is a '}}' missing above it?");
            if (accept("=")) variable.initial = readAssignment();
            if (isConstant && !variable.initial)
                throw Mistake(variable.name.offset, "a const needs a value, as in: const float x = 1.0;");
        } while (accept(","));
        expect(";");
        return variables;
    }

    void readGlobal() {
        refuseForeignKeyword("layout buffer shared in out varying attribute precision");
        if (accept(";")) return;
        if (accept("struct")) return readStruct();
        const bool isConstant = accept("const");
        if (isConstant || accept("uniform")) {
            std::ranges::move(readVariables(isConstant), std::back_inserter(syntax_.globals));
            return;
        }
        if (peek().kind != Token::Kind::Word || isKeyword(peek()))
            refuse("a uniform, a const, a struct or a function");
        readFunction();
    }

    void readStruct() {
        StructDefinition definition{readName(), {}};
        expect("{");
        while (!accept("}")) {
            for (Variable& field : readVariables(false)) {
                if (field.initial)
                    throw Mistake(field.initial->start(), "a field cannot have a value here; it starts at 0");
                definition.fields.push_back(std::move(field));
            }
        }
        if (peek().kind == Token::Kind::Word && peek(1).text == ";") throw Mistake(peek().offset, kNoGlobals);
        expect(";");
        syntax_.structs.push_back(std::move(definition));
    }

    Variable readParameter() {
        Variable parameter;
        parameter.isConstant = accept("const");
        if (accept("inout")) {
            parameter.passing = Passing::InOut;
        } else if (accept("out")) {
            parameter.passing = Passing::Out;
        } else {
            accept("in");
        }
        if (accept("const")) parameter.isConstant = true;
        parameter.typeName = readTypeName();
        if (peek().text != "," && peek().text != ")") parameter.name = readName();
        return parameter;
    }

    void readFunction() {
        Function function;
        function.resultName = readTypeName();
        function.name = readName();
        if (!accept("(")) throw Mistake(function.resultName.offset, kNoGlobals);
        if (peek().text == "void" && peek(1).text == ")") take();
        if (peek().text != ")") {
            do {
                function.parameters.push_back(readParameter());
            } while (accept(","));
        }
        expect(")");
        // A function can be called above its definition, so a prototype adds nothing.
        if (accept(";")) return;
        function.body = readBlock();
        syntax_.functions.push_back(std::move(function));
    }

    [[nodiscard]] Statement startStatement(Statement::Kind kind) const {
        Statement statement;
        statement.kind = kind;
        statement.offset = peek().offset;
        return statement;
    }

    Statement readBlock() {
        Statement block = startStatement(Statement::Kind::Block);
        expect("{");
        while (!accept("}")) {
            if (peek().kind == Token::Kind::End)
                throw Mistake(block.offset, "this '{{' has no '}}' to close it");
            block.body.push_back(readStatement());
        }
        return block;
    }

    Statement readStatement() {
        const DepthGuard guard = descend();
        refuseForeignKeyword("while do switch case discard goto");
        const std::string_view word = peek().text;
        if (word == "struct" || word == "uniform")
            throw Mistake(peek().offset, "a {} goes outside the functions; move it to the top", word);
        if (word == "{") return readBlock();
        if (word == "if") return readIf();
        if (word == "for") return readFor();
        if (word != "return" && word != "break" && word != "continue") return readSimple();
        Statement exit = startStatement(word == "return"  ? Statement::Kind::Return
                                        : word == "break" ? Statement::Kind::Break
                                                          : Statement::Kind::Continue);
        take();
        if (word == "return" && peek().text != ";") exit.value = readExpression();
        expect(";");
        return exit;
    }

    /// Reads a declaration, an expression or an empty statement, and its semicolon.
    Statement readSimple() {
        const bool hasTwoWords = peek().kind == Token::Kind::Word && peek(1).kind == Token::Kind::Word;
        if ((hasTwoWords && peek().text != "else") || (isBasicType(peek()) && peek(1).text != "(")) {
            Statement declaration = startStatement(Statement::Kind::Declare);
            declaration.variables = readVariables(accept("const"));
            return declaration;
        }
        return readEvaluation(";");
    }

    Statement readEvaluation(std::string_view end) {
        Statement statement = startStatement(Statement::Kind::Evaluate);
        if (peek().text != end) statement.value = readExpression();
        expect(end);
        return statement;
    }

    Statement readIf() {
        Statement statement = startStatement(Statement::Kind::If);
        take();
        expect("(");
        statement.value = readExpression();
        expect(")");
        statement.body.push_back(readStatement());
        if (accept("else")) statement.body.push_back(readStatement());
        return statement;
    }

    Statement readFor() {
        Statement loop = startStatement(Statement::Kind::For);
        take();
        expect("(");
        loop.body.push_back(readSimple());
        if (peek().text == ";")
            throw Mistake(peek().offset, "a loop needs a constant bound here, such as i < 8");
        loop.value = readExpression();
        expect(";");
        Statement step = readEvaluation(")");
        loop.body.push_back(readStatement());
        loop.body.push_back(std::move(step));
        return loop;
    }

    static void adopt(Expression& whole, Expression part) {
        whole.height = std::max(whole.height, part.height + 1);
        if (whole.height > 2 * kDeepestNesting)
            throw Mistake(whole.token.offset, "this expression is too long; give its parts names");
        whole.parts.push_back(std::move(part));
    }

    template <class... Parts>
    static Expression node(Kind kind, const Token& token, Parts... parts) {
        Expression whole;
        whole.kind = kind;
        whole.token = token;
        (adopt(whole, std::move(parts)), ...);
        return whole;
    }

    Expression readExpression() {
        Expression left = readAssignment();
        while (peek().text == ",") {
            const Token& comma = take();
            left = node(Kind::Sequence, comma, std::move(left), readAssignment());
        }
        return left;
    }

    Expression readAssignment() {
        const DepthGuard guard = descend();
        Expression left = readBinary(0);
        const Token& token = peek();
        if (accept("?")) {
            Expression chosen = readExpression();
            expect(":");
            return node(Kind::Choice, token, std::move(left), std::move(chosen), readAssignment());
        }
        if (!isAmong(token.text, "= += -= *= /= %=")) return left;
        take();
        return node(Kind::Assign, token, std::move(left), readAssignment());
    }

    Expression readBinary(int minPrecedence) {
        Expression left = readUnary();
        while (precedenceOf(peek()) >= minPrecedence) {
            const Token& token = take();
            left = node(Kind::Binary, token, std::move(left), readBinary(precedenceOf(token) + 1));
        }
        return left;
    }

    Expression readUnary() {
        if (!isAmong(peek().text, "+ - ! ++ --")) return readPostfix();
        const DepthGuard guard = descend();
        const Token& token = take();
        return node(token.text.size() == 2 ? Kind::Increment : Kind::Unary, token, readUnary());
    }

    Expression readPostfix() {
        Expression whole = readPrimary();
        for (;;) {
            const Token& token = peek();
            if (accept(".")) {
                if (peek().kind != Token::Kind::Word) refuse("a field's name");
                if (peek(1).text == "(")
                    throw Mistake(peek().offset, "a value has no functions of its own; write {}(v)",
                                  peek().text);
                whole = node(Kind::Member, take(), std::move(whole));
            } else if (accept("[")) {
                whole = node(Kind::Index, token, std::move(whole), readExpression());
                expect("]");
            } else if (accept("++") || accept("--")) {
                whole = node(Kind::IncrementAfter, token, std::move(whole));
            } else {
                return whole;
            }
        }
    }

    Expression readPrimary() {
        refuseForeignKeyword("not");
        if (accept("(")) {
            if (isBasicType(peek()) && peek(1).text == ")")
                throw Mistake(peek().offset, "to change a type, write {}(x)", peek().text);
            Expression inner = readExpression();
            expect(")");
            return inner;
        }
        if (peek().kind == Token::Kind::Literal) return node(Kind::Literal, take());
        if (isBasicType(peek()) && peek(1).text == "[") throw Mistake(peek(1).offset, kNoArrays);
        if (peek().kind != Token::Kind::Word || isKeyword(peek())) refuse("a value");
        if (peek(1).text != "(") return node(Kind::Name, take());
        Expression call = node(Kind::Call, take());
        take();
        if (accept(")")) return call;
        do {
            adopt(call, readAssignment());
        } while (accept(","));
        expect(")");
        return call;
    }

    const std::vector<Token>& tokens_;
    std::size_t next_ = 0;
    int depth_ = 0;
    Syntax syntax_;
};

}  // namespace

Syntax parse(const std::vector<Token>& tokens) {
    return Parser(tokens).run();
}

}  // namespace murmur::rule
