/* Keeps a crawl that began on the public internet out of private networks, whatever its pages link
 * to and whatever their names resolve to. */
#ifndef PERRON_WEB_ADDRESS_H
#define PERRON_WEB_ADDRESS_H

#include <stdbool.h>
#include <sys/socket.h>

typedef struct perron_address_rule {
    bool began_public;
    bool settled; /* the start has answered, so began_public is final */
} perron_address_rule;

/* Asked before each connection. Until the rule is settled, a public address sets began_public. */
bool perron_may_connect(perron_address_rule *rule, const struct sockaddr *address);

#endif
