"""Work measured by counting calls, which is the same on any machine."""

import cProfile


def calls_made(action):
    with cProfile.Profile() as profile:
        action()
    return sum(entry.callcount for entry in profile.getstats())
