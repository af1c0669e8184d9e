// Whole messages in the page's language. For any but English, the page has loaded Django's catalogue.

const catalogue = globalThis.django ?? {
  gettext: (text) => text,
  pgettext: (context, text) => text,
  ngettext: (one, many, count) => (count === 1 ? one : many),
};

const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);

export const gettext = (text, values) => filled(catalogue.gettext(text), values);

export const pgettext = (context, text, values) => filled(catalogue.pgettext(context, text), values);

/** The number is the value `count`. */
export const ngettext = (one, many, count, values) => filled(catalogue.ngettext(one, many, count), { count, ...values });

/** Whole sentences, one after another. Any may be missing. */
export function together(...sentences) {
  return sentences.filter(Boolean).reduce((first, second) => (first ? pgettext("two sentences", "{first} {second}", { first, second }) : second), "");
}

export function listed(items) {
  return items.reduce((first, second) => (first ? pgettext("list", "{first}, {second}", { first, second }) : second), "");
}
