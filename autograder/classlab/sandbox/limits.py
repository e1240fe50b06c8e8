"""What one submission's process may use. Time limits are in the key."""

from classlab.files import MB

MEMORY = 512 * MB  # beyond the libraries already loaded
FILE_SIZE = 32 * MB
DISK = 64 * MB
FILES_ON_DISK = 1000
OPEN_FILES = 32
REPLY_SIZE = 16 * MB
CPU_SECONDS = 3600  # the kernel's own stop, should the grader vanish
