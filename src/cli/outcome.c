#include "cli/outcome.h"

#include <inttypes.h>
#include <math.h>

#include "cli/console.h"
#include "cli/solving.h"
#include "io/write/number.h"

void cli_outcome_add(cli_outcome *outcome, const perron_report *report,
                     const perron_ranking *ranking) {
    perron_report *total = &outcome->report;
    if (outcome->runs++ == 0) {
        *total = (perron_report){.method = report->method, .tolerance = report->tolerance};
        outcome->listed = outcome->proven = ranking->count;
    }
    if (report->outcome != PERRON_CONVERGED && outcome->unconverged++ == 0) {
        total->outcome = report->outcome;
        total->reason = report->reason;
    }
    total->error_bound = fmax(total->error_bound, report->error_bound);
    total->residual = fmax(total->residual, report->residual);
    total->iterations += report->iterations;
    total->passes += report->passes;
    outcome->proven = ranking->proven < outcome->proven ? ranking->proven : outcome->proven;
}

typedef struct note {
    char text[256];
} note;

#define NOTE(line, ...) ((void)snprintf((line).text, sizeof(line).text, __VA_ARGS__))

static const char *plural(double count, const char *suffix) {
    return count == 1 ? "" : suffix;
}

static note duration(double seconds) {
    note line;
    if (seconds < 0.9995) {
        NOTE(line, "%.3g ms", seconds * 1e3);
    } else {
        NOTE(line, "%.2f s", seconds);
    }
    return line;
}

/* A run that took the steps it was asked for has met no limit, in a reader's eyes. */
static const char *ending(const cli_outcome *outcome) {
    perron_outcome how = outcome->report.outcome;
    if (how == PERRON_LIMIT) {
        return outcome->control->fixed_steps ? "stopped" : "reached its limit";
    }
    return perron_outcome_name(how);
}

static note work_note(const cli_outcome *outcome) {
    const perron_report *report = &outcome->report;
    note vectors = {""};
    if (outcome->runs > 1) {
        NOTE(vectors, " for %zu vectors", outcome->runs);
    }
    double passes = round(report->passes * 10) / 10;
    note line;
    NOTE(line,
         "%.40s: %s after %" PRIu64 " iteration%s, %.15g pass%s%.40s; read %.16s, solve %.16s",
         report->method, ending(outcome), report->iterations,
         plural((double)report->iterations, "s"), passes, plural(passes, "es"), vectors.text,
         duration(outcome->read_seconds).text, duration(outcome->solve_seconds).text);
    return line;
}

static note accuracy_note(const cli_outcome *outcome) {
    const perron_report *report = &outcome->report;
    const perron_control *control = outcome->control;
    note rule = {""};
    if (control->rule != PERRON_STOP_ON_BOUND) {
        NOTE(rule, " on the %s in the %s-norm", cli_rule_name(control->rule),
             cli_norm_name(control->norm));
    }
    bool bounded = outcome->alpha < 1;
    perron_number_buffer size;
    perron_number_buffer alpha;
    note line;
    NOTE(line, "alpha %s: %s %s in the 1-norm%s (tolerance %.6g%.60s)",
         perron_format_exact(outcome->alpha, &alpha), bounded ? "error <=" : "residual",
         perron_format_bound(bounded ? report->error_bound : report->residual, &size),
         outcome->scale == PERRON_SCALE_ONE ? "" : ", at sum 1", report->tolerance, rule.text);
    return line;
}

static note proof_note(const cli_outcome *outcome) {
    note proof = {"no error bound exists at alpha 1"};
    if (outcome->alpha < 1) {
        NOTE(proof, "the bound proves the first %u of %u position%s", outcome->proven,
             outcome->listed, plural(outcome->listed, "s"));
    }
    note line;
    NOTE(line, "%.100s; scores within a relative %g tie", proof.text, PERRON_TIE_DISTANCE);
    return line;
}

static note (*const notes[])(const cli_outcome *) = {work_note, accuracy_note, proof_note, NULL};

void cli_outcome_say(const cli_outcome *outcome) {
    for (size_t k = 0; notes[k]; k++) {
        cli_say("%s", notes[k](outcome).text);
    }
}

void cli_outcome_write(const cli_outcome *outcome, perron_writer *writer) {
    perron_write_gap(writer);
    for (size_t k = 0; notes[k]; k++) {
        perron_write_note(writer, "%s", notes[k](outcome).text);
    }
    const perron_report *report = &outcome->report;
    const char *scale = (const char *[]){"1", "n", "raw"}[outcome->scale];
    perron_write_field(writer, "solver", perron_text(report->method));
    perron_write_field(writer, "alpha", perron_real(outcome->alpha));
    perron_write_field(writer, "scale", perron_text(scale));
    perron_write_field(writer, "status", perron_text(perron_outcome_name(report->outcome)));
    perron_write_field(writer, "reason", perron_text(report->reason));
    perron_write_field(writer, "tolerance", perron_real(report->tolerance));
    perron_write_field(writer, "stop", perron_text(cli_rule_name(outcome->control->rule)));
    perron_write_field(writer, "norm", perron_text(cli_norm_name(outcome->control->norm)));
    perron_write_field(writer, "error_bound", perron_real(report->error_bound));
    perron_write_field(writer, "residual", perron_real(report->residual));
    perron_write_field(writer, "proven_positions", perron_count(outcome->proven));
    perron_write_field(writer, "tie_distance", perron_real(PERRON_TIE_DISTANCE));
    perron_write_field(writer, "iterations", perron_count(report->iterations));
    perron_write_field(writer, "passes", perron_real(report->passes));
    perron_write_object(writer, "seconds");
    perron_write_field(writer, "read", perron_real(outcome->read_seconds));
    perron_write_field(writer, "solve", perron_real(outcome->solve_seconds));
    perron_write_end(writer);
}

perron_status cli_outcome_status(const cli_outcome *outcome, perron_error *error) {
    if (outcome->unconverged == 0 || outcome->control->fixed_steps) {
        return PERRON_OK;
    }
    const perron_report *report = &outcome->report;
    if (outcome->runs > 1) {
        return PERRON_FAIL(error, PERRON_NOT_CONVERGED, "%zu of %zu vectors did not converge: %s",
                           outcome->unconverged, outcome->runs, report->reason);
    }
    return PERRON_FAIL(error, PERRON_NOT_CONVERGED, "%s did not converge: %s", report->method,
                       report->reason);
}
