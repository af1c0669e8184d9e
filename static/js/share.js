// Copying a daily's result.

const button = document.querySelector("[data-copy]");
const result = document.getElementById("share");
const status = button.nextElementSibling;

button.hidden = false;
button.addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(result.textContent);
    status.textContent = "Copied.";
  } catch {
    // Browsers keep the clipboard from sites without HTTPS.
    getSelection().selectAllChildren(result);
    status.textContent = "It is selected, ready to copy.";
  }
});
