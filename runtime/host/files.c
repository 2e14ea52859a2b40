// Natives that read and write whole files. Lisp's OPEN would take "*" in a name for a wildcard,
// mangle a name that is not Latin-1, and not say why it failed.
#include "host/files.h"

#include "host/modules.h"
#include "host/native.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FILE_SIZE_LIMIT = 256 << 20 };

static cl_object make_octets(const void *bytes, size_t size) {
    cl_object octets = ecl_alloc_simple_vector(size, ecl_aet_b8);
    memcpy(octets->vector.self.b8, bytes, size);
    return octets;
}

// A pipe may keep its reader waiting for ever, so that wait can be interrupted.
static ssize_t read_some(int file, bool may_wait, uint8_t *bytes, size_t size) {
    if (may_wait) {
        host_allow_interrupts();
        TEMP_FAILURE_RETRY(poll(&(struct pollfd){.fd = file, .events = POLLIN}, 1, -1));
        host_defer_interrupts();
    }
    return TEMP_FAILURE_RETRY(read(file, bytes, size));
}

// Reads to the end, since a pipe has no size.
static int read_all(int file, size_t limit, uint8_t **bytes, size_t *size) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return errno;
    for (size_t capacity = 0;;) {
        if (*size == capacity) {
            if (capacity == limit || (size_t)status.st_size >= limit)
                return EFBIG;
            capacity = MIN(MAX(2 * capacity, (size_t)status.st_size + BUFSIZ), limit);
            uint8_t *larger = realloc(*bytes, capacity);
            if (!larger)
                return ENOMEM;
            *bytes = larger;
        }
        ssize_t count = read_some(file, !S_ISREG(status.st_mode), *bytes + *size, capacity - *size);
        if (count <= 0)
            return count < 0 ? errno : 0;
        *size += (size_t)count;
    }
}

int host_read_whole(const char *path, size_t limit, uint8_t **bytes, size_t *size) {
    *bytes = NULL;
    *size = 0;
    // Opening a named pipe would wait for its writer.
    int file = (int)TEMP_FAILURE_RETRY(open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (file < 0)
        return errno;
    int error = fcntl(file, F_SETFL, 0) == 0 ? read_all(file, limit, bytes, size) : errno;
    close(file);
    return error;
}

static cl_object read_file(cl_object name) {
    const char *path = host_utf8(name);
    uint8_t *bytes = NULL;
    size_t size = 0;
    host_defer_interrupts();
    int error = host_read_whole(path, FILE_SIZE_LIMIT, &bytes, &size);
    cl_object octets = error || !bytes ? ECL_NIL : make_octets(bytes, size);
    free(bytes);
    host_allow_interrupts();
    if (error == EFBIG)
        host_error("Cannot read %s: it is too large. The limit is %d MiB.", path,
                   FILE_SIZE_LIMIT >> 20);
    if (error)
        host_error("Cannot read %s: %s.", path, strerror(error));
    return host_value(octets);
}

static cl_object write_file(cl_object name, cl_object vector) {
    const char *path = host_utf8(name);
    cl_object element_size = si_array_element_type_byte_size(vector);
    size_t size = (size_t)ecl_length(vector) * ecl_to_size(element_size);
    host_defer_interrupts();
    int error = host_write_whole(path, vector->vector.self.b8, size);
    host_allow_interrupts();
    if (error)
        host_error("Cannot write %s: %s.", path, strerror(error));
    return host_value(ECL_NIL);
}

static int copy_whole(int file, const char *path) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return errno;
    size_t size = (size_t)status.st_size;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (bytes == MAP_FAILED)
        return errno;
    int error = host_write_whole(path, bytes, size);
    munmap(bytes, size);
    return error;
}

// As %write-file, of what the open file DESCRIPTOR holds, however much that is.
static cl_object copy_file(cl_object descriptor, cl_object name) {
    const char *path = host_utf8(name);
    int file = ecl_to_int(descriptor);
    host_defer_interrupts();
    int error = copy_whole(file, path);
    host_allow_interrupts();
    if (error)
        host_error("Cannot write %s: %s.", path, strerror(error));
    return host_value(ECL_NIL);
}

static cl_object stream_path_p(cl_object name) {
    return host_value(ecl_make_bool(host_is_stream(host_utf8(name))));
}

static cl_object open_stream(cl_object name) {
    int file = host_open_stream(host_utf8(name));
    if (file < 0)
        host_error("Cannot write %s: %s.", host_utf8(name), strerror(errno));
    return host_value(ecl_make_fixnum(file));
}

static cl_object close_descriptor(cl_object descriptor) {
    close(ecl_to_int(descriptor));
    return host_value(ECL_NIL);
}

// (device . inode), or NIL if there is no such file.
static cl_object file_identity(cl_object name) {
    struct stat status;
    if (stat(host_utf8(name), &status) != 0)
        return host_value(ECL_NIL);
    return host_value(ecl_cons(ecl_make_uint64_t(status.st_dev), ecl_make_uint64_t(status.st_ino)));
}

static cl_object decode_utf_8(cl_object octets) {
    if (ecl_array_elttype(octets) != ecl_aet_b8)
        host_error("Only a vector of octets can be decoded.");
    return host_value(host_sized_string((char *)octets->vector.self.b8, ecl_length(octets)));
}

// (size inode seconds nanoseconds), which any save changes, or NIL if there is no such file.
// Lisp's own FILE-WRITE-DATE counts whole seconds.
static cl_object file_stamp(cl_object name) {
    struct stat status;
    if (stat(host_utf8(name), &status) != 0)
        return host_value(ECL_NIL);
    return cl_list(4, ecl_make_int64_t(status.st_size), ecl_make_uint64_t(status.st_ino),
                   ecl_make_int64_t(status.st_ctim.tv_sec),
                   ecl_make_fixnum(status.st_ctim.tv_nsec));
}

static cl_object embedded_file_names(void) {
    cl_object names = ECL_NIL;
    for (const host_embedded_file *file = host_embedded_files; file->name; file++)
        names = ecl_cons(host_string(file->name), names);
    return cl_nreverse(names);
}

static cl_object embedded_file(cl_object name) {
    const char *wanted = host_utf8(name);
    for (const host_embedded_file *file = host_embedded_files; file->name; file++) {
        if (strcmp(file->name, wanted) == 0)
            return host_value(make_octets(file->bytes, (size_t)(file->end - file->bytes)));
    }
    host_error("%s is not built into clsl.", wanted);
}

void host_register_files(void) {
    HOST_DEFINE("%close-descriptor", close_descriptor, 1);
    HOST_DEFINE("%copy-file", copy_file, 2);
    HOST_DEFINE("%decode-utf-8", decode_utf_8, 1);
    HOST_DEFINE("%embedded-file-names", embedded_file_names, 0);
    HOST_DEFINE("%embedded-file", embedded_file, 1);
    HOST_DEFINE("%file-identity", file_identity, 1);
    HOST_DEFINE("%file-stamp", file_stamp, 1);
    HOST_DEFINE("%open-stream", open_stream, 1);
    HOST_DEFINE("%read-file", read_file, 1);
    HOST_DEFINE("%stream-path-p", stream_path_p, 1);
    HOST_DEFINE("%write-file", write_file, 2);
}
