#include "experiments/report/folder.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "io/write/output.h"

#define MANIFEST ".perron-report"

perron_path perron_path_in(const char *folder, const char *format, ...) {
    char name[NAME_MAX + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    perron_path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) >= (int)sizeof path.text) {
        path.text[0] = '\0';
    }
    return path;
}

static perron_status cannot_write(const char *path, perron_error *error) {
    return PERRON_FAIL(error, PERRON_IO_FAILED, "cannot write a report in '%s': %s", path,
                       strerror(errno));
}

/* A line of the manifest. */
typedef struct entry {
    char text[NAME_MAX + 32];
} entry;

/* Returns false for anything but a regular file that can be read. */
static bool describe(const char *folder, const char *name, entry *line) {
    const perron_path path = perron_path_in(folder, "%s", name);
    struct stat about;
    FILE *file =
        !lstat(path.text, &about) && S_ISREG(about.st_mode) ? fopen(path.text, "re") : NULL;
    if (!file) {
        return false;
    }
    uint64_t hash = 0;
    char block[4096];
    while (!feof(file) && !ferror(file)) {
        hash = XXH64(block, fread(block, 1, sizeof block, file), hash);
    }
    (void)fclose(file);
    snprintf(line->text, sizeof line->text, "%016" PRIx64 " %s\n", hash, name);
    return true;
}

static bool ours(const char *folder, const char *name) {
    FILE *manifest = fopen(perron_path_in(folder, MANIFEST).text, "re");
    if (!manifest) {
        return false;
    }
    bool found = false;
    entry listed;
    entry actual;
    while (!found && fgets(listed.text, sizeof listed.text, manifest)) {
        const char *listed_name = strchr(listed.text, ' ');
        found = listed_name && strncmp(listed_name + 1, name, strlen(name)) == 0 &&
                describe(folder, name, &actual) && strcmp(listed.text, actual.text) == 0;
    }
    (void)fclose(manifest);
    return found;
}

perron_status perron_folder_check_name(const char *folder, const char *name, perron_error *error) {
    const perron_path path = perron_path_in(folder, "%s", name);
    struct stat about;
    if (lstat(path.text, &about) || ours(folder, name)) {
        return PERRON_OK;
    }
    return PERRON_FAIL(error, PERRON_IO_FAILED,
                       "the report would replace '%s', which no report wrote or which has been "
                       "edited since; move it, or choose another folder",
                       path.text);
}

perron_status perron_folder_check(const char *folder, perron_error *error) {
    if (!*folder) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "the report's folder needs a name");
    }
    perron_path path = perron_path_in(folder, ".");
    errno = ENAMETOOLONG;
    for (char *nearest = path.text; *nearest; nearest = dirname(nearest)) {
        if (access(nearest, W_OK | X_OK) == 0) {
            return PERRON_OK;
        }
        if (errno != ENOENT || strcmp(nearest, ".") == 0) {
            break;
        }
    }
    return cannot_write(folder, error);
}

perron_status perron_draft_open(const char *folder, perron_path *draft, perron_error *error) {
    *draft = perron_path_in(folder, ".perron-draft-XXXXXX");
    for (int k = 1; draft->text[0] && draft->text[k]; k++) {
        if (draft->text[k] == '/') {
            draft->text[k] = '\0';
            (void)mkdir(draft->text, 0777); /* mkdtemp reports any failure that matters */
            draft->text[k] = '/';
        }
    }
    return mkdtemp(draft->text) ? PERRON_OK : cannot_write(folder, error);
}

typedef struct move {
    const char *folder, *draft;
    FILE *manifest; /* the new one */
} move;

typedef perron_status file_step(const move *job, const char *name, perron_error *error);

/* Takes the step for each file that is not hidden. */
static perron_status for_each_file(const char *path, file_step *step, const move *job,
                                   perron_error *error) {
    DIR *listing = opendir(path);
    if (!listing) {
        return cannot_write(path, error);
    }
    perron_status status = PERRON_OK;
    for (const struct dirent *file = NULL; !status && (file = readdir(listing));) {
        status = file->d_name[0] == '.' ? PERRON_OK : step(job, file->d_name, error);
    }
    (void)closedir(listing);
    return status;
}

static perron_status enlist(const move *job, const char *name, perron_error *error) {
    entry line;
    if (!describe(job->draft, name, &line)) {
        return cannot_write(job->folder, error);
    }
    fputs(line.text, job->manifest);
    return perron_folder_check_name(job->folder, name, error);
}

static perron_status retire(const move *job, const char *name, perron_error *error) {
    return ours(job->folder, name) && unlink(perron_path_in(job->folder, "%s", name).text)
               ? cannot_write(job->folder, error)
               : PERRON_OK;
}

static perron_status publish(const move *job, const char *name, perron_error *error) {
    return rename(perron_path_in(job->draft, "%s", name).text,
                  perron_path_in(job->folder, "%s", name).text)
               ? cannot_write(job->folder, error)
               : PERRON_OK;
}

static perron_status discard(const move *job, const char *name, perron_error *error) {
    (void)error;
    (void)unlink(perron_path_in(job->draft, "%s", name).text);
    return PERRON_OK;
}

/* All that can run out of space comes before the earlier report is touched. */
static perron_status replace_report(move *job, perron_error *error) {
    const perron_path path = perron_path_in(job->draft, MANIFEST);
    perron_output manifest = {0};
    perron_status status = perron_output_open(path.text, &manifest, error);
    if (!status) {
        job->manifest = manifest.stream;
        status = for_each_file(job->draft, enlist, job, error);
    }
    if ((status = perron_output_close(&manifest, status, error)) ||
        (status = for_each_file(job->folder, retire, job, error)) ||
        (status = publish(job, MANIFEST, error))) {
        return status;
    }
    return for_each_file(job->draft, publish, job, error);
}

perron_status perron_draft_close(const char *folder, const perron_path *draft, perron_status status,
                                 perron_error *error) {
    move job = {folder, draft->text};
    if (!status) {
        status = replace_report(&job, error);
    }
    (void)for_each_file(draft->text, discard, &job, NULL);
    (void)discard(&job, MANIFEST, NULL);
    (void)rmdir(draft->text);
    return status;
}
