/* Preloaded, this makes the wall clock seem to be stepped by STEP_BY seconds, STEP_AFTER seconds after the process
 * starts. Absolute timers on that clock fire when the kernel would fire them after a real step. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/timerfd.h>
#include <time.h>

#define SECOND 1000000000LL
#define REAL(name) ((typeof(&name))dlsym(RTLD_NEXT, #name))

static long long step_at, step_by;

static long long nanos(struct timespec time) { return time.tv_sec * SECOND + time.tv_nsec; }

static struct timespec from_nanos(long long count) { return (struct timespec){count / SECOND, count % SECOND}; }

static long long real_now(void)
{
    struct timespec now;
    REAL(clock_gettime)(CLOCK_REALTIME, &now);
    return nanos(now);
}

__attribute__((constructor)) static void plan_step(void)
{
    step_at = real_now() + atof(getenv("STEP_AFTER")) * SECOND;
    step_by = atof(getenv("STEP_BY")) * SECOND;
}

int clock_gettime(clockid_t clock, struct timespec *time)
{
    int result = REAL(clock_gettime)(clock, time);
    if (clock == CLOCK_REALTIME && nanos(*time) >= step_at)
        *time = from_nanos(nanos(*time) + step_by);
    return result;
}

/* Only a time on the wall clock is as large as a billion seconds. */
static struct itimerspec real_expiry(struct itimerspec setting)
{
    long long at = nanos(setting.it_value);
    if (at > SECOND * SECOND && (at >= step_at || real_now() >= step_at))
        setting.it_value = from_nanos(at - step_by > step_at ? at - step_by : step_at);
    return setting;
}

int timerfd_settime(int fd, int flags, const struct itimerspec *setting, struct itimerspec *old)
{
    struct itimerspec real = real_expiry(*setting);
    return REAL(timerfd_settime)(fd, flags, &real, old);
}

int timer_settime(timer_t timer, int flags, const struct itimerspec *setting, struct itimerspec *old)
{
    struct itimerspec real = real_expiry(*setting);
    return REAL(timer_settime)(timer, flags, &real, old);
}
