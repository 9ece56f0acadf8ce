#include "platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/vfs.h>

// As in <linux/fs.h>, which a musl toolchain may not have.
#if defined(__GLIBC__)
typedef unsigned long ioctl_request;
#else
typedef int ioctl_request;
#endif
#define GET_FLAGS ((ioctl_request)_IOR('f', 1, long))
#define SET_FLAGS ((ioctl_request)_IOW('f', 2, long))
#define NO_COPY_ON_WRITE 0x00800000

/// The magic number of its file system, or 0.
static uint32_t file_system_of(const tlm_file *file) {
    struct statfs status;
    return fstatfs((int)file->handle, &status) == 0 ? (uint32_t)status.f_type : 0;
}

static bool copies_on_write(const tlm_file *file) {
    switch (file_system_of(file)) {
    case 0x9123683e: // btrfs
    case 0x2fc12fc1: // ZFS
    case 0xca451a4e: // bcachefs
    case 0x00003434: // NILFS
        return true;
    default: return false;
    }
}

/// A file system may accept the flag and ignore it, so it is read back.
static bool turn_off_copy_on_write(const tlm_file *file) {
    int flags = 0;
    if (ioctl((int)file->handle, GET_FLAGS, &flags) != 0) return false;
    flags |= NO_COPY_ON_WRITE;
    return ioctl((int)file->handle, SET_FLAGS, &flags) == 0 &&
           ioctl((int)file->handle, GET_FLAGS, &flags) == 0 && (flags & NO_COPY_ON_WRITE);
}

int tlm_reserve_blocks(tlm_file *file, uint64_t size) {
    // It is tried on every file system, since an overlay hides the btrfs beneath it.
    if (!turn_off_copy_on_write(file) && copies_on_write(file)) return ENOTSUP;
    int error;
    do {
        error = posix_fallocate((int)file->handle, 0, (off_t)size);
    } while (error == EINTR);
    return error;
}

bool tlm_file_is_remote(tlm_file *file) {
    switch (file_system_of(file)) {
    case 0x00006969: // NFS
    case 0x0000517b: // SMB
    case 0xff534d42: // CIFS
    case 0xfe534d42: // SMB 2 and 3
    case 0x01021997: // 9p
    case 0x65735546: // FUSE, which sshfs and virtiofs are too
    case 0x00c36400: // Ceph
    case 0x5346414f: // OpenAFS
    case 0x6b414653: // The kernel's AFS
    case 0x73757245: // Coda
    case 0x0bd00bd0: // Lustre
    case 0x47504653: // GPFS
    case 0x7461636f: // OCFS2
    case 0x01161970: // GFS2
    case 0x786f4256: // VirtualBox's shared folders
    case 0xbacbacbc: // VMware's
    case 0x7c7c6673: // Parallels'
        return true;
    default: return false;
    }
}
