#include "rule/stages.h"

#include <algorithm>
#include <span>

#include "rule/expression_checker.h"

namespace murmur::rule {
namespace {

constexpr std::size_t kMaxFunctions = 500;

bool alwaysReturns(const Statement& statement) {
    using Kind = Statement::Kind;
    if (statement.kind == Kind::Block) return std::ranges::any_of(statement.body, alwaysReturns);
    if (statement.kind == Kind::If)
        return statement.body.size() == 2 && std::ranges::all_of(statement.body, alwaysReturns);
    return statement.kind == Kind::Return;
}

bool hasEffect(const Expression& expression) {
    using Kind = Expression::Kind;
    const Kind kind = expression.kind;
    return kind == Kind::Assign || kind == Kind::Increment || kind == Kind::IncrementAfter ||
           kind == Kind::Call || std::ranges::any_of(expression.parts, hasEffect);
}

void findCalls(const Expression& expression, std::vector<const Expression*>& calls) {
    if (expression.kind == Expression::Kind::Call) calls.push_back(&expression);
    for (const Expression& part : expression.parts) findCalls(part, calls);
}

class Checker {
public:
    Checker(Syntax& syntax, const Types& types)
        : syntax_(syntax), types_(types), expressions_(types, scopes_, syntax.functions) {}

    void run() {
        scopes_.open();
        Variable world;
        world.name.text = "world";
        world.type = types_.world;
        scopes_.declare(world);
        for (Function& function : syntax_.functions) checkSignature(function);
        for (Variable& global : syntax_.globals) checkVariable(global);
        for (Function& function : syntax_.functions) checkBody(function);
        visits_.assign(syntax_.functions.size(), Visit::NotYet);
        for (std::size_t index = 0; index < syntax_.functions.size(); ++index) refuseRecursionFrom(index);
    }

private:
    enum class Visit { NotYet, UnderWay, Done };

    void giveType(Variable& variable) const {
        variable.type = types_.named(variable.typeName);
        if (variable.type == types_.nothing)
            throw Mistake(variable.typeName.offset, "a variable cannot be void");
    }

    void checkVariable(Variable& variable) {
        giveType(variable);
        if (variable.initial)
            checkValue(*variable.initial, variable.type,
                       fmt::format("the value of '{}'", variable.name.text));
        scopes_.declare(variable);
    }

    void checkValue(Expression& value, const Type* wanted, std::string_view what) {
        expressions_.check(value);
        if (wanted != nullptr) expressions_.require(value, wanted, what);
        if (function_ != nullptr) findCalls(value, function_->calls);
    }

    void checkSignature(Function& function) {
        const Token& name = function.name;
        const std::span earlier(syntax_.functions.data(), &function);
        if (earlier.size() == kMaxFunctions)
            throw Mistake(name.offset, "a rule has at most {} functions", kMaxFunctions);
        if (types_.find(name.text) != nullptr)
            throw Mistake(name.offset, "'{}' is a type; give the function another name", name.text);
        function.result = types_.named(function.resultName);
        for (Variable& parameter : function.parameters) giveType(parameter);
        const auto isSame = [&](const Function& other) {
            return other.name.text == name.text && std::ranges::equal(other.parameters, function.parameters,
                                                                      {}, &Variable::type, &Variable::type);
        };
        if (std::ranges::any_of(earlier, isSame))
            throw Mistake(name.offset, "the function '{}' is defined twice; delete one", name.text);
    }

    void checkBody(Function& function) {
        function_ = &function;
        scopes_.localCells = 0;
        scopes_.open();
        for (Variable& parameter : function.parameters) scopes_.declare(parameter);
        for (Statement& statement : function.body.body) checkStatement(statement);
        scopes_.close();
        function.cells = scopes_.localCells;
        if (function.result == types_.nothing || alwaysReturns(function.body)) return;
        throw Mistake(function.name.offset, "'{}' can reach its end without a result; end it by returning {}",
                      function.name.text, function.result->described());
    }

    void checkInScope(Statement& statement) {
        scopes_.open();
        checkStatement(statement);
        scopes_.close();
    }

    void checkStatement(Statement& statement) {
        switch (statement.kind) {
            case Statement::Kind::Block:
                scopes_.open();
                for (Statement& inner : statement.body) checkStatement(inner);
                scopes_.close();
                return;
            case Statement::Kind::Declare:
                for (Variable& variable : statement.variables) checkVariable(variable);
                return;
            case Statement::Kind::Evaluate:
                if (statement.value) checkEvaluation(*statement.value);
                return;
            case Statement::Kind::If:
                checkValue(statement.value.value(), types_.flag, "the condition");
                for (Statement& branch : statement.body) checkInScope(branch);
                return;
            case Statement::Kind::For:
                return checkLoop(statement);
            case Statement::Kind::Return:
                return checkReturn(statement);
            default:
                if (loops_ == 0)
                    throw Mistake(statement.offset,
                                  "this belongs in a for loop; to leave a function, write return");
        }
    }

    void checkEvaluation(Expression& value) {
        checkValue(value, nullptr, "");
        if (!hasEffect(value))
            throw Mistake(value.start(), "this value is thrown away; keep it, as in x = ... or x += ...");
    }

    void checkLoop(Statement& loop) {
        scopes_.open();
        checkStatement(loop.body[0]);
        checkValue(loop.value.value(), types_.flag, "the loop's bound");
        checkStatement(loop.body[2]);
        ++loops_;
        checkInScope(loop.body[1]);
        --loops_;
        scopes_.close();
    }

    void checkReturn(Statement& exit) {
        const std::string_view name = function_->name.text;
        const Type* result = function_->result;
        if (!exit.value && result != types_.nothing)
            throw Mistake(exit.offset, "'{}' must return {}", name, result->described());
        if (!exit.value) return;
        if (result == types_.nothing)
            throw Mistake(exit.value->start(), "'{}' is void, so it returns nothing; write return;", name);
        checkValue(*exit.value, result, fmt::format("the result of '{}'", name));
    }

    void refuseRecursionFrom(std::size_t index) {
        if (visits_[index] == Visit::Done) return;
        visits_[index] = Visit::UnderWay;
        for (const Expression* call : syntax_.functions[index].calls) {
            if (visits_[call->target] == Visit::UnderWay) {
                throw Mistake(call->token.offset,
                              "'{}' ends up calling itself, and a rule has no recursion; write a for loop",
                              call->token.text);
            }
            refuseRecursionFrom(call->target);
        }
        visits_[index] = Visit::Done;
    }

    Syntax& syntax_;
    const Types& types_;
    Scopes scopes_;
    ExpressionChecker expressions_;
    Function* function_ = nullptr;
    int loops_ = 0;
    std::vector<Visit> visits_;
};

}  // namespace

void check(Syntax& syntax, const Types& types) {
    Checker(syntax, types).run();
}

}  // namespace murmur::rule
