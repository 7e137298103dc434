# Sourced by .ci/run: runs its steps side by side, one a core, and prints the output of each in one piece.

logs=$(mktemp -d)
step_count=0
trap 'wait; rm -rf "$logs"' EXIT

# Takes a command, and starts it once a core is free. A failure doesn't stop the other steps.
step() {
    while (($(jobs -rp | wc -l) >= $(nproc))); do wait -n || true; done
    echo "== started: $*"
    step_count=$((step_count + 1))
    run_step "$logs/$step_count" "$@" &
}

run_step() {
    local log=$1 start=$SECONDS outcome=passed
    shift
    # In the background, since `||` would switch off `set -e` within a function.
    "$@" &>"$log" &
    wait $! || outcome=FAILED
    echo "== $outcome in $((SECONDS - start)) s: $*" | tee -a "$log" >>"$logs/summary"
    flock "$logs" cat "$log"
}

# Waits for the steps, and fails unless all of them passed.
finish() {
    wait
    echo "== all steps, after $SECONDS s"
    cat "$logs/summary"
    (($(grep -c '^== passed' "$logs/summary") == step_count))
}

# Takes a folder of ../shared, the least percentages of exact dims and of decided runs, and any flags for the scorer.
# It fails on a wrong answer, and on too few answers.
score() {
    "$python" ../shared/score.py "$build/shapeproof" "../shared/$1" -v "${@:4}" | awk -v dims="$2" -v runs="$3" '
        function reaches(fraction, percent, parts) {
            split(fraction, parts, "[/,]")
            return 100 * parts[1] >= percent * parts[2]
        }
        /^    / || /^exact dims/ || $6 + $7 + $8 + $9 + $10 > 0
        /^exact dims/ { is_enough = reaches($3, dims) && reaches($6, runs) }
        END {
            if (!is_enough) print "at least " dims "% of the dims must be exact, and " runs "% of the runs decided"
            exit !is_enough
        }'
}

# Takes the least percentages of the claims in ../shared that are decided, and of the dims that are simplified as far
# as their own compiler gets. It fails on a wrong answer, and on too few answers.
score_claims() {
    source scripts/setup_torch.sh
    need_python_package
    "$python" ../shared/score_claims.py ../shared/claims/claims.jsonl.gz -v | awk -v decided="$1" -v small="$2" '
        function reaches(fraction, percent, parts) {
            split(fraction, parts, "[/,]")
            return 100 * parts[1] >= percent * parts[2]
        }
        { print }
        /^all: / { is_enough = reaches($3, decided) && reaches($15, small) }
        END {
            if (!is_enough) print "at least " decided "% must be decided, and " small "% as small"
            exit !is_enough
        }'
}

# Takes the least number of the models in ../shared/repair that must be repaired. It also fails on a wrong repair.
score_repairs() {
    "$python" ../shared/score_fix.py "$build/shapeproof" ../shared/repair |
        awk -F '[ /]' -v least="$1" '{ print } /^repaired / { is_enough = $2 >= least } END { exit !is_enough }'
}
