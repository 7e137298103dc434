// Uses the C API: proves facts about a tiled loop, and then checks the model that the argument names, if there is one.
#include <inttypes.h>
#include <shapeproof/c_api.h>
#include <stdio.h>
#include <stdlib.h>

static void must(shapeproof_status status) {
    if (status == SHAPEPROOF_OK) return;
    fprintf(stderr, "embed: %s\n", shapeproof_last_error());
    exit(2);
}

static shapeproof_expr* parsed(const char* text) {
    shapeproof_expr* expr;
    must(shapeproof_expr_parse(text, &expr));
    return expr;
}

static void print_expr(const char* before, const shapeproof_expr* expr, const char* after) {
    char* text;
    must(shapeproof_expr_text(expr, &text));
    printf("%s%s%s", before, text, after);
    shapeproof_string_free(text);
}

static void print_sizes(shapeproof_sizes sizes) {
    for (size_t i = 0; i < sizes.count; ++i) printf(" %s=%" PRId64, sizes.items[i].name, sizes.items[i].value);
    printf("\n");
}

static void ask(shapeproof_analysis* analysis, const char* text) {
    static const char* const outcomes[] = {"unknown", "proved", "refuted at", "vacuous"};
    shapeproof_expr* claim = parsed(text);
    shapeproof_answer* answer;
    must(shapeproof_prove(analysis, claim, &answer));
    printf("%s: %s", text, outcomes[answer->outcome]);
    print_sizes(answer->counterexample);
    shapeproof_answer_free(answer);
    shapeproof_expr_free(claim);
}

// for (i = 0; i < n; i += 8)
static void prove_about_a_loop(void) {
    shapeproof_analysis* analysis;
    must(shapeproof_analysis_new(NULL, NULL, &analysis));
    must(shapeproof_add_symbol(analysis, "n", 0, INT64_MAX, NULL));
    must(shapeproof_add_symbol(analysis, "i", INT64_MIN, INT64_MAX, NULL));

    shapeproof_expr *in_loop = parsed("0 <= i < n and i % 8 == 0"), *is_padded = parsed("n % 8 == 0");
    must(shapeproof_push_scope(analysis, in_loop, true));
    ask(analysis, "i + 8 <= n");
    must(shapeproof_assume(analysis, is_padded));
    ask(analysis, "i + 8 <= n");

    shapeproof_expr *tile = parsed("min(8, n - i)"), *simple;
    must(shapeproof_simplify(analysis, tile, &simple));
    print_expr("the tile's size is ", simple, "\n");
    must(shapeproof_pop_scope(analysis));

    shapeproof_expr_free(simple);
    shapeproof_expr_free(tile);
    shapeproof_expr_free(is_padded);
    shapeproof_expr_free(in_loop);
    shapeproof_analysis_free(analysis);
}

static void check_model(const char* path) {
    shapeproof_model* model;
    shapeproof_analysis* analysis;
    shapeproof_check_result* result;
    must(shapeproof_model_load(path, &model));
    must(shapeproof_analysis_new(model, NULL, &analysis));
    must(shapeproof_check(analysis, &result));

    printf("%s %s\n", result->verdict == SHAPEPROOF_VERDICT_UNKNOWN ? "needs at least" : "runs when",
           result->valid_when);
    if (result->counterexample) {
        printf("fails at");
        print_sizes(*result->counterexample);
    }
    for (size_t i = 0; i < result->notes.count; ++i) {
        const shapeproof_note note = result->notes.items[i];
        printf("  %s%s%s\n", note.subject, *note.subject ? ": " : "", note.text);
    }

    const char* output;
    for (size_t i = 0; (output = shapeproof_model_output(model, i)); ++i) {
        shapeproof_expr* dims;
        must(shapeproof_shape(analysis, output, &dims));
        if (dims) print_expr(output, dims, "\n");
        shapeproof_expr_free(dims);
    }

    shapeproof_check_result_free(result);
    shapeproof_analysis_free(analysis);
    shapeproof_model_free(model);
}

int main(int argc, char** argv) {
    prove_about_a_loop();
    if (argc > 1) check_model(argv[1]);
    return 0;
}
