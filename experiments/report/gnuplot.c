#include "experiments/report/gnuplot.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "experiments/report/folder.h"

typedef struct child {
    pid_t id;
    int says; /* its standard output and error */
} child;

static int spawn(const char *folder, const char *const *arguments, int output, pid_t *id) {
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure) {
        return failure;
    }
    if (!(failure = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO)) &&
        !(failure = posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO)) &&
        !(failure = posix_spawn_file_actions_addchdir_np(&actions, folder))) {
        failure = posix_spawnp(id, "gnuplot", &actions, NULL, (char *const *)arguments, environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static perron_status start(const char *folder, const char *const *arguments, child *started,
                           perron_error *error) {
    int ends[2];
    int failure = pipe2(ends, O_CLOEXEC) ? errno : 0;
    if (!failure) {
        failure = spawn(folder, arguments, ends[1], &started->id);
        started->says = ends[0];
        close(ends[1]);
        if (!failure) {
            return PERRON_OK;
        }
        close(ends[0]);
    }
    return PERRON_FAIL(error, PERRON_UNAVAILABLE,
                       "a report needs gnuplot 5.4 or later (the package gnuplot-nox), which could "
                       "not be run: %s",
                       strerror(failure));
}

static perron_status finish(child running, perron_gnuplot_words *words, perron_error *error) {
    *words = (perron_gnuplot_words){""};
    char surplus[512];
    for (size_t used = 0;;) {
        size_t room = sizeof words->text - 1 - used;
        ssize_t got = TEMP_FAILURE_RETRY(
            read(running.says, room ? words->text + used : surplus, room ? room : sizeof surplus));
        if (got <= 0) {
            break;
        }
        used += room ? (size_t)got : 0;
    }
    close(running.says);
    for (char *end = words->text; (end = strchr(end, '\n'));) {
        *end = end[1] ? ' ' : '\0';
    }
    int outcome = 0;
    return TEMP_FAILURE_RETRY(waitpid(running.id, &outcome, 0)) < 0 || outcome
               ? PERRON_FAIL(error, PERRON_FAILED, "gnuplot failed: %s", words->text)
               : PERRON_OK;
}

perron_status perron_gnuplot_version(perron_gnuplot_words *version, perron_error *error) {
    child asked;
    perron_status status =
        start(".", (const char *[]){"gnuplot", "--version", NULL}, &asked, error);
    return status ? status : finish(asked, version, error);
}

/* Gnuplot does not report a failed write, so look for the mark that ends the format. */
static bool complete(perron_path path, const char *last_mark) {
    char tail[16];
    FILE *file = fopen(path.text, "re");
    bool found = file && fseek(file, -(long)sizeof tail, SEEK_END) == 0 &&
                 fread(tail, sizeof tail, 1, file) == 1 &&
                 memmem(tail, sizeof tail, last_mark, strlen(last_mark));
    if (file) {
        (void)fclose(file);
    }
    return found;
}

perron_status perron_gnuplot_draw(const char *folder, const char *stem, perron_error *error) {
    child svg;
    child png;
    perron_gnuplot_words words;
    const perron_path script = perron_path_in(".", "%s.gp", stem);
    const char *arguments[] = {"gnuplot", "-d", "-e", "format = 'svg'", script.text, NULL};
    perron_status status = start(folder, arguments, &svg, error);
    if (status) {
        return status;
    }
    arguments[3] = "format = 'png'";
    if (!(status = start(folder, arguments, &png, error))) {
        status = finish(png, &words, error);
    }
    perron_status other = finish(svg, &words, status ? NULL : error);
    if (status || other) {
        return status ? status : other;
    }
    return complete(perron_path_in(folder, "%s.svg", stem), "</svg>") &&
                   complete(perron_path_in(folder, "%s.png", stem), "IEND\xAE\x42\x60\x82")
               ? PERRON_OK
               : PERRON_FAIL(error, PERRON_IO_FAILED,
                             "gnuplot could not write all of the figure %s; is the disk full?",
                             stem);
}
