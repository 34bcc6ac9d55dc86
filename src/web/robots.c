#include "web/robots.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "io/span.h"
#include "perron/url.h"
#include "web/charset.h"

typedef struct parser {
    perron_robots ours, anyones; /* the groups for our name, and those for "*" */
    bool named;                  /* the file has a group for our name */
    bool for_us, for_anyone;     /* whom the current group is for */
    bool has_rules;              /* so the next User-agent begins a new group */
} parser;

static bool is_word(const char *text, size_t length, const char *word) {
    return perron_span_is((perron_span){text, length}, word);
}

/* Rules and paths are compared in one spelling, in which only reserved characters differ from
 * their escapes. A pattern's own "*" and final "$" stay; elsewhere those two are escaped. */
static size_t spell(const char *text, bool pattern, char *out) {
    char *end = out;
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        bool plain = strchr(":/?#@!&'()+,;=", byte) ||
                     (pattern && (byte == '*' || (byte == '$' && !text[1])));
        if (byte == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            byte = (unsigned char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        }
        if (plain || (byte > 0 && byte < 0x80 && (isalnum(byte) || strchr("-._~", byte)))) {
            *end++ = (char)byte;
        } else {
            end += snprintf(end, 4, "%%%02X", byte);
        }
    }
    *end = '\0';
    return (size_t)(end - out);
}

static void add_rule(perron_robots *robots, char verdict, const char *pattern) {
    char *rule = perron_buffer_room(&robots->rules, 3 * strlen(pattern) + 2);
    if (rule && *pattern) {
        rule[0] = verdict;
        robots->rules.length += spell(pattern, true, rule + 1) + 2;
    }
}

static void apply(perron_robots *robots, const char *key, size_t length, const char *value) {
    if (is_word(key, length, "crawl-delay")) {
        robots->delay = fmax(robots->delay, strtod(value, NULL));
    } else {
        add_rule(robots, is_word(key, length, "allow") ? '+' : '-', value);
    }
}

static void read_agent(parser *file, const char *agent) {
    if (file->has_rules) {
        file->for_us = file->for_anyone = file->has_rules = false;
    }
    file->for_us |= is_word(agent, strcspn(agent, "/ \t"), PERRON_ROBOT_NAME);
    file->for_anyone |= is_word(agent, strcspn(agent, " \t"), "*");
    file->named |= file->for_us;
}

static void read_line(parser *file, char *line) {
    char *end = line + strcspn(line, "#");
    while (end > line && isblank((unsigned char)end[-1])) {
        end--;
    }
    *end = '\0';
    const char *key = line + strspn(line, " \t");
    size_t length = strcspn(key, ": \t");
    const char *colon = key + length + strspn(key + length, " \t");
    if (*colon != ':') {
        return;
    }
    const char *value = colon + 1 + strspn(colon + 1, " \t");
    bool is_rule = is_word(key, length, "allow") || is_word(key, length, "disallow");
    if (is_word(key, length, "user-agent")) {
        read_agent(file, value);
    } else if (is_rule || is_word(key, length, "crawl-delay")) {
        file->has_rules |= is_rule; /* the RFC lets no other record end a list of agents */
        if (file->for_us) {
            apply(&file->ours, key, length, value);
        }
        if (file->for_anyone) {
            apply(&file->anyones, key, length, value);
        }
    }
}

/* Half a rule could allow what the whole would not. */
static size_t whole_lines(const char *text, size_t length) {
    if (length > PERRON_MAX_ROBOTS_BYTES) {
        for (length = PERRON_MAX_ROBOTS_BYTES; length > 0 && !strchr("\r\n", text[length]);) {
            length--;
        }
    }
    return length;
}

perron_status perron_robots_parse(const char *text, size_t length, perron_robots *robots,
                                  perron_error *error) {
    (void)perron_charset_of_mark(&text, &length);
    perron_buffer lines = {0};
    perron_buffer_add(&lines, text, whole_lines(text, length));
    parser file = {0};
    for (size_t at = 0; at < lines.length;) {
        char *line = lines.bytes + at;
        at += strcspn(line, "\r\n");
        lines.bytes[at++] = '\0';
        read_line(&file, line);
    }
    *robots = file.named ? file.ours : file.anyones;
    bool failed = lines.failed || robots->rules.failed;
    perron_robots_clear(file.named ? &file.anyones : &file.ours);
    perron_buffer_clear(&lines);
    return failed ? PERRON_OUT_OF_MEMORY(error) : PERRON_OK;
}

/* Taking the earliest match of each piece between stars leaves most room for the rest, so nothing
 * is ever tried twice. */
static bool matches(const char *pattern, const char *path, const char *end) {
    size_t piece = strcspn(pattern, "*$");
    if (strncmp(pattern, path, piece) != 0) {
        return false;
    }
    for (path += piece, pattern += piece; *pattern == '*'; path += piece, pattern += piece) {
        piece = strcspn(++pattern, "*$");
        size_t left = (size_t)(end - path);
        if (pattern[piece] == '$') {
            return left >= piece && memcmp(end - piece, pattern, piece) == 0;
        }
        if (!(path = memmem(path, left, pattern, piece))) {
            return false;
        }
    }
    return *pattern != '$' || path == end;
}

/* The longest pattern that matches decides, and Allow wins a tie. */
bool perron_robots_allow(const perron_robots *robots, const char *path) {
    char spelled[3 * PERRON_MAX_URL + 1];
    if (strlen(path) > PERRON_MAX_URL) {
        return false;
    }
    const char *end = spelled + spell(path, false, spelled);
    size_t longest = 0;
    bool allowed = true;
    for (size_t at = 0; at < robots->rules.length;) {
        const char *rule = robots->rules.bytes + at;
        size_t length = strlen(rule);
        if ((length > longest || (length == longest && rule[0] == '+')) &&
            matches(rule + 1, spelled, end)) {
            longest = length;
            allowed = rule[0] == '+';
        }
        at += length + 1;
    }
    return allowed || strcmp(path, "/robots.txt") == 0;
}

void perron_robots_clear(perron_robots *robots) {
    perron_buffer_clear(&robots->rules);
    robots->delay = 0;
}

/* A header may begin with the robot that it is meant for, as in "otherbot: nofollow". */
bool perron_says_nofollow(const char *directives) {
    size_t first = strcspn(directives, ":, ");
    if (directives[first] == ':' && strncasecmp(directives, "max-", 4) != 0) {
        if (!is_word(directives, first, PERRON_ROBOT_NAME)) {
            return false;
        }
        directives += first + 1;
    }
    for (const char *word = directives; *word; word += strspn(word, ", \t\r\n")) {
        size_t length = strcspn(word, ", \t\r\n");
        if (is_word(word, length, "nofollow") || is_word(word, length, "none")) {
            return true;
        }
        word += memchr(word, ':', length) ? strcspn(word, ",") : length; /* a setting's value */
    }
    return false;
}
