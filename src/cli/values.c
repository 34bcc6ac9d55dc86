/* The parsers of options' values. */
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/parse.h"

perron_status cli_flag(const cli_option *option, const char *text, void *field,
                       perron_error *error) {
    (void)option, (void)text, (void)error;
    *(bool *)field = true;
    return PERRON_OK;
}

perron_status cli_text(const cli_option *option, const char *text, void *field,
                       perron_error *error) {
    (void)option, (void)error;
    *(const char **)field = text;
    return PERRON_OK;
}

perron_status cli_input_file(const cli_option *option, const char *text, void *field,
                             perron_error *error) {
    return *text ? cli_text(option, text, field, error)
                 : PERRON_FAIL(error, PERRON_BAD_INPUT, "needs a file to read");
}

perron_status cli_output_file(const cli_option *option, const char *text, void *field,
                              perron_error *error) {
    return *text ? cli_text(option, text, field, error)
                 : PERRON_FAIL(error, PERRON_BAD_INPUT, "needs a name to write to");
}

perron_status cli_list_add(cli_list *list, const char *text, size_t length, perron_error *error) {
    const char **items = reallocarray(list->items, list->count + 1, sizeof *items);
    if (!items) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    list->items = items;
    items[list->count] = strndup(text, length);
    return items[list->count++] ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}

void cli_list_clear(cli_list *list) {
    for (size_t k = 0; k < list->count; k++) {
        free((void *)list->items[k]);
    }
    free(list->items);
    *list = (cli_list){0};
}

perron_status cli_texts(const cli_option *option, const char *text, void *field,
                        perron_error *error) {
    (void)option;
    return cli_list_add(field, text, strlen(text), error);
}

perron_status cli_comma_list(const cli_option *option, const char *text, void *field,
                             perron_error *error) {
    (void)option;
    perron_status status = PERRON_OK;
    do {
        text += strspn(text, " ");
        size_t length = strcspn(text, ",");
        status = length ? cli_list_add(field, text, length, error)
                        : PERRON_FAIL(error, PERRON_BAD_INPUT, "has an empty item");
        text += length;
    } while (!status && *text++);
    return status;
}

static perron_status refuse_number(const cli_option *option, const char *kind, const char *text,
                                   perron_error *error) {
    if (option->most == 0) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "must be %s %s %.15g, not '%.100s'", kind,
                           option->exclusive ? "above" : "of at least", option->least, text);
    }
    return PERRON_FAIL(error, PERRON_BAD_INPUT, "must be %s %s %.15g %s %.15g, not '%.100s'", kind,
                       option->exclusive ? "strictly between" : "from", option->least,
                       option->exclusive ? "and" : "to", option->most, text);
}

static bool read_number(const cli_option *option, const char *text, double *number) {
    char *end = NULL;
    *number = strtod(text, &end) + 0.0; /* -0 is 0 */
    double most = option->most == 0 ? INFINITY : option->most;
    return end > text && !*end && isfinite(*number) &&
           (option->exclusive ? *number > option->least && *number < most
                              : *number >= option->least && *number <= most);
}

perron_status cli_number(const cli_option *option, const char *text, void *field,
                         perron_error *error) {
    return read_number(option, text, field) ? PERRON_OK
                                            : refuse_number(option, "a number", text, error);
}

/* Digits are read exactly, since a seed may need all 64 bits; 1e6 is accepted too. */
perron_status cli_count(const cli_option *option, const char *text, void *field,
                        perron_error *error) {
    double number = 0;
    if (read_number(option, text, &number) && number == floor(number)) {
        char *end = NULL;
        errno = 0;
        uint64_t exact = strtoull(text, &end, 10);
        if (*end ? number < 0x1p64 : errno == 0) {
            *(uint64_t *)field = *end ? (uint64_t)number : exact;
            return PERRON_OK;
        }
    }
    return number >= 0x1p64 && option->most == 0
               ? PERRON_FAIL(error, PERRON_BAD_INPUT, "must be below 2^64, not '%.100s'", text)
               : refuse_number(option, "a whole number", text, error);
}

perron_status cli_int(const cli_option *option, const char *text, void *field,
                      perron_error *error) {
    cli_option limited = *option;
    limited.most = option->most == 0 ? INT_MAX : option->most;
    uint64_t count = 0;
    perron_status status = cli_count(&limited, text, &count, error);
    *(int *)field = (int)count;
    return status;
}

int cli_position(const char *choices, const char *word) {
    for (int position = 0; choices; position++) {
        size_t length = strcspn(choices, "|");
        if (strlen(word) == length && strncasecmp(choices, word, length) == 0) {
            return position;
        }
        choices = choices[length] ? choices + length + 1 : NULL;
    }
    return -1;
}

perron_status cli_choice(const cli_option *option, const char *text, void *field,
                         perron_error *error) {
    int position = cli_position(option->value, text);
    if (position < 0) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "must be one of %s, not '%.100s'",
                           option->value, text);
    }
    *(int *)field = (int)option->least + position;
    return PERRON_OK;
}

perron_status cli_either(const cli_option *option, const char *text, void *field,
                         perron_error *error) {
    int position = 0;
    perron_status status = cli_choice(option, text, &position, error);
    *(bool *)field = position == 1;
    return status;
}
