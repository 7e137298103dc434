/// The C API, in the shared library `shapeproof_c`. docs/c-api.md is its manual.
///
/// - A function that can fail returns a status, and no exception leaves it. On failure, `*out` is NULL or 0.
/// - What comes back through `out` is yours, to pass to the `_free` function of its type, which accepts NULL. No
///   function takes over an argument or needs it afterwards.
/// - Strings are UTF-8, and end with a 0 byte. Those inside an object live as long as it does.
/// - Only the library makes the result structs. Later releases may add members and enumerators at the end.
/// - Threads may share any object that they only pass as `const`.
#ifndef SHAPEPROOF_C_API_H
#define SHAPEPROOF_C_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef enum shapeproof_status {
    SHAPEPROOF_OK,
    SHAPEPROOF_BAD_INPUT,  // an unreadable file, a syntax error, an unknown name, facts that contradict each other
    SHAPEPROOF_BAD_CALL,   // a NULL argument, an index out of range, an expression of the wrong type
    SHAPEPROOF_OUT_OF_MEMORY,
    SHAPEPROOF_INTERNAL_ERROR,
} shapeproof_status;

/// The cause of this thread's latest failure, in one line. It is valid until the next one.
const char* shapeproof_last_error(void);
/// Such as `0.1.0`.
const char* shapeproof_version(void);
void shapeproof_string_free(char* text);

// Expressions

/// A dim, a condition or a shape. It never changes, and is tied to no analysis.
typedef struct shapeproof_expr shapeproof_expr;

/// shapeproof/expression.h describes each kind and its operands.
typedef enum shapeproof_kind {
    SHAPEPROOF_INTEGER,
    SHAPEPROOF_BOOLEAN,
    SHAPEPROOF_SYMBOL,
    SHAPEPROOF_SHAPE,
    SHAPEPROOF_TUPLE,
    SHAPEPROOF_AXIS,
    SHAPEPROOF_RANK,
    SHAPEPROOF_NUMEL,
    SHAPEPROOF_NEGATE,
    SHAPEPROOF_ADD,
    SHAPEPROOF_SUBTRACT,
    SHAPEPROOF_MULTIPLY,
    SHAPEPROOF_FLOOR_DIV,
    SHAPEPROOF_FLOOR_MOD,
    SHAPEPROOF_TRUNC_DIV,
    SHAPEPROOF_TRUNC_MOD,
    SHAPEPROOF_POWER,
    SHAPEPROOF_SHIFT_LEFT,
    SHAPEPROOF_SHIFT_RIGHT,
    SHAPEPROOF_MIN,
    SHAPEPROOF_MAX,
    SHAPEPROOF_SELECT,
    SHAPEPROOF_EQUAL,
    SHAPEPROOF_NOT_EQUAL,
    SHAPEPROOF_LESS,
    SHAPEPROOF_LESS_EQUAL,
    SHAPEPROOF_GREATER,
    SHAPEPROOF_GREATER_EQUAL,
    SHAPEPROOF_AND,
    SHAPEPROOF_OR,
    SHAPEPROOF_NOT,
} shapeproof_kind;

typedef struct shapeproof_size {
    const char* name;
    int64_t value;
} shapeproof_size;

typedef struct shapeproof_sizes {
    const shapeproof_size* items;
    size_t count;
} shapeproof_sizes;

shapeproof_status shapeproof_expr_parse(const char* text, shapeproof_expr** out);
/// An expression without operands. `name` and `number` are ignored where the kind has none.
shapeproof_status shapeproof_expr_leaf(shapeproof_kind kind, const char* name, int64_t number, shapeproof_expr** out);
shapeproof_status shapeproof_expr_apply(shapeproof_kind kind, shapeproof_expr* const* operands, size_t count,
                                        shapeproof_expr** out);
void shapeproof_expr_free(shapeproof_expr* expr);

/// These four take NULL for the integer 0.
shapeproof_kind shapeproof_expr_kind(const shapeproof_expr* expr);
int64_t shapeproof_expr_number(const shapeproof_expr* expr);
const char* shapeproof_expr_name(const shapeproof_expr* expr);
size_t shapeproof_expr_operand_count(const shapeproof_expr* expr);
shapeproof_status shapeproof_expr_operand(const shapeproof_expr* expr, size_t index, shapeproof_expr** out);
shapeproof_status shapeproof_expr_text(const shapeproof_expr* expr, char** out);
/// A condition gives 0 or 1.
shapeproof_status shapeproof_expr_evaluate(const shapeproof_expr* expr, shapeproof_sizes sizes, int64_t* out);

// Models

typedef struct shapeproof_model shapeproof_model;

shapeproof_status shapeproof_model_load(const char* path, shapeproof_model** out);
shapeproof_status shapeproof_model_from_bytes(const void* bytes, size_t size, shapeproof_model** out);
void shapeproof_model_free(shapeproof_model* model);
/// The name of an input or an output, or NULL past the last one.
const char* shapeproof_model_input(const shapeproof_model* model, size_t index);
const char* shapeproof_model_output(const shapeproof_model* model, size_t index);

/// For the analysis of a model. Each setter does what the command's option of that name does.
typedef struct shapeproof_options shapeproof_options;

shapeproof_status shapeproof_options_new(shapeproof_options** out);
void shapeproof_options_free(shapeproof_options* options);
shapeproof_status shapeproof_options_dim(shapeproof_options* options, const char* symbol, int64_t least,
                                         int64_t greatest);
/// `dims` is a tuple.
shapeproof_status shapeproof_options_shape(shapeproof_options* options, const char* input, const shapeproof_expr* dims);
shapeproof_status shapeproof_options_value(shapeproof_options* options, const char* input, const char* contents);
shapeproof_status shapeproof_options_rules(shapeproof_options* options, const char* path);
shapeproof_status shapeproof_options_timeout(shapeproof_options* options, double seconds);
shapeproof_status shapeproof_options_portable(shapeproof_options* options, bool is_on);
shapeproof_status shapeproof_options_shapes_only(shapeproof_options* options, bool is_on);

// Symbols and facts

/// One thread at a time may use it, but for `shapeproof_set_cancelled`.
typedef struct shapeproof_analysis shapeproof_analysis;

/// `model` and `options` may be NULL.
shapeproof_status shapeproof_analysis_new(const shapeproof_model* model, const shapeproof_options* options,
                                          shapeproof_analysis** out);
void shapeproof_analysis_free(shapeproof_analysis* analysis);

/// The name may be any string. `out` may be NULL.
shapeproof_status shapeproof_add_symbol(shapeproof_analysis* analysis, const char* name, int64_t least,
                                        int64_t greatest, shapeproof_expr** out);
/// For good, even within a scope.
shapeproof_status shapeproof_assume(shapeproof_analysis* analysis, const shapeproof_expr* fact);
/// Assumes the fact until the matching pop. If it contradicts the others, every claim is vacuous in a scope that
/// `may_be_dead`, and questions fail in any other.
shapeproof_status shapeproof_push_scope(shapeproof_analysis* analysis, const shapeproof_expr* fact, bool may_be_dead);
shapeproof_status shapeproof_pop_scope(shapeproof_analysis* analysis);

/// Bounds each later question on its own. A negative time lifts the limit.
shapeproof_status shapeproof_limit_queries(shapeproof_analysis* analysis, double seconds);
/// Any thread may call this. Questions are cut short for as long as it is set.
shapeproof_status shapeproof_set_cancelled(shapeproof_analysis* analysis, bool is_cancelled);

// Questions

typedef enum shapeproof_outcome {
    SHAPEPROOF_UNKNOWN,
    SHAPEPROOF_PROVED,
    SHAPEPROOF_REFUTED,
    SHAPEPROOF_VACUOUS,
} shapeproof_outcome;

typedef enum shapeproof_limit {
    SHAPEPROOF_LIMIT_NONE,
    SHAPEPROOF_LIMIT_SOLVER_RESOURCES,
    SHAPEPROOF_LIMIT_SOLVER_ERROR,
    SHAPEPROOF_LIMIT_TIME,
    SHAPEPROOF_LIMIT_CANCELLED,
} shapeproof_limit;

typedef enum shapeproof_note_kind {
    SHAPEPROOF_NOTE_ASSUMPTION,      // what the result takes for granted
    SHAPEPROOF_NOTE_REQUIREMENT,     // a node's check that a proof relies on
    SHAPEPROOF_NOTE_DEFINITION,      // `text` is the expression that the name `subject` stands for
    SHAPEPROOF_NOTE_FAILURE,         // what fails at the counterexample
    SHAPEPROOF_NOTE_CONFLICT,        // one of the requirements that no size meets together
    SHAPEPROOF_NOTE_REFUSAL,         // why the runtime doesn't load the model
    SHAPEPROOF_NOTE_DATA_CONDITION,  // what tensor contents must meet
    SHAPEPROOF_NOTE_BRANCH_LIMIT,    // `text` is what the sizes must meet where the contents make `subject` true
    SHAPEPROOF_NOTE_UNKNOWN,         // why something is not known
} shapeproof_note_kind;

typedef struct shapeproof_note {
    shapeproof_note_kind kind;
    /// The node's name unless the kind says otherwise. It is empty where there is none.
    const char* subject;
    const char* text;
} shapeproof_note;

typedef struct shapeproof_notes {
    const shapeproof_note* items;
    size_t count;
} shapeproof_notes;

typedef struct shapeproof_answer {
    shapeproof_outcome outcome;
    /// For an unknown or vacuous claim.
    const char* reason;
    shapeproof_limit limit;
    /// For a refuted claim.
    shapeproof_sizes counterexample;
    /// From `shapeproof_grounds`: the assumptions and requirements that the proof uses.
    shapeproof_notes notes;
} shapeproof_answer;

shapeproof_status shapeproof_prove(shapeproof_analysis* analysis, const shapeproof_expr* claim,
                                   shapeproof_answer** out);
shapeproof_status shapeproof_grounds(shapeproof_analysis* analysis, const shapeproof_expr* claim,
                                     shapeproof_answer** out);
void shapeproof_answer_free(shapeproof_answer* answer);

shapeproof_status shapeproof_simplify(shapeproof_analysis* analysis, const shapeproof_expr* dim, shapeproof_expr** out);

/// Yours to allocate. An end is absent where none within int64 is proved.
typedef struct shapeproof_range {
    bool has_least, has_greatest;
    /// Both ends are reached.
    bool is_tight;
    int64_t least, greatest;
} shapeproof_range;

shapeproof_status shapeproof_bounds(shapeproof_analysis* analysis, const shapeproof_expr* dim, shapeproof_range* out);

// Questions about a model

/// The value's dims as a tuple, or NULL if its rank is unknown.
shapeproof_status shapeproof_shape(shapeproof_analysis* analysis, const char* value, shapeproof_expr** out);
/// The contents of a small integer or boolean tensor as a tuple, or NULL if they are not tracked.
shapeproof_status shapeproof_elements(shapeproof_analysis* analysis, const char* value, shapeproof_expr** out);

typedef struct shapeproof_symbol {
    const char* name;
    int64_t least, greatest;
} shapeproof_symbol;

typedef struct shapeproof_symbols {
    const shapeproof_symbol* items;
    size_t count;
} shapeproof_symbols;

typedef enum shapeproof_verdict {
    SHAPEPROOF_VERDICT_UNKNOWN,
    SHAPEPROOF_VERDICT_ALWAYS,
    SHAPEPROOF_VERDICT_CONDITIONAL,
    SHAPEPROOF_VERDICT_NEVER,
} shapeproof_verdict;

typedef struct shapeproof_check_result {
    shapeproof_verdict verdict;
    /// Exactly the sizes in range that run. For an unknown verdict, it is what is known to be necessary.
    const char* valid_when;
    shapeproof_limit limit;
    /// Sizes that run, and sizes that fail. Each is NULL where there are none.
    const shapeproof_sizes* witness;
    const shapeproof_sizes* counterexample;
    shapeproof_symbols symbols;
    shapeproof_notes notes;
} shapeproof_check_result;

shapeproof_status shapeproof_check(shapeproof_analysis* analysis, shapeproof_check_result** out);
void shapeproof_check_result_free(shapeproof_check_result* result);

typedef struct shapeproof_value {
    const char* name;
    /// Such as `float32`.
    const char* element_type;
    /// -1 if it is unknown.
    int64_t rank;
    const char* const* dims;
} shapeproof_value;

typedef struct shapeproof_inference {
    /// Every top-level tensor.
    const shapeproof_value* values;
    size_t value_count;
    shapeproof_symbols symbols;
    shapeproof_notes notes;
} shapeproof_inference;

shapeproof_status shapeproof_infer(shapeproof_analysis* analysis, shapeproof_inference** out);
void shapeproof_inference_free(shapeproof_inference* inference);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
#endif
