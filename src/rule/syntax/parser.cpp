// Reads declarations and statements. After a mistake it skips to the next one, and goes on.
#include <algorithm>

#include "base/text.h"
#include "rule/stages.h"
#include "rule/syntax/expression_parser.h"

namespace murmur::rule {
namespace {

class Parser : ExpressionParser {
public:
    Parser(const std::vector<Token>& tokens, Mistakes& mistakes)
        : ExpressionParser(tokens), mistakes_(mistakes) {}

    Syntax run() {
        while (peek().kind != Token::Kind::End) {
            const std::size_t start = next_;
            if (!mistakes_.attempt([&] { readGlobal(); })) skipFrom(start);
        }
        syntax_.end = peek().offset;
        return std::move(syntax_);
    }

private:
    using Kind = Statement::Kind;

    /// Skips the statement or declaration that starts there, and excuses the names that it may define.
    void skipFrom(std::size_t start) {
        next_ = start;
        int semicolonsInHeader = peek().text == "for" ? 2 : 0;
        for (int depth = 0; peek().kind != Token::Kind::End;) {
            if (peek().text == "}" && depth == 0 && next_ > start) return;
            const Token& token = take();
            if (token.kind == Token::Kind::Word) mistakes_.excused.emplace(token.text);
            depth += token.text == "{" ? 1 : token.text == "}" ? -1 : 0;
            if (depth > 0 || (token.text == ";" && semicolonsInHeader-- > 0)) continue;
            const bool goesOn = peek().text == "else" ||
                                (token.text == "}" && !peek().startsLine && isAmong(peek(1).text, "; ("));
            if (isAmong(token.text, "; }") && !goesOn) return;
        }
    }

    void expectSemicolon() {
        if (accept(";")) return;
        if (peek().kind == Token::Kind::Invalid || isAmong(peek().text, "and or #")) expect(";");
        // Point at the end of the previous token, because the next one may be lines away.
        const Mistake missing(tokens_[next_ - 1].end, "a ';' is missing here");
        if (!peek().startsLine) throw Mistake(missing);
        mistakes_.note(missing);
    }

    TypeName readTypeName() {
        // Precision qualifiers are ignored, because all arithmetic is precise and has one precision.
        while (isAmong(peek().text, "precise highp mediump lowp")) take();
        if (peek().kind != Token::Kind::Word || isKeyword(peek())) refuse("a type such as float");
        const Token& name = take();
        return {name, readSizes()};
    }

    Token readName() {
        if (isKeyword(peek()))
            throw Mistake(peek().offset,
                          "expected a name here, and GLSL keeps '{}' for itself; choose another",
                          peek().text);
        if (peek().kind != Token::Kind::Word || isBasicType(peek())) refuse("a name");
        return take();
    }

    /// Brackets may follow a name as well as its type, and those are the outer ones.
    void readNameOf(Variable& variable) {
        variable.name = readName();
        const std::vector<Expression> outer = readSizes();
        variable.typeName.sizes.insert(variable.typeName.sizes.begin(), outer.begin(), outer.end());
    }

    /// Reads what follows the type in a declaration such as "float a = 1.0, b;".
    std::vector<Variable> readVariables(const TypeName& typeName, Storage storage) {
        std::vector<Variable> variables;
        do {
            Variable& variable = variables.emplace_back();
            variable.typeName = typeName;
            variable.storage = storage;
            readNameOf(variable);
            if (peek().text == "(")
                throw Mistake(variable.name.offset,
                              "a function cannot start here; is a '}}' missing above it?")
                    .final();
            if (accept("=")) variable.initial = readInitializer();
            variable.end = tokens_[next_ - 1].end;
            if (storage == Storage::Constant && !variable.initial)
                throw Mistake(variable.name.offset, "a const needs a value, as in: const float x = 1.0;");
        } while (accept(","));
        expectSemicolon();
        return variables;
    }

    void readGlobals(const TypeName& typeName, Storage storage) {
        std::ranges::move(readVariables(typeName, storage), std::back_inserter(syntax_.globals));
    }

    void skipPast(std::string_view text) {
        while (peek().kind != Token::Kind::End && peek().text != text) take();
        expect(text);
    }

    void readGlobal() {
        if (peek().text == "precision") return skipPast(";");
        if (accept("layout")) {
            skipPast(")");
            if (peek(1).text == ";") return skipPast(";");
        }
        if (isAmong(peek().text, "readonly writeonly restrict coherent")) take();
        refuseForeignKeyword("buffer shared in out varying attribute");
        if (accept(";")) return;
        if (accept("struct")) return readStruct();
        if (accept("const")) return readGlobals(readTypeName(), Storage::Constant);
        if (accept("uniform"))
            return peek(1).text == "{" ? readUniformBlock() : readGlobals(readTypeName(), Storage::Uniform);
        if (peek().kind != Token::Kind::Word || isKeyword(peek()))
            refuse("a uniform, a const, a struct or a function");
        const TypeName typeName = readTypeName();
        return peek(1).text == "(" ? readFunction(typeName) : readGlobals(typeName, Storage::Plain);
    }

    void readUniformBlock() {
        skipPast("{");
        while (!accept("}")) readGlobals(readTypeName(), Storage::Uniform);
        if (peek().kind == Token::Kind::Word && peek(1).text == ";")
            throw Mistake(peek().offset, "delete this name, and use the block's uniforms by their own names");
        expectSemicolon();
    }

    void readStruct() {
        StructDefinition definition{readName(), {}};
        expect("{");
        while (!accept("}")) {
            for (Variable& field : readVariables(readTypeName(), Storage::Plain)) {
                if (field.initial)
                    throw Mistake(field.initial->start(), "a field cannot have a value here; it starts at 0");
                definition.fields.push_back(std::move(field));
            }
        }
        const TypeName typeName{definition.name};
        if (peek().kind == Token::Kind::Word && !peek().startsLine && peek(1).kind != Token::Kind::Word) {
            readGlobals(typeName, Storage::Plain);
        } else {
            expectSemicolon();
        }
        syntax_.structs.push_back(std::move(definition));
    }

    Variable readParameter() {
        Variable parameter;
        for (; isAmong(peek().text, "const in out inout"); take()) {
            if (peek().text == "const") parameter.storage = Storage::Constant;
            if (peek().text == "out") parameter.passing = Passing::Out;
            if (peek().text == "inout") parameter.passing = Passing::InOut;
        }
        parameter.typeName = readTypeName();
        if (peek().text != "," && peek().text != ")") readNameOf(parameter);
        return parameter;
    }

    void readFunction(const TypeName& resultName) {
        Function function;
        function.resultName = resultName;
        function.name = readName();
        expect("(");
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

    [[nodiscard]] Statement startStatement(Kind kind) const {
        Statement statement;
        statement.kind = kind;
        statement.offset = peek().offset;
        return statement;
    }

    Statement readBlock(bool hasCases = false) {
        Statement block = startStatement(Kind::Block);
        expect("{");
        while (!accept("}")) {
            if (peek().kind == Token::Kind::End)
                throw Mistake(block.offset, "this '{{' has no '}}' to close it").final();
            const std::size_t start = next_;
            Statement statement = startStatement(Kind::Broken);
            const bool isCase = hasCases && isAmong(peek().text, "case default");
            if (!mistakes_.attempt([&] { statement = isCase ? readCase() : readStatement(); }))
                skipFrom(start);
            block.body.push_back(std::move(statement));
        }
        return block;
    }

    Statement readStatement() {
        const DepthGuard guard = descend();
        refuseForeignKeyword("discard goto");
        const std::string_view word = peek().text;
        if (word == "struct" || word == "uniform")
            throw Mistake(peek().offset, "a {} goes outside the functions; move it to the top", word);
        if (word == "case") throw Mistake(peek().offset, "a case goes straight inside a switch's braces");
        if (word == "{") return readBlock();
        if (word == "if") return readIf();
        if (word == "for") return readFor();
        if (word == "while" || word == "do") return readWhile();
        if (word == "switch") return readSwitch();
        if (word != "return" && word != "break" && word != "continue") return readSimple();
        Statement exit = startStatement(word == "return"  ? Kind::Return
                                        : word == "break" ? Kind::Break
                                                          : Kind::Continue);
        take();
        if (word == "return" && peek().text != ";") exit.value = readExpression();
        expectSemicolon();
        return exit;
    }

    /// Reads a declaration, an expression or an empty statement, and its semicolon.
    Statement readSimple() {
        const Token& second = peek(pastBrackets(1));
        const bool hasTwoWords = peek().kind == Token::Kind::Word && second.kind == Token::Kind::Word;
        const bool declares =
            (hasTwoWords && peek().text != "else") || (isBasicType(peek()) && second.text != "(");
        Statement statement = startStatement(declares ? Kind::Declare : Kind::Evaluate);
        if (declares) {
            const Storage storage = accept("const") ? Storage::Constant : Storage::Plain;
            statement.variables = readVariables(readTypeName(), storage);
            return statement;
        }
        if (peek().text != ";") statement.value = readExpression();
        expectSemicolon();
        return statement;
    }

    /// Reads a keyword, and the expression in parentheses after it.
    Expression readHeader(std::string_view keyword) {
        expect(keyword);
        expect("(");
        Expression value = readExpression();
        expect(")");
        return value;
    }

    Statement readIf() {
        Statement statement = startStatement(Kind::If);
        statement.value = readHeader("if");
        statement.body.push_back(readStatement());
        if (accept("else")) statement.body.push_back(readStatement());
        return statement;
    }

    Statement readFor() {
        Statement loop = startStatement(Kind::Loop);
        take();
        expect("(");
        loop.body.push_back(readSimple());
        if (peek().text != ";") loop.value = readExpression();
        expect(";");
        Statement step = startStatement(Kind::Evaluate);
        if (peek().text != ")") step.value = readExpression();
        expect(")");
        loop.body.push_back(readStatement());
        loop.body.push_back(std::move(step));
        return loop;
    }

    Statement readWhile() {
        Statement loop = startStatement(Kind::Loop);
        loop.body.assign(3, startStatement(Kind::Evaluate));
        loop.runsOnceAnyway = accept("do");
        if (!loop.runsOnceAnyway) loop.value = readHeader("while");
        loop.body[1] = readStatement();
        if (loop.runsOnceAnyway) {
            loop.value = readHeader("while");
            expectSemicolon();
        }
        return loop;
    }

    Statement readSwitch() {
        Statement statement = startStatement(Kind::Switch);
        statement.value = readHeader("switch");
        statement.body = readBlock(true).body;
        return statement;
    }

    Statement readCase() {
        Statement label = startStatement(Kind::Case);
        if (take().text == "case") label.value = readAssignment();
        expect(":");
        return label;
    }

    Mistakes& mistakes_;
    Syntax syntax_;
};

}  // namespace

Syntax parse(const std::vector<Token>& tokens, Mistakes& mistakes) {
    return Parser(tokens, mistakes).run();
}

}  // namespace murmur::rule
