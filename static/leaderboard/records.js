// The strip's streak and best. The panel that ends a game brings them up to date.

import { onBoard } from "../play/board.js";

onBoard(() => {
  const latest = document.querySelector("template[data-records]");
  if (latest) document.querySelector(".records")?.replaceWith(latest.content.cloneNode(true));
});
