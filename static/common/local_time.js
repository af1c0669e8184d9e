// Tells the server this device's offset from UTC, so that the dailies follow the player's own day.

const offset = -new Date().getTimezoneOffset();
const cookie = `utc-offset=${offset}`;
const isSent = () => document.cookie.split("; ").includes(cookie);
const wasSent = isSent();
document.cookie = `${cookie}; path=/; max-age=31536000; samesite=lax`;

// A page that is about today says which day it took that to be.
const shown = document.querySelector("[data-today]")?.dataset.today;
const isOutOfDate = () => shown && isSent() && shown !== new Date(Date.now() + offset * 60_000).toISOString().slice(0, 10);

if (!wasSent && isOutOfDate()) location.reload();
document.addEventListener("visibilitychange", () => !document.hidden && isOutOfDate() && location.reload());
