// A setting takes effect as it is changed.

import { change } from "./saving.js";

const form = document.querySelector(".preferences");

form.addEventListener("change", ({ target }) => {
  change(form.action, target.name, target.type === "checkbox" && !target.checked ? "" : target.value);
});
