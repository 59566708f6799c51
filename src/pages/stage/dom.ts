export type Child = Node | string | null | false | undefined;
type Attributes = Readonly<Record<string, string | number>>;

const PAGE_SIZE = 100;
export const DATA_ELEMENT = 'page-data';

/** The JSON that came with the page. It is taken out of the document, which then holds only what is drawn. */
export function pageData<T>(): T {
  const element = document.getElementById(DATA_ELEMENT)!;
  element.remove();
  return JSON.parse(element.textContent!);
}

/** An HTML element. Strings become text nodes, and nothing on the page is ever parsed as markup. */
export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  return fill(element, ...children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  return fill(withAttributes(element, attributes), ...children);
}

export function withAttributes<E extends Element>(element: E, attributes: Attributes): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** Replaces an element's children. */
export function fill<E extends Element>(element: E, ...children: Child[]): E {
  element.replaceChildren(...children.filter((child): child is Node | string => typeof child === 'string' || !!child));
  return element;
}

export function button(className: string, label: Child, onClick: () => void): HTMLButtonElement {
  const element = html('button', className, label);
  element.type = 'button';
  element.addEventListener('click', onClick);
  return element;
}

/** Cuts an element's text to one line until it is clicked. */
export function oneLine(element: HTMLElement): HTMLElement {
  element.classList.add('cut');
  element.addEventListener('click', () => element.classList.remove('cut'));
  return element;
}

/** A list that builds its rows a page at a time, so that its length costs nothing. */
export function pagedList<T>(className: string, items: readonly T[], row: (item: T) => HTMLElement): HTMLElement {
  const list = html('div', className);
  const showFrom = (start: number): void => {
    const end = start + PAGE_SIZE;
    list.append(...items.slice(start, end).map(row));
    if (end >= items.length) return;
    const more = button('button more', `Show more (${items.length - end} left)`, () => {
      more.remove();
      showFrom(end);
    });
    list.append(more);
  };
  showFrom(0);
  return list;
}

/** Opens a dialog over the page. A click outside closes it. */
export function showDialog(title: string, ...content: Child[]): HTMLDialogElement {
  const close = button('button', 'Close', () => dialog.close());
  const sheet = html('div', '', html('header', '', html('h2', '', title), close), ...content);
  const dialog = withAttributes(html('dialog', '', scrollable(sheet)), { 'aria-label': title });
  dialog.addEventListener('close', () => dialog.remove());
  dialog.addEventListener('click', ({ target }) => target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  close.focus();
  return dialog;
}

/** Lets the keyboard scroll an element that may hold no control. */
export function scrollable<E extends HTMLElement>(element: E): E {
  element.tabIndex = 0;
  return element;
}

/** Names an element for `keepingFocus` and `findByKey`. */
export function withKey<E extends HTMLElement | SVGElement>(element: E, key: string): E {
  element.dataset.key = key;
  return element;
}

export function findByKey(root: Element, key: string | undefined): HTMLElement | undefined {
  return [...root.querySelectorAll<HTMLElement>('[data-key]')].find(({ dataset }) => dataset.key === key);
}

/** If drawing replaces the element that has the focus, the new one with its key takes it, or else `fallback`'s. */
export function keepingFocus(draw: () => void, fallback: () => HTMLElement | null | undefined): void {
  const focused = document.activeElement as HTMLElement | null;
  draw();
  if (focused === null || focused.isConnected) return;
  (findByKey(document.body, focused.dataset.key) ?? fallback())?.focus({ preventScroll: true });
}
