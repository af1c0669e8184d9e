// A button with data-share opens the device's share sheet, where there is one, with the link of that id.

for (const button of navigator.share ? document.querySelectorAll("[data-share]") : []) {
  button.hidden = false;
  button.addEventListener("click", () => {
    const url = document.getElementById(button.dataset.share).textContent;
    // Closing the sheet rejects.
    navigator.share({ url, text: button.dataset.text }).catch(() => {});
  });
}
