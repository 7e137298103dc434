#include <cctype>
#include <map>
#include <set>

#include "report/html/parts.h"

namespace shapeproof::report::html {
namespace {

using NewNames = std::map<std::string, std::string, std::less<>>;

void rename_in(std::string& expression, const NewNames& names) {
    if (names.empty()) return;
    const auto in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    std::string result;
    for (auto start = expression.begin(); start != expression.end();) {
        const auto end = in_name(*start) ? std::find_if_not(start, expression.end(), in_name) : start + 1;
        const std::string_view word(start, end);
        const auto entry = names.find(word);
        result += entry != names.end() ? std::string_view(entry->second) : word;
        start = end;
    }
    expression = std::move(result);
}

void rename_in(std::vector<std::string>& expressions, const NewNames& names) {
    for (std::string& expression : expressions) rename_in(expression, names);
}

void rename_in(std::vector<ForwardPass::Step>& steps, const NewNames& names) {
    for (ForwardPass::Step& step : steps) {
        rename_in(step.condition, names);
        rename_in(step.shown, names);
    }
}

class DefinitionTable {
public:
    explicit DefinitionTable(const CheckResult& result) : all_(result.definitions) {
        for (const Symbol& symbol : result.symbols) taken_.insert(symbol.name);
        for (const auto& [name, expression] : all_) {
            taken_.insert(name);
            name_of_.emplace(expression, name);
        }
    }

    NewNames add(Definitions definitions) {
        NewNames names;
        for (auto& [name, expression] : definitions) {
            rename_in(expression, names);
            std::string& shared = name_of_[expression];
            if (shared.empty()) {
                shared = '_' + std::to_string(all_.size() + 1);
                while (!taken_.insert(shared).second) shared += '_';
                all_.emplace_back(shared, expression);
            }
            names[name] = shared;
        }
        return names;
    }

    Definitions take() { return std::move(all_); }

private:
    Definitions all_;
    std::set<std::string> taken_;
    std::map<std::string, std::string> name_of_;
};

}  // namespace

Definitions unify_definitions(Facts& facts) {
    DefinitionTable table(facts.on_sizes());
    NewNames names = table.add(std::move(facts.inference.definitions));
    for (Inference::Type& type : facts.inference.types) {
        if (type.shape) rename_in(*type.shape, names);
    }
    ForwardPass& pass = facts.pass;
    names = table.add(std::move(pass.definitions));
    for (ForwardPass::Type& type : pass.types) {
        if (type.shape) rename_in(*type.shape, names);
        rename_in(type.elements, names);
        for (ForwardPass::Case& option : type.cases) rename_in(option.when, names);
    }
    rename_in(pass.requirements, names);
    for (std::vector<ForwardPass::Step>& conflict : pass.conflicts) rename_in(conflict, names);
    rename_in(pass.assumptions, names);
    return table.take();
}

}  // namespace shapeproof::report::html
