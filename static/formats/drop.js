// A file may be dropped anywhere on the page. One that is too large is refused before it is sent.

const chooser = document.querySelector("[data-most-bytes]");

function refuse(words) {
  const cause = chooser.form.querySelector("[data-cause]");
  cause.textContent = words;
  cause.hidden = !words;
  if (words) cause.scrollIntoView({ block: "nearest" });
}

/** Whether a file is chosen, and may be sent. */
function checkFile() {
  const [file] = chooser.files;
  const isTooLarge = file?.size > Number(chooser.dataset.mostBytes);
  refuse(isTooLarge ? `${file.name}: ${chooser.dataset.tooLarge}` : "");
  if (isTooLarge) chooser.value = "";
  return chooser.files.length > 0;
}

function checkCount(many) {
  const isTooMany = many.files.length > Number(many.dataset.mostFiles);
  refuse(isTooMany ? many.dataset.tooMany : "");
  if (isTooMany) many.value = "";
}

function onFileDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  const many = event.target.closest?.(".drop")?.querySelector("[multiple]");
  if (many) {
    chooser.form.removeAttribute("data-dragging");
    if (event.type === "drop") many.files = event.dataTransfer.files;
    checkCount(many);
    return;
  }
  chooser.form.toggleAttribute("data-dragging", event.type === "dragover");
  if (event.type !== "drop") return;
  if (event.dataTransfer.files.length !== 1) return refuse(chooser.dataset.oneFile);
  if (event.dataTransfer.items[0].webkitGetAsEntry()?.isDirectory) return refuse(chooser.dataset.folder);
  chooser.files = event.dataTransfer.files;
  if (checkFile() && "sendOnDrop" in chooser.form.dataset) chooser.form.requestSubmit();
}

if (chooser) {
  chooser.addEventListener("change", checkFile);
  document.querySelector("[data-most-files]")?.addEventListener("change", (event) => checkCount(event.target));
  // A file is read in place of the text, so typing lets go of it.
  chooser.form.elements.text.addEventListener("input", () => { chooser.value = ""; });
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, onFileDrag);

  const { form } = chooser;
  // The results on screen must not stay under another order of the suits.
  const order = form.querySelector("[data-send-on-change]");
  order?.addEventListener("change", () => form.requestSubmit());
  addEventListener("pageshow", () => order && (order.value = order.querySelector("[selected]").value));
}
