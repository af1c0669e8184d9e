// On every page: says when the device is offline, and sends the moves and settings that other pages could not.

import "../players/saving.js";
import { Outbox, abandoned, counted, takenBack } from "../play/outbox.js";
import { csrfToken } from "./posting.js";

const LOOK_EVERY = 3000;
const region = document.getElementById("site-alert");
// A table sends its own game's moves, and says itself when it is cut off.
const ownTable = document.querySelector("main[data-table]")?.dataset.table;

/** Returns a function that shows one message, or with no words removes it. A press removes it too. */
function newMessage() {
  const message = Object.assign(document.createElement("p"), { className: "note warning", onclick: () => message.remove() });
  return (words) => {
    if (!words) message.remove();
    else if (message.textContent !== words || !message.isConnected) region.append(Object.assign(message, { textContent: words }));
  };
}

function sendLeftovers() {
  for (const record of abandoned(({ table }) => table !== ownTable)) {
    const [say, report] = [newMessage(), newMessage()];
    let total = 0;
    const outbox = new Outbox({ ...record, posts: [] }, {
      onTrouble(cause) {
        const count = outbox.changes.length;
        say(count && `${record.name} has ${counted(count, "move")} not saved yet. ${cause ?? "Trying again…"}`);
      },
      onReply({ lost, reason }) {
        say("");
        total += lost;
        if (lost) report(`In ${record.name}, ${takenBack(total, reason)}`);
      },
    });
    outbox.add(...record.posts);
  }
}

/** The secret changes at sign-in and sign-out, which may have been in another tab. */
function renewTokens() {
  for (const field of document.getElementsByName("csrfmiddlewaretoken")) field.value = csrfToken() || field.value;
}

for (const type of ["submit", "htmx:confirm"]) addEventListener(type, renewTokens, { capture: true });

const sayOffline = newMessage();
const showConnection = () => sayOffline(!navigator.onLine && !ownTable && "You are offline. Nothing can be opened or saved until the connection is back.");

for (const type of ["online", "offline"]) addEventListener(type, showConnection);
showConnection();
sendLeftovers();
setInterval(sendLeftovers, LOOK_EVERY);
