// Writes a file so that nothing but its contents changes. Where it can, it writes a draft and
// renames that, so that a reader finds the old file or the new one.
#include "host/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

// Where a path's symbolic links lead. The file need not exist.
typedef struct destination {
    char path[PATH_MAX];
    int descriptor; // of this process, if the path leads to one as /dev/stdout does; else -1
} destination;

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

static bool name_beside(char result[PATH_MAX], const char *path, const char *name) {
    int length = *name == '/' ? 0 : folder_length(path);
    return snprintf(result, PATH_MAX, "%.*s%s", length, path, name) < PATH_MAX;
}

static bool is_descriptor_link(const char *path) {
    char folder[PATH_MAX], real[PATH_MAX], descriptors[PATH_MAX];
    return name_beside(folder, path, ".") && realpath(folder, real) &&
           realpath("/proc/self/fd", descriptors) && strcmp(real, descriptors) == 0;
}

static int follow_links(const char *path, destination *end) {
    end->descriptor = -1;
    if (!name_beside(end->path, "", path))
        return ENAMETOOLONG;
    for (int count = 0; count < MAXSYMLINKS; count++) {
        char target[PATH_MAX] = {0};
        if (readlink(end->path, target, sizeof target - 1) < 0)
            return 0;
        if (is_descriptor_link(end->path)) {
            end->descriptor = (int)strtol(end->path + folder_length(end->path), NULL, 10);
            return 0;
        }
        destination link = *end;
        if (!name_beside(end->path, link.path, target))
            return ENAMETOOLONG;
    }
    return ELOOP;
}

bool host_is_stream(const char *path) {
    destination end;
    struct stat status;
    return follow_links(path, &end) == 0 &&
           (end.descriptor >= 0 ||
            (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)));
}

int host_open_stream(const char *path) {
    destination end;
    return follow_links(path, &end) == 0 && end.descriptor >= 0
               ? fcntl(end.descriptor, F_DUPFD_CLOEXEC, 0)
               : open(path, O_WRONLY | O_CLOEXEC);
}

static int write_all(int file, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = TEMP_FAILURE_RETRY(write(file, bytes + done, size - done));
        if (count < 0)
            return errno;
        done += (size_t)count;
    }
    return 0;
}

static int close_after(int file, int error) {
    return close(file) != 0 && !error ? errno : error;
}

// Room is taken first, so that a full disk leaves the old contents.
static int overwrite(int file, off_t old_size, const char *bytes, size_t size) {
    int error =
        (off_t)size > old_size ? posix_fallocate(file, old_size, (off_t)size - old_size) : 0;
    if (!error)
        error = write_all(file, bytes, size);
    return ftruncate(file, error ? old_size : (off_t)size) != 0 && !error ? errno : error;
}

static int write_in_place(const char *path, const struct stat *old, const char *bytes,
                          size_t size) {
    int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file < 0)
        return errno;
    return close_after(file, S_ISREG(old->st_mode) ? overwrite(file, old->st_size, bytes, size)
                                                   : write_all(file, bytes, size));
}

static bool take_attributes(int file, const struct stat *old) {
    struct stat new;
    bool same_owner =
        fstat(file, &new) == 0 && new.st_uid == old->st_uid &&new.st_gid == old->st_gid;
    return (same_owner || fchown(file, old->st_uid, old->st_gid) == 0) &&
           fchmod(file, old->st_mode & 0777) == 0;
}

static int replace(const char *path, const struct stat *old, const char *bytes, size_t size) {
    char name[32], draft[PATH_MAX];
    snprintf(name, sizeof name, ".clsl-%d", gettid());
    if (!name_beside(draft, path, name))
        return ENAMETOOLONG;
    unlink(draft);
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0)
        return errno;
    int error = close_after(file, !old || take_attributes(file, old) ? write_all(file, bytes, size)
                                                                     : EPERM);
    if (!error && rename(draft, path) != 0)
        error = errno;
    if (error)
        unlink(draft);
    return error;
}

int host_write_whole(const char *path, const void *bytes, size_t size) {
    destination end;
    int error = follow_links(path, &end);
    if (error)
        return error;
    if (end.descriptor >= 0) // opening it again would lose its position
        return write_all(end.descriptor, bytes, size);
    struct stat old;
    if (stat(path, &old) != 0)
        return replace(end.path, NULL, bytes, size);
    if (S_ISREG(old.st_mode) && old.st_nlink == 1 && access(path, W_OK) == 0) {
        error = replace(end.path, &old, bytes, size);
        // The folder may be closed to this user, the owner another, or the file a mount point.
        if (error != EACCES && error != EPERM && error != EROFS && error != EBUSY)
            return error;
    }
    return write_in_place(path, &old, bytes, size);
}
