// Registers the service worker, which says so when the installed site is offline. It needs HTTPS.

navigator.serviceWorker?.register(document.querySelector("[data-worker]").dataset.worker).catch(() => {});
