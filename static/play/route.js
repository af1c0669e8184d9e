// Where the player's moves go. A game sends them through its outbox; any other board can take them itself.

/** Takes an intent, as sender.js describes them. */
export let send = () => {};
/** Whether the destinations on the page may be out of date. */
export let isBusy = () => false;

export function routeMoves(to) {
  ({ send, isBusy } = to);
}
