// Saving settings one by one, so that no page overwrites another's. Those that cannot be sent yet wait on the device.

import { keep, kept, mayRetry, request, sleep } from "../common/posting.js";

const KEY = "unsaved-settings";
const RETRY_AFTER = 2000;
let { url, changes = {} } = kept(KEY)[0]?.[1] ?? {};
let isSending = false;

/** An empty value turns a switch off. */
export function change(address, name, value) {
  [url, changes] = [address, { ...changes, [name]: value }];
  apply(name, value);
  sendAll();
}

function apply(name, value) {
  const attribute = `data-${name.replaceAll("_", "-")}`;
  if (value) document.documentElement.setAttribute(attribute, value);
  else document.documentElement.removeAttribute(attribute);
  for (const field of document.querySelectorAll(`.preferences [name="${name}"]`)) {
    if (field.type === "checkbox") field.checked = Boolean(value);
    else if (field.type === "radio") field.checked = field.value === value;
    else field.value = value;
  }
}

async function sendAll() {
  const store = () => keep(KEY, Object.keys(changes).length ? { url, changes } : null);
  store();
  if (isSending) return;
  isSending = true;
  let hasWaited = false;
  while (Object.keys(changes).length) {
    const sent = Object.entries(changes);
    // A change that had to wait outlives a sign-in, as it does when the next page sends it.
    const viewer = !hasWaited && document.querySelector('.preferences [name="shown-to"]');
    const fields = [...sent, ...sent.map(([name]) => ["only", name]), ...(viewer ? [[viewer.name, viewer.value]] : [])];
    const reply = await request(url, fields, { keepalive: true });
    const failed = mayRetry(reply);
    hasWaited = failed;
    document.querySelector(".preferences [data-refused]")?.toggleAttribute("hidden", failed || reply.status === 204);
    document.querySelector(".preferences [data-unsaved]")?.toggleAttribute("hidden", !failed);
    if (failed) await sleep(RETRY_AFTER);
    else for (const [name, value] of sent) if (changes[name] === value) delete changes[name];
    store();
  }
  isSending = false;
}

for (const [name, value] of Object.entries(changes)) apply(name, value);
if (url) sendAll();
