"""When a process of the site should end."""

import multiprocessing
import os
import signal
import threading


def stop_signals() -> list[signal.Signals]:
    """Ctrl-C, `kill`, and a closed terminal unless under `nohup`. Call it before setting any handler."""
    signals = [signal.SIGINT, signal.SIGTERM]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signals.append(signal.SIGHUP)
    return signals


def end_with_parent() -> None:
    """Make this child process end when its parent does, even if the parent is killed."""

    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=(parent,), daemon=True).start()
