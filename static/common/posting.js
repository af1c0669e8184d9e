// Posting from a script, and keeping on the device what could not be posted yet.

const GIVE_UP_AFTER = 8000;

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

/** The reply's status and text. The status is 0 if none came. With no fields it is a GET. */
export async function request(url, fields, options = {}) {
  const post = fields && { method: "POST", body: new URLSearchParams(fields) };
  const token = csrfToken();
  const headers = { "HX-Request": "true", "X-CSRFToken": token };
  try {
    const response = await fetch(url, { headers, signal: AbortSignal.timeout(GIVE_UP_AFTER), ...post, ...options });
    // Another tab signed in or out as this set off.
    if (response.status === 403 && token !== csrfToken()) return await request(url, fields, options);
    return { status: response.status, text: await response.text() };
  } catch {
    return { status: 0, text: "" };
  }
}

/** A post that outlives the page, and has no reply. Firefox has `keepalive` only from version 133. */
export function beacon(url, fields) {
  navigator.sendBeacon(url, new URLSearchParams({ ...fields, csrfmiddlewaretoken: csrfToken() }));
}

/** Whether the same request may succeed later. */
export const mayRetry = ({ status }) => status === 0 || status === 429 || status >= 500;

export const elementsOf = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;

/** The cause that an error reply gives, if it is one of ours. */
export const causeIn = (html) => elementsOf(html).querySelector("[data-problem]")?.textContent.trim();

export const sleep = (milliseconds) => new Promise((resolve) => { setTimeout(resolve, milliseconds); });

/** Storage can be full, or switched off. What is unsent then lasts only as long as the page. */
export function keep(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
  } catch {
    // As above.
  }
}

/** Each [key, value] whose key begins so. */
export function kept(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => [key, JSON.parse(localStorage[key])]);
  } catch {
    return [];
  }
}
