/* Preloaded, this answers every lookup itself. Under .localhost, "slow" takes 1.7 s, "stuck" a minute, "once" works
 * only the first time, and "two" has the address 127.0.0.2 before 127.0.0.1. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <netdb.h>
#include <string.h>
#include <unistd.h>

int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints, struct addrinfo **found)
{
    static int lookups;
    typeof(&getaddrinfo) real = dlsym(RTLD_NEXT, "getaddrinfo");
    if (!strcmp(name, "slow.localhost")) usleep(1700000);
    if (!strcmp(name, "stuck.localhost")) sleep(60);
    if (!strcmp(name, "once.localhost") && lookups++) return EAI_AGAIN;
    if (!strcmp(name, "two.localhost")) {
        real("127.0.0.2", service, hints, found);
        found = &(*found)->ai_next;
    }
    return real("127.0.0.1", service, hints, found);
}
