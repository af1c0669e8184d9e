// On every page: says when the device is offline, and sends the moves and settings that other pages could not.

import { gettext, ngettext, together } from "./words.js";
import "../players/saving.js";
import { Outbox, abandoned } from "../play/outbox.js";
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
        const unsaved = ngettext("{game} has {count} move not saved yet.", "{game} has {count} moves not saved yet.", count, { game: record.name });
        say(count && together(unsaved, cause ?? gettext("Trying again…")));
      },
      onReply({ lost, reason }) {
        say("");
        total += lost;
        const takenBack = ngettext("In {game}, {count} move was taken back.", "In {game}, {count} moves were taken back.", total, { game: record.name });
        if (lost) report(together(takenBack, reason));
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
const showConnection = () => sayOffline(!navigator.onLine && !ownTable && gettext("You are offline. Nothing can be opened or saved until the connection is back."));

for (const type of ["online", "offline"]) addEventListener(type, showConnection);
showConnection();
sendLeftovers();
setInterval(sendLeftovers, LOOK_EVERY);
