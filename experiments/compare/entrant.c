#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/team.h"
#include "perron/compare.h"
#include "perron/method.h"
#include "perron/solvers.h"

static bool whole(double value, double least, double most) {
    return value >= least && value <= most && value == floor(value);
}

/* Returns whether `key` names a setting that can have this value. */
static bool set(perron_settings *settings, const char *key, double value) {
    if (strcmp(key, "subspace") == 0 && whole(value, 2, 1e6)) {
        settings->subspace = (int)value;
    } else if (strcmp(key, "relaxation") == 0 && value > 0 && value < 2) {
        settings->relaxation = value;
    } else if (strcmp(key, "precondition") == 0 && whole(value, 0, 1)) {
        settings->precondition = value == 1;
    } else if (strcmp(key, "threads") == 0 && whole(value, 1, PERRON_MAX_THREADS)) {
        settings->threads = (int)value;
    } else if (strcmp(key, "seed") == 0 && whole(value, 0, 0x1p53 - 1)) {
        settings->seed = (uint64_t)value;
    } else {
        return false;
    }
    return true;
}

static double number_or_nan(const char *text) {
    char *end = NULL;
    double value = strtod(text, &end);
    return end > text && !*end ? value : NAN;
}

/* Takes KEY=VALUE, a number or a switch, and may overwrite it. */
static bool apply(perron_settings *settings, char *setting) {
    char *value = setting;
    const char *key = strsep(&value, "=");
    if (value) {
        return set(settings, key, number_or_nan(value));
    }
    if (strcmp(key, "precondition") == 0) {
        return set(settings, key, 1);
    }
    double number = number_or_nan(key);
    return set(settings, number < 2 ? "relaxation" : "subspace", number);
}

/* Applies the settings that follow the method's name. */
static bool apply_all(perron_settings *settings, const perron_entrant *entrant) {
    char copy[sizeof entrant->name];
    char *rest = strchr(memcpy(copy, entrant->name, sizeof copy), ':');
    bool understood = true;
    for (rest = rest ? rest + 1 : NULL; understood && rest;) {
        understood = apply(settings, strsep(&rest, ":"));
    }
    return understood;
}

/* The defaults are for whichever methods can use them, but an entrant's own settings must count. */
static perron_status check_own_settings(const perron_entrant *entrant, perron_error *error) {
    bool can_precondition = entrant->method->traits & PERRON_USES_PRECONDITION;
    perron_settings own = {.precondition = can_precondition && entrant->settings.precondition};
    (void)apply_all(&own, entrant);
    const char *unused = perron_unused_setting(entrant->method, &own);
    return unused ? PERRON_FAIL(error, PERRON_BAD_INPUT, "'%s' sets %s, which %s has no use for",
                                entrant->name, unused, entrant->method->name)
                  : PERRON_OK;
}

perron_status perron_entrant_parse(const char *text, const perron_settings *defaults,
                                   perron_entrant *entrant, perron_error *error) {
    *entrant = (perron_entrant){.settings = defaults ? *defaults : (perron_settings){0}};
    char method[sizeof entrant->name];
    if (strlen(text) >= sizeof method) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "a solver and its settings may take %zu bytes",
                           sizeof method - 1);
    }
    snprintf(entrant->name, sizeof entrant->name, "%s", text);
    snprintf(method, sizeof method, "%.*s", (int)strcspn(text, ":"), text);
    perron_status status = perron_method_find(method, &entrant->method, error);
    if (!status && !apply_all(&entrant->settings, entrant)) {
        status = PERRON_FAIL(error, PERRON_BAD_INPUT,
                             "'%s' has a setting that is not subspace=K (2 or more), "
                             "relaxation=W (between 0 and 2), precondition, threads=N or seed=S",
                             text);
    }
    return status ? status : check_own_settings(entrant, error);
}
