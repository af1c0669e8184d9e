"""The worker's own timers."""

from . import errands, presence, queues

queues.every(2, "answers")(presence.report)
queues.every(errands.RESEND_SECONDS, "answers")(errands.send_overdue)
