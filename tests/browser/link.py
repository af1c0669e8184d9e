"""A connection that carries posts only when told to, so that a slow link is the same on every run."""


class Link:
    def __init__(self, page):
        self.page, self.held = page, []
        page.route("**/*", self._intercept)

    def _intercept(self, route):
        if "version=" in (route.request.post_data or "") and "ask=" not in route.request.post_data:
            self.held.append(route)
        else:
            route.continue_()

    @property
    def is_busy(self):
        return self.page.evaluate("document.querySelector('main').hasAttribute('data-busy')")

    def _next(self):
        for _ in range(6000):
            if self.held:
                return self.held.pop(0)
            self.page.wait_for_timeout(10)
        raise AssertionError("The page has posted nothing.")

    def deliver(self):
        """Let one post through, and wait until the page has taken its reply."""
        self._next().continue_()
        while self.is_busy and not self.held:
            self.page.wait_for_timeout(5)

    def deliver_all(self):
        while self.is_busy:
            self.deliver()

    def lose(self):
        self._next().abort()

    def cut(self, *, after_saving):
        """Lose one post, or only its reply."""
        route = self._next()
        if after_saving:
            route.fetch()
        route.abort()
        self.page.wait_for_selector("#connection:not([hidden])")
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def reload(self, *, after_saving=False):
        if self.is_busy and (route := self._next()) and after_saving:
            route.fetch()
        self.page.reload()
