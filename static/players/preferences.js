// A setting takes effect as it is changed; htmx saves it.

const form = document.querySelector(".preferences");

form.addEventListener("change", ({ target }) => {
  const attribute = `data-${target.name.replaceAll("_", "-")}`;
  if (target.type === "checkbox" && !target.checked) document.documentElement.removeAttribute(attribute);
  else document.documentElement.setAttribute(attribute, target.value);
});

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  form.querySelector("[data-unsaved]").hidden = Boolean(detail.successful);
});
