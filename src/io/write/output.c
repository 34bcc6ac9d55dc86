#include "io/write/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "perron/site.h"

/* The static functions here fail as system calls do, leaving the cause in errno. */

enum {
    MOST_SYMBOLIC_LINKS = 40,
    NEW_FILE_MODE = 0666, /* less the umask */
};

/* The path of `name` in the folder that holds `path`. The caller frees it. */
static char *beside(const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    int folder = slash && name[0] != '/' ? (int)(slash + 1 - path) : 0;
    char *result = NULL;
    return asprintf(&result, "%.*s%s", folder, path, name) < 0 ? NULL : result;
}

/* The open descriptor that a path such as /dev/fd/1 names, or -1. */
static int descriptor_named(const char *path) {
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t k = 0; k < sizeof folders / sizeof *folders; k++) {
        size_t length = strlen(folders[k]);
        if (strncmp(path, folders[k], length) == 0) {
            char *end = NULL;
            long number = strtol(path + length, &end, 10);
            return end > path + length && !*end && number <= INT_MAX ? (int)number : -1;
        }
    }
    return -1;
}

/* Where `path` leads, whether or not a file is there yet. The caller frees it. */
static char *follow_links(const char *path) {
    char *current = strdup(path);
    for (int hop = 0; current && hop < MOST_SYMBOLIC_LINKS && descriptor_named(current) < 0;
         hop++) {
        char link[PATH_MAX] = "";
        if (readlink(current, link, sizeof link - 1) < 0) {
            break;
        }
        char *next = beside(current, link);
        free(current);
        current = next;
    }
    return current;
}

/* An unused name beside `target`, for the instant before it is replaced. The caller frees it. */
static char *spare_name(const char *target) {
    unsigned long long noise = 0;
    if (getentropy(&noise, sizeof noise)) {
        return NULL;
    }
    char name[32];
    (void)snprintf(name, sizeof name, ".perron-%016llx", noise);
    return beside(target, name);
}

static int create(const char *path) {
    return open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
}

static int open_nameless(const char *target) {
    char *folder = beside(target, ".");
    int file = folder ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, NEW_FILE_MODE) : -1;
    free(folder);
    if (file < 0 && (errno == EOPNOTSUPP || errno == EISDIR)) { /* NFS and FAT lack O_TMPFILE */
        char *name = spare_name(target);
        file = name ? create(name) : -1;
        if (file >= 0) {
            unlink(name);
        }
        free(name);
    }
    return file;
}

static bool copy_to(int file, const char *name) {
    int copy = create(name);
    if (copy < 0) {
        return false;
    }
    off_t offset = 0;
    ssize_t sent = 0;
    do {
        sent = sendfile(copy, file, &offset, 1 << 30);
    } while (sent > 0);
    bool copied = sent == 0 && fsync(copy) == 0;
    return close(copy) == 0 && copied;
}

/* Only a file from O_TMPFILE can be linked; one that was unlinked has to be copied. The slow
 * fsync comes first, so that a kill is unlikely to leave the name behind. */
static bool give_name(int file, const char *name) {
    char handle[32];
    (void)snprintf(handle, sizeof handle, "/proc/self/fd/%d", file);
    return fsync(file) == 0 && (linkat(AT_FDCWD, handle, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0 ||
                                copy_to(file, name));
}

/* Signals wait while the spare name exists. */
static bool replace(int file, const char *target) {
    char *name = spare_name(target);
    if (!name) {
        return false;
    }
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool done = give_name(file, name);
    struct stat old;
    if (done && stat(target, &old) == 0) {
        (void)chmod(name, old.st_mode & ACCESSPERMS); /* some file systems have no modes */
    }
    done = done && rename(name, target) == 0;
    int cause = errno;
    if (!done) {
        unlink(name);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    free(name);
    errno = cause;
    return done;
}

static int open_path(const char *path, char **target) {
    char *end = follow_links(path);
    if (!end) {
        return -1;
    }
    int file = -1;
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (descriptor_named(end) >= 0) {
        file = dup(descriptor_named(end));
    } else if (exists && !S_ISREG(old.st_mode)) {
        file = open(path, O_WRONLY | O_CLOEXEC);
    } else if (exists ? access(path, W_OK) == 0 : errno == ENOENT && *path) {
        *target = end;
        return open_nameless(end);
    }
    free(end);
    return file;
}

static perron_status cannot_write(const perron_output *output, perron_error *error) {
    return PERRON_FAIL(error, PERRON_IO_FAILED, "cannot write %s: %s", output->name,
                       strerror(errno));
}

perron_status perron_output_open(const char *path, perron_output *output, perron_error *error) {
    bool standard = !path || strcmp(path, "-") == 0;
    *output = (perron_output){.name = standard ? "standard output" : path};
    if (!standard && perron_is_site(path)) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT,
                           "%s is a crawl database, which is never replaced; choose another name",
                           path);
    }
    int file = standard ? dup(STDOUT_FILENO) : open_path(path, &output->target);
    output->stream = file < 0 ? NULL : fdopen(file, "w");
    if (output->stream) {
        return PERRON_OK;
    }
    perron_status status = cannot_write(output, error);
    if (file >= 0) {
        close(file);
    }
    return perron_output_close(output, status, error);
}

static bool complete(const perron_output *output) {
    if (ferror(output->stream)) {
        /* The cause of an earlier failure is gone, unless it strikes again. */
        errno = EIO;
        (void)fputc('\n', output->stream);
        (void)fflush(output->stream);
        return false;
    }
    return fflush(output->stream) == 0 &&
           (!output->target || replace(fileno(output->stream), output->target));
}

perron_status perron_output_close(perron_output *output, perron_status status,
                                  perron_error *error) {
    if (output->stream) {
        if (!status && !complete(output)) {
            status = cannot_write(output, error);
        }
        __fpurge(output->stream);
        if (fclose(output->stream) && !status) {
            status = cannot_write(output, error);
        }
    }
    free(output->target);
    *output = (perron_output){0};
    return status;
}
