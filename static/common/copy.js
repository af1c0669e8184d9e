// A button with data-copy copies the element of that id, and reports in the status beside it.

import { gettext } from "./words.js";

for (const button of document.querySelectorAll("[data-copy]")) {
  const source = document.getElementById(button.dataset.copy);
  const status = button.parentElement.querySelector('[role="status"]');
  button.hidden = false;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent);
      status.textContent = gettext("Copied.");
    } catch {
      // Browsers keep the clipboard from sites without HTTPS.
      getSelection().selectAllChildren(source);
      status.textContent = gettext("It is selected, ready to copy.");
    }
  });
}
