/* A page has one thread. With these, core/team.c compiles as it is, and no helper ever starts. */
#ifndef PERRON_PLAYGROUND_PTHREAD_H
#define PERRON_PLAYGROUND_PTHREAD_H

#define pthread_t int
#define pthread_attr_t int
#define pthread_cond_t int
#define pthread_mutex_t int

static inline int perron_no_threads(int result, ...) {
    return result;
}

#define pthread_self() 0
#define pthread_equal(a, b) ((a) == (b))
#define pthread_create(...) perron_no_threads(-1, __VA_ARGS__)
#define pthread_join(...) perron_no_threads(0, __VA_ARGS__)
#define pthread_attr_init(...) perron_no_threads(0, __VA_ARGS__)
#define pthread_attr_setstacksize(...) perron_no_threads(0, __VA_ARGS__)
#define pthread_attr_destroy(...) perron_no_threads(0, __VA_ARGS__)
#define pthread_mutex_init(...) perron_no_threads(0, __VA_ARGS__)
#define pthread_mutex_lock(...) perron_no_threads(0, __VA_ARGS__)
#define pthread_mutex_unlock(...) perron_no_threads(0, __VA_ARGS__)
#define pthread_mutex_destroy(...) perron_no_threads(0, __VA_ARGS__)
#define pthread_cond_init(...) perron_no_threads(0, __VA_ARGS__)
#define pthread_cond_wait(...) perron_no_threads(0, __VA_ARGS__)
#define pthread_cond_broadcast(...) perron_no_threads(0, __VA_ARGS__)
#define pthread_cond_destroy(...) perron_no_threads(0, __VA_ARGS__)

#endif
