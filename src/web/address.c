#include "web/address.h"

#include <netinet/in.h>
#include <stdint.h>
#include <string.h>

typedef struct block {
    uint8_t prefix[16];
    int bits;
} block;

static bool within(const uint8_t *address, block range) {
    size_t whole = (size_t)range.bits / 8;
    int rest = range.bits % 8;
    return memcmp(address, range.prefix, whole) == 0 &&
           (rest == 0 || (address[whole] ^ range.prefix[whole]) >> (8 - rest) == 0);
}

static bool within_any(const uint8_t *address, const block *ranges) {
    while (ranges->bits && !within(address, *ranges)) {
        ranges++;
    }
    return ranges->bits;
}

static bool is_public_ipv4(const uint8_t *address) {
    static const block special[] = {
        {{0}, 8},             /* this host */
        {{10}, 8},            /* private */
        {{100, 64}, 10},      /* behind a carrier's NAT */
        {{127}, 8},           /* loopback */
        {{169, 254}, 16},     /* link-local */
        {{172, 16}, 12},      /* private */
        {{192, 0, 0}, 24},    /* protocol assignments */
        {{192, 0, 2}, 24},    /* documentation */
        {{192, 168}, 16},     /* private */
        {{198, 18}, 15},      /* benchmarking */
        {{198, 51, 100}, 24}, /* documentation */
        {{203, 0, 113}, 24},  /* documentation */
        {{224}, 3},           /* multicast, reserved and broadcast */
        {{0}, 0},
    };
    return !within_any(address, special);
}

static bool is_public_ipv6(const uint8_t *address) {
    static const block ending_in_ipv4[] = {
        {{[10] = 0xFF, 0xFF}, 96},   /* mapped */
        {{0, 0x64, 0xFF, 0x9B}, 96}, /* NAT64 */
        {{0}, 0},
    };
    static const block special[] = {
        {{0x20, 0x01}, 23},             /* protocol assignments, such as Teredo */
        {{0x20, 0x01, 0x0D, 0xB8}, 32}, /* documentation */
        {{0}, 0},
    };
    static const block six_to_four = {{0x20, 0x02}, 16};
    static const block global_unicast = {{0x20}, 3};
    if (within_any(address, ending_in_ipv4)) {
        return is_public_ipv4(address + 12);
    }
    if (within(address, six_to_four)) {
        return is_public_ipv4(address + 2);
    }
    return within(address, global_unicast) && !within_any(address, special);
}

/* False for loopback, private, link-local, multicast and reserved addresses. */
static bool is_public_address(const struct sockaddr *address) {
    const void *any = address;
    if (address->sa_family == AF_INET) {
        return is_public_ipv4((const uint8_t *)&((const struct sockaddr_in *)any)->sin_addr);
    }
    return address->sa_family == AF_INET6 &&
           is_public_ipv6(((const struct sockaddr_in6 *)any)->sin6_addr.s6_addr);
}

bool perron_may_connect(perron_address_rule *rule, const struct sockaddr *address) {
    bool is_public = is_public_address(address);
    rule->began_public |= is_public && !rule->settled;
    return is_public || !rule->began_public;
}
