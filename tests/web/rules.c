/* The crawler's rules as plain functions: robots.txt, scope and addresses. Nothing here connects
 * to anything, or resolves a name. */
#include <arpa/inet.h>
#include <fnmatch.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "core/random.h"
#include "web/address.h"
#include "web/robots.h"
#include "web/scope.h"

static bool allows(const char *file, const char *path) {
    perron_robots robots;
    assert_int_equal(perron_robots_parse(file, strlen(file), &robots, NULL), PERRON_OK);
    bool allowed = perron_robots_allow(&robots, path);
    perron_robots_clear(&robots);
    return allowed;
}

#define ANYONE "User-agent: *\n"

static void robots_txt_follows_rfc_9309(void **state) {
    (void)state;
    static const struct {
        const char *file, *allowed, *forbidden;
    } cases[] = {
        {ANYONE "Disallow: /a", "/b/a", "/about"},
        {ANYONE "Disallow: /A", "/a", "/A"},
        {ANYONE "Disallow: /", "/robots.txt", "/"},
        {ANYONE "Disallow:\nDisallow: /x", "/", "/x"},
        /* The longest rule wins, in any order, and Allow wins a tie. */
        {ANYONE "Allow: /a/\nDisallow: /a/b", "/a/c", "/a/b"},
        {ANYONE "Disallow: /a/\nAllow: /a/b", "/a/b", "/a/c"},
        {ANYONE "Disallow: /a\nAllow: /a\nDisallow: /b", "/a", "/b"},
        {ANYONE "Allow: /a\nDisallow: /a\nDisallow: /b", "/a", "/b"},
        /* Patterns */
        {ANYONE "Disallow: *.gif$", "/a.gif?x", "/a.gif/b.gif"},
        {ANYONE "Disallow: /\nAllow: /$", "/", "/a"},
        {ANYONE "Disallow: /*?id=", "/a?x=1", "/a?id=1"},
        {ANYONE "Disallow: /a$b", "/a", "/a$b"},
        /* Escapes */
        {ANYONE "Disallow: /star-%2A", "/star-x", "/star-*"},
        {ANYONE "Disallow: /cost-%24", "/cost-", "/cost-$"},
        {ANYONE "Disallow: /%62%61%7A", "/bar", "/baz"},
        {ANYONE "Disallow: /\xE3\x83\x84", "/x", "/%E3%83%84"},
        {ANYONE "Disallow: /%e3%83%84", "/x", "/%E3%83%84"},
        {ANYONE "Disallow: /a%2Fb", "/a/b", "/a%2Fb"},
        /* Groups */
        {ANYONE "Disallow: /a\nUser-agent: PERRON\nDisallow: /b", "/a", "/b"},
        {"User-agent: perron/2\nDisallow: /b\n" ANYONE "Disallow: /a", "/a", "/b"},
        {"User-agent: perronbot\nDisallow: /a\n" ANYONE "Disallow: /b", "/a", "/b"},
        {"User-agent: perron\n\nUser-agent: other\nDisallow: /b", "/a", "/b"},
        {"User-agent: perron\nSitemap: /s\nUser-agent: other\nDisallow: /b", "/a", "/b"},
        {ANYONE "Disallow: /b\nUser-agent: x\nDisallow: /a\n" ANYONE "Disallow: /c", "/a", "/c"},
        {ANYONE "Crawl-delay: 5\nUser-agent: other\nDisallow: /b", "/a", "/b"},
        {ANYONE "Disallow: /\nUser-agent: perron", "/a", NULL},
        {"Disallow: /a\n" ANYONE "Disallow: /b", "/a", "/b"},
        /* As people save it */
        {"\xEF\xBB\xBFuser-AGENT : * # all\r\n\tDISALLOW:/b # not /a\r\n", "/a", "/b"},
        {"User-agent: *\rnonsense\rDisallow: /b\r", "/a", "/b"},
        {"<html>Not found</html>", "/a", NULL},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        if (!allows(cases[k].file, cases[k].allowed) ||
            (cases[k].forbidden && allows(cases[k].file, cases[k].forbidden))) {
            fail_msg("wrong verdict under:\n%s", cases[k].file);
        }
    }
}

static void random_text(perron_random *random, const char *letters, char *text) {
    uint32_t length = perron_random_below(random, 7);
    for (uint32_t k = 0; k < length; k++) {
        text[k] = letters[perron_random_below(random, (uint32_t)strlen(letters))];
    }
    text[length] = '\0';
}

static void patterns_match_as_fnmatch_does(void **state) {
    (void)state;
    perron_random random = {1};
    for (int trial = 0; trial < 20000; trial++) {
        char pattern[8] = "/";
        char path[8] = "/";
        random_text(&random, "ab*", pattern + 1);
        random_text(&random, "ab", path + 1);
        bool anchored = trial % 2;
        char file[64];
        char glob[16];
        snprintf(file, sizeof file, ANYONE "Disallow: %s%s", pattern, anchored ? "$" : "");
        snprintf(glob, sizeof glob, "%s%s", pattern, anchored ? "" : "*");
        assert_int_equal(allows(file, path), fnmatch(glob, path, 0) != 0);
    }
}

static void a_rule_cut_by_the_size_limit_is_ignored(void **state) {
    (void)state;
    char *file = malloc(PERRON_MAX_ROBOTS_BYTES + 100);
    assert_non_null(file);
    memset(file, '\n', PERRON_MAX_ROBOTS_BYTES);
    const char start[] = ANYONE "Disallow: /";
    const char end[] = "Allow: /b\nAllow: /abcdef";
    memcpy(file, start, sizeof start - 1);
    memcpy(file + PERRON_MAX_ROBOTS_BYTES - 19, end, sizeof end);
    assert_true(allows(file, "/b"));
    assert_false(allows(file, "/a"));
    assert_false(allows(file, "/abcdef"));
    free(file);
}

static void nofollow_is_a_whole_word_meant_for_us(void **state) {
    (void)state;
    assert_true(perron_says_nofollow("noopener NoFollow"));
    assert_true(perron_says_nofollow("none"));
    assert_true(perron_says_nofollow("perron: noindex,nofollow"));
    assert_true(perron_says_nofollow("max-snippet: 20, nofollow"));
    assert_false(perron_says_nofollow("follow nofollowing"));
    assert_false(perron_says_nofollow("otherbot: nofollow"));
    assert_false(perron_says_nofollow("index, max-image-preview: none"));
}

static void scopes(void **state) {
    (void)state;
    const char *first = "https://www.uni.example/a";
    perron_crawl_options host = {.scope = PERRON_SCOPE_HOST};
    assert_true(perron_in_scope(&host, first, "http://www.uni.example/b"));
    assert_false(perron_in_scope(&host, first, "https://www.uni.example:8443/"));
    assert_false(perron_in_scope(&host, first, "https://uni.example/"));
    assert_false(perron_in_scope(&host, first, "https://www.uni.example.other.example/"));

    perron_crawl_options domain = {.scope = PERRON_SCOPE_DOMAIN};
    assert_true(perron_in_scope(&domain, first, "https://uni.example/"));
    assert_true(perron_in_scope(&domain, first, "http://a.math.uni.example:81/"));
    assert_false(perron_in_scope(&domain, first, "https://otheruni.example/"));
    assert_false(perron_in_scope(&domain, first, "https://other.example/.uni.example"));
    assert_false(perron_in_scope(&domain, "https://math.uni.example/", "https://uni.example/"));
    domain.domain = "UNI.example";
    assert_true(perron_in_scope(&domain, "https://math.uni.example/", "https://cs.uni.example/"));
}

static bool may_connect(perron_address_rule *rule, const char *text) {
    struct sockaddr_in four = {.sin_family = AF_INET};
    struct sockaddr_in6 six = {.sin6_family = AF_INET6};
    if (inet_pton(AF_INET, text, &four.sin_addr) == 1) {
        return perron_may_connect(rule, (struct sockaddr *)&four);
    }
    assert_int_equal(inet_pton(AF_INET6, text, &six.sin6_addr), 1);
    return perron_may_connect(rule, (struct sockaddr *)&six);
}

/* clang-format off */
static const char *const private_addresses[] = {
    "0.0.0.0", "10.0.0.0", "10.255.255.255", "100.64.0.0", "100.127.255.255", "127.0.0.1",
    "127.255.0.1", "169.254.0.1", "169.254.255.254", "172.16.0.0", "172.31.255.255", "192.0.0.8",
    "192.168.1.1", "198.19.0.1", "224.0.0.1", "255.255.255.255", "::", "::1", "fe80::1", "fec0::1",
    "fc00::1", "fd12::1", "ff02::1", "::ffff:127.0.0.1", "::ffff:10.1.2.3", "::10.1.2.3",
    "64:ff9b::10.1.2.3", "64:ff9b:1::1", "2002:c0a8:101::1", "2001::1", "2001:db8::1", NULL};
/* Most are the nearest neighbours of the blocks above. */
static const char *const public_addresses[] = {
    "9.255.255.255", "11.0.0.0", "100.63.255.255", "100.128.0.0", "126.255.255.255", "128.0.0.0",
    "169.253.255.255", "172.15.255.255", "172.32.0.0", "192.169.0.0", "223.255.255.255",
    "2001:200::1", "2600::1", "::ffff:11.0.0.0", "64:ff9b::11.0.0.0", "2002:b00:1::1", NULL};
/* clang-format on */

static void a_public_start_keeps_to_public_addresses(void **state) {
    (void)state;
    perron_address_rule rule = {0};
    assert_true(may_connect(&rule, public_addresses[0]));
    assert_false(may_connect(&rule, "127.0.0.1")); /* a second address of the start's name */
    rule.settled = true;
    for (const char *const *address = private_addresses; *address; address++) {
        if (may_connect(&rule, *address)) {
            fail_msg("%s was allowed", *address);
        }
    }
    for (const char *const *address = public_addresses; *address; address++) {
        if (!may_connect(&rule, *address)) {
            fail_msg("%s was refused", *address);
        }
    }
}

static void a_private_start_goes_anywhere(void **state) {
    (void)state;
    perron_address_rule rule = {0};
    assert_true(may_connect(&rule, "10.0.0.1"));
    rule.settled = true;
    assert_true(may_connect(&rule, public_addresses[0]));
    assert_true(may_connect(&rule, "127.0.0.1"));
}

static void a_start_with_both_kinds_of_address_is_public(void **state) {
    (void)state;
    perron_address_rule rule = {0};
    assert_true(may_connect(&rule, "10.0.0.1"));
    assert_true(may_connect(&rule, public_addresses[0]));
    rule.settled = true;
    assert_false(may_connect(&rule, "10.0.0.1"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(robots_txt_follows_rfc_9309),
        cmocka_unit_test(patterns_match_as_fnmatch_does),
        cmocka_unit_test(a_rule_cut_by_the_size_limit_is_ignored),
        cmocka_unit_test(nofollow_is_a_whole_word_meant_for_us),
        cmocka_unit_test(scopes),
        cmocka_unit_test(a_public_start_keeps_to_public_addresses),
        cmocka_unit_test(a_private_start_goes_anywhere),
        cmocka_unit_test(a_start_with_both_kinds_of_address_is_public),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
