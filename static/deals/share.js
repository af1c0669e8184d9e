// A button with data-share offers the text of that id to the device's share sheet, where there is one.

for (const button of document.querySelectorAll("[data-share]")) {
  const text = document.getElementById(button.dataset.share).textContent;
  button.hidden = !navigator.share;
  // Closing the sheet rejects the promise, and needs no message.
  button.addEventListener("click", () => navigator.share({ text }).catch(() => {}));
}
