#include "rule/stages.h"

#include <algorithm>
#include <span>
#include <utility>

#include "rule/builtins/builtins.h"
#include "rule/expression_checker.h"

namespace murmur::rule {
namespace {

constexpr std::size_t kMaxFunctions = 500;

/// Returns whether a break in this statement leaves the switch or loop that the statement is in.
bool breaksOut(const Statement& statement) {
    using Kind = Statement::Kind;
    return statement.kind == Kind::Break || (statement.kind != Kind::Loop && statement.kind != Kind::Switch &&
                                             std::ranges::any_of(statement.body, breaksOut));
}

bool isDefault(const Statement& statement) {
    return statement.kind == Statement::Kind::Case && !statement.value;
}

bool alwaysReturns(const Statement& statement) {
    using Kind = Statement::Kind;
    const std::vector<Statement>& body = statement.body;
    if (statement.kind == Kind::Block) return std::ranges::any_of(body, alwaysReturns);
    if (statement.kind == Kind::If) return body.size() == 2 && std::ranges::all_of(body, alwaysReturns);
    if (statement.kind != Kind::Switch)
        return statement.kind == Kind::Return || statement.kind == Kind::Broken;
    bool hasReturned = false;
    for (const Statement& inner : body) {
        if (inner.kind == Kind::Case) hasReturned = false;
        if (!hasReturned && breaksOut(inner)) return false;
        hasReturned = hasReturned || alwaysReturns(inner);
    }
    return hasReturned && std::ranges::any_of(body, isDefault);
}

bool hasEffect(const Expression& expression) {
    using Kind = Expression::Kind;
    const Kind kind = expression.kind;
    const bool changesSomething =
        kind == Kind::CallBuiltin &&
        (expression.builtin->isAct || expression.builtin->signature.find('&') != std::string_view::npos);
    return kind == Kind::Assign || kind == Kind::Increment || kind == Kind::IncrementAfter ||
           kind == Kind::Call || changesSomething || std::ranges::any_of(expression.parts, hasEffect);
}

void findCalls(const Expression& expression, std::vector<const Expression*>& calls) {
    if (expression.kind == Expression::Kind::Call) calls.push_back(&expression);
    for (const Expression& part : expression.parts) findCalls(part, calls);
}

class Checker {
public:
    Checker(Syntax& syntax, Types& types, Mistakes& mistakes, Edition edition)
        : syntax_(syntax),
          types_(types),
          mistakes_(mistakes),
          expressions_(types, scopes_, syntax.functions, mistakes, edition) {}

    void run() {
        scopes_.open();
        for (const auto& [name, type] : {std::pair("world", types_.world), std::pair("PI", types_.real)}) {
            Variable builtIn;
            builtIn.name.text = name;
            builtIn.type = type;
            builtIn.storage = Storage::Constant;
            scopes_.declare(builtIn);
        }
        scopes_.open();
        for (Function& function : syntax_.functions) mistakes_.attempt([&] { checkSignature(function); });
        for (Variable& global : syntax_.globals) checkVariable(global);
        for (Function& function : syntax_.functions) {
            if (function.result != nullptr) mistakes_.attempt([&] { checkBody(function); });
        }
        visits_.assign(syntax_.functions.size(), Visit::NotYet);
        for (std::size_t index = 0; index < syntax_.functions.size(); ++index) refuseRecursionFrom(index);
    }

private:
    enum class Visit { NotYet, UnderWay, Done };

    [[nodiscard]] const Type* notVoid(const Type* type, const Variable& variable) const {
        if (type == types_.nothing) throw Mistake(variable.typeName.name.offset, "a variable cannot be void");
        return type;
    }

    /// The variable is declared even if it has a mistake, so that its uses do not add more.
    void checkVariable(Variable& variable) {
        Expression* initial = variable.initial ? &*variable.initial : nullptr;
        const bool hasValue = initial != nullptr && mistakes_.attempt([&] { expressions_.check(*initial); });
        mistakes_.attempt([&] {
            variable.type = notVoid(expressions_.typeOf(variable.typeName, initial), variable);
            if (variable.type == types_.sampler &&
                (variable.storage != Storage::Uniform || initial != nullptr))
                throw Mistake(variable.name.offset,
                              "a picture is a uniform that the scene names; write: uniform sampler2D {};",
                              variable.name.text);
            if (!hasValue) return;
            expressions_.require(*initial, variable.type,
                                 fmt::format("the value of '{}'", variable.name.text));
            if (function_ != nullptr) findCalls(*initial, function_->calls);
        });
        mistakes_.attempt([&] { scopes_.declare(variable); });
    }

    bool checkValue(Expression& value, const Type* wanted, std::string_view what) {
        return mistakes_.attempt([&] {
            expressions_.check(value);
            if (wanted != nullptr) expressions_.require(value, wanted, what);
            findCalls(value, function_->calls);
        });
    }

    /// A function with a mistake here is left without a result.
    void checkSignature(Function& function) {
        const Token& name = function.name;
        const std::span earlier(syntax_.functions.data(), &function);
        if (earlier.size() == kMaxFunctions)
            throw Mistake(name.offset, "a rule has at most {} functions", kMaxFunctions).final();
        if (const Type* type = types_.find(name.text); type != nullptr && type->is(Type::Kind::Struct))
            throw Mistake(name.offset, "'{}' is a type; give the function another name", name.text);
        const auto constants = [&](std::string_view size) { return types_.wholeConstant(size); };
        const Type* result = types_.named(function.resultName, constants);
        for (Variable& parameter : function.parameters)
            parameter.type = notVoid(types_.named(parameter.typeName, constants), parameter);
        const auto isSame = [&](const Function& other) {
            return other.name.text == name.text && std::ranges::equal(other.parameters, function.parameters,
                                                                      {}, &Variable::type, &Variable::type);
        };
        if (std::ranges::any_of(earlier, isSame))
            throw Mistake(name.offset, "the function '{}' is defined twice; delete one", name.text);
        function.result = result;
    }

    void checkBody(Function& function) {
        function_ = &function;
        const std::size_t mistakesBefore = mistakes_.found.size();
        expressions_.unreadChanges.clear();
        scopes_.localCells = 0;
        scopes_.open();
        for (Variable& parameter : function.parameters)
            mistakes_.attempt([&] { scopes_.declare(parameter); });
        for (Statement& statement : function.body.body) checkStatement(statement);
        scopes_.close();
        function.cells = scopes_.localCells;

        const auto handsBack = [&](const Variable& parameter) {
            return parameter.type == types_.neighbor && parameter.passing != Passing::In;
        };
        if (!expressions_.unreadChanges.empty() && mistakes_.found.size() == mistakesBefore &&
            function.result != types_.neighbor && std::ranges::none_of(function.parameters, handsBack))
            throw changeOfNeighbor(*expressions_.unreadChanges.front());
        if (function.result == types_.nothing || alwaysReturns(function.body)) return;
        throw Mistake(function.name.offset, "'{}' can reach its end without a result; end it by returning {}",
                      function.name.text, function.result->described());
    }

    void checkInScope(std::span<Statement> statements) {
        scopes_.open();
        for (Statement& statement : statements) checkStatement(statement);
        scopes_.close();
    }

    void checkStatement(Statement& statement) {
        using Kind = Statement::Kind;
        switch (statement.kind) {
            case Kind::Block:
                return checkInScope(statement.body);
            case Kind::Declare:
                for (Variable& variable : statement.variables) checkVariable(variable);
                return;
            case Kind::Evaluate:
                if (statement.value && checkValue(*statement.value, nullptr, "") &&
                    !hasEffect(*statement.value))
                    mistakes_.note({statement.value->start(),
                                    "this value is thrown away; keep it, as in x = ... or x += ..."});
                return;
            case Kind::If:
                checkValue(statement.value.value(), types_.flag, "the condition");
                for (Statement& branch : statement.body) checkInScope({&branch, 1});
                return;
            case Kind::Loop:
                return checkLoop(statement);
            case Kind::Switch:
                return checkSwitch(statement);
            case Kind::Return:
                return checkReturn(statement);
            case Kind::Break:
            case Kind::Continue:
                if (loops_ + (statement.kind == Kind::Break ? switches_ : 0) == 0)
                    mistakes_.note(
                        {statement.offset, "this belongs in a loop; to leave a function, write return"});
                return;
            default:
                return;
        }
    }

    void checkLoop(Statement& loop) {
        scopes_.open();
        checkStatement(loop.body[0]);
        if (loop.value) checkValue(*loop.value, types_.flag, "the loop's bound");
        checkStatement(loop.body[2]);
        ++loops_;
        checkInScope({&loop.body[1], 1});
        --loops_;
        scopes_.close();
    }

    void checkSelector(Expression& value) {
        if (!checkValue(value, nullptr, "") || (value.type->isWhole() && value.type->size() == 1)) return;
        mistakes_.note({value.start(),
                        "a switch and its cases take an int, and this is {}; write if and else if",
                        value.type->described()});
    }

    void checkSwitch(Statement& choice) {
        checkSelector(choice.value.value());
        bool hasCase = false;
        bool hasDefault = false;
        for (Statement& inner : choice.body) {
            hasCase = hasCase || inner.kind == Statement::Kind::Case || inner.kind == Statement::Kind::Broken;
            if (!hasCase)
                mistakes_.note({choice.body[0].offset, "a switch starts with a case, such as: case 0:"});
            if (inner.kind == Statement::Kind::Case && inner.value) checkSelector(*inner.value);
            if (isDefault(inner) && std::exchange(hasDefault, true))
                mistakes_.note({inner.offset, "this switch has a default already; delete one"});
        }
        ++switches_;
        checkInScope(choice.body);
        --switches_;
    }

    void checkReturn(Statement& exit) {
        const std::string_view name = function_->name.text;
        const Type* result = function_->result;
        if (!exit.value) {
            if (result != types_.nothing)
                mistakes_.note({exit.offset, "'{}' must return {}", name, result->described()});
        } else if (result == types_.nothing) {
            mistakes_.note({exit.value->start(), "'{}' is void, so it returns nothing; write return;", name});
        } else {
            checkValue(*exit.value, result, fmt::format("the result of '{}'", name));
        }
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
    Types& types_;
    Mistakes& mistakes_;
    Scopes scopes_;
    ExpressionChecker expressions_;
    Function* function_ = nullptr;
    int loops_ = 0;
    int switches_ = 0;
    std::vector<Visit> visits_;
};

}  // namespace

void check(Syntax& syntax, Types& types, Mistakes& mistakes, Edition edition) {
    Checker(syntax, types, mistakes, edition).run();
}

}  // namespace murmur::rule
