export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** A screen reader would repeat a text that is set again. */
export function show(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

export const showError = ({ message }: Error): void => show("message", message);
