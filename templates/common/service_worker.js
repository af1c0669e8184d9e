{% load static %}// Shows a page that says so when the site cannot be reached. Nothing else is cached.

const CACHE = "offline-{{ version }}";
const [PAGE, STYLES] = ["{% url 'offline' %}", "{% static 'common/site.css' %}"];

addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([PAGE, STYLES])).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const dropOld = caches.keys().then((names) => Promise.all(names.filter((name) => name !== CACHE).map((name) => caches.delete(name))));
  event.waitUntil(dropOld.then(() => clients.claim()));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const isPage = request.mode === "navigate" && request.method === "GET";
  if (isPage || new URL(request.url).pathname === STYLES) {
    event.respondWith(fetch(request).catch(() => caches.match(isPage ? PAGE : STYLES)));
  }
});
