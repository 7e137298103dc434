#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
#include <mlir/Interfaces/DataLayoutInterfaces.h>
#include <mlir/Interfaces/FunctionInterfaces.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Tools/Plugins/PassPlugin.h>

#include "decide.h"
#include "rewrite.h"

namespace shapeproof::plugin {
namespace {

class FoldPass : public mlir::PassWrapper<FoldPass, mlir::OperationPass<>> {
public:
    MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FoldPass)

    FoldPass() = default;
    /// The pass manager copies the options' values.
    FoldPass(const FoldPass& other) : PassWrapper(other) {}

    llvm::StringRef getArgument() const override { return "shapeproof-fold"; }
    llvm::StringRef getDescription() const override {
        return "Fold the comparisons, minima, maxima and assertions that are proved, and report assertions that can "
               "fail";
    }

    void getDependentDialects(mlir::DialectRegistry& registry) const override {
        registry.insert<mlir::arith::ArithDialect>();
    }

    void runOnOperation() override {
        if (index_bits_ > 64 || max_dim_ < 0 || !(seconds_ >= 0)) {
            mlir::emitError(getOperation()->getLoc(),
                            "shapeproof-fold: index-bitwidth is at most 64, and max-dim and seconds are at least 0");
            return signalPassFailure();
        }
        std::vector<mlir::FunctionOpInterface> functions;
        getOperation()->walk([&](mlir::FunctionOpInterface function) { functions.push_back(function); });
        for (const mlir::FunctionOpInterface function : functions) fold(function);
    }

private:
    void fold(mlir::FunctionOpInterface function) {
        const std::uint64_t index_bits = index_bits_ != 0 ? index_bits_.getValue()
                                                          : mlir::DataLayout::closest(function)
                                                                .getTypeSizeInBits(mlir::IndexType::get(&getContext()))
                                                                .getFixedValue();
        if (function.isExternal()) return;
        Decisions decisions;
        // MLIR is built without exceptions. What was decided before one still holds.
        try {
            if (index_bits < 2 || index_bits > 64) throw std::range_error("an index must have 2 to 64 bits");
            Knowledge knowledge(seconds_ > 0 ? std::optional(seconds_.getValue()) : std::nullopt);
            Values values(function, {static_cast<unsigned>(index_bits), max_dim_}, knowledge);
            decide(function.getFunctionBody(), values, decisions);
        } catch (const std::exception& error) {
            report(function.getLoc(), mlir::DiagnosticSeverity::Warning,
                   std::string("shapeproof-fold stopped early in this function: ") + error.what());
        }
        for (const auto& [op, failure] : decisions.other_assertions)
            report(llvm::cast<mlir::cf::AssertOp>(op), failure);
        rewrite(decisions);
    }

    void report(mlir::cf::AssertOp assertion, const Failure& failure) {
        std::string text;
        llvm::raw_string_ostream stream(text);
        stream << "assertion " << mlir::Attribute(assertion.getMsgAttr());
        const bool has_detail = !failure.detail.empty();
        switch (failure.kind) {
            case Failure::Kind::certain: stream << (has_detail ? " can fail, with " : " always fails"); break;
            case Failure::Kind::possible:
                stream << " is not proved: it fails if it is reached" << (has_detail ? " with " : "");
                break;
            case Failure::Kind::unknown: stream << " is not proved: "; break;
        }
        const bool is_certain = failure.kind == Failure::Kind::certain;
        report(assertion.getLoc(), is_certain ? mlir::DiagnosticSeverity::Warning : mlir::DiagnosticSeverity::Remark,
               text + failure.detail);
    }

    void report(mlir::Location place, mlir::DiagnosticSeverity severity, const std::string& text) {
        if (strict_) signalPassFailure();
        if (strict_ || !quiet_)
            getContext().getDiagEngine().emit(place, strict_ ? mlir::DiagnosticSeverity::Error : severity) << text;
    }

    Option<unsigned> index_bits_{*this, "index-bitwidth", llvm::cl::init(0),
                                 llvm::cl::desc("The width of an index; 0 takes it from the data layout")};
    Option<std::int64_t> max_dim_{*this, "max-dim", llvm::cl::init(INT64_MAX),
                                  llvm::cl::desc("Assume that no dim of an incoming tensor or memref is greater")};
    Option<double> seconds_{*this, "seconds", llvm::cl::init(0),
                            llvm::cl::desc("The time for each question; 0 leaves only the solver's own limits")};
    Option<bool> quiet_{*this, "quiet", llvm::cl::init(false), llvm::cl::desc("Don't report assertions")};
    Option<bool> strict_{*this, "strict", llvm::cl::init(false),
                         llvm::cl::desc("Fail unless every assertion is proved")};
};

}  // namespace
}  // namespace shapeproof::plugin

extern "C" [[gnu::visibility("default")]] mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
    return {MLIR_PLUGIN_API_VERSION, "shapeproof", SHAPEPROOF_VERSION,
            [] { mlir::PassRegistration<shapeproof::plugin::FoldPass>(); }};
}
