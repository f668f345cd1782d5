"""Confinement on Linux: Landlock for files, seccomp for system calls, and resource limits."""
