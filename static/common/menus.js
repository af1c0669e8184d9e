// Menus and dialogs. A menu opens without scripts; here it also closes on Escape, a choice, or a click elsewhere.
// A control with data-opens shows the dialog of that id, and one with data-closes shuts the dialog that it is in.

const openers = [...document.querySelectorAll(".opener")];

function close(opener) {
  if (opener.nextElementSibling.contains(document.activeElement)) opener.firstElementChild.focus();
  opener.open = false;
}

for (const opener of openers) {
  const announce = () => opener.firstElementChild.setAttribute("aria-expanded", opener.open);
  opener.addEventListener("toggle", announce);
  announce();
}

function closeMenus(isSpared = () => false) {
  for (const opener of openers) if (opener.open && !isSpared(opener)) close(opener);
}

function isOnBackdrop({ target, clientX, clientY }) {
  if (!target.matches("dialog")) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return clientX < left || clientX > right || clientY < top || clientY > bottom;
}

// Safari on a phone sends no click for a tap on plain text.
addEventListener("pointerdown", ({ target }) => {
  closeMenus((opener) => opener.contains(target) || opener.nextElementSibling.contains(target));
});

addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());

addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest(".menu :is(a, button)")) closeMenus();
  const closer = target.closest("[data-closes]");
  if (closer || isOnBackdrop(event)) target.closest("dialog").close();
  // Without scripts, it loads the page again with the dialog shut.
  if (closer?.form?.method === "get") event.preventDefault();
  const dialog = document.getElementById(target.closest("[data-opens]")?.dataset.opens);
  if (!dialog) return;
  event.preventDefault();
  if (target.closest('[aria-disabled="true"]')) return;
  if (dialog.open) dialog.close();
  else dialog.showModal();
});
