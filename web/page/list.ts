import type { EditorView } from "@codemirror/view";
import { counted } from "../../core/helpers/counts.ts";
import { element, show } from "./elements.ts";
import { actOn, isSure, type Underline, underlines } from "./findings.ts";

/** The findings beside the text. The focus keeps its place in the list, and so moves on when a finding is settled. */
export function showList(view: EditorView): void {
  const [list, all] = [element("findings"), underlines(view.state)];
  const row = [...list.children].findIndex((item) => item.contains(document.activeElement));
  const column = [...(list.children[row]?.children ?? [])].indexOf(document.activeElement as Element);
  const items = all.map(({ from, to, message, placed, actions = [] }) => {
    const item = Object.assign(document.createElement("li"), { className: placed.finding.sure ? "sure" : "" });
    for (const { name, apply } of [{ name: message, apply: () => actOn(view, reveal, placed) }, ...actions])
      item.append(
        Object.assign(document.createElement("button"), { textContent: name, onclick: () => apply(view, from, to) }),
      );
    return item;
  });
  const isSame = items[row]?.textContent === list.children[row]?.textContent;
  list.replaceChildren(...items);
  if (row >= 0) (((items[row] ?? items.at(-1))?.children[isSame ? column : 1] as HTMLElement) ?? view).focus();
  show("count", counted(all.length, "finding"));
  element<HTMLButtonElement>("fix").disabled = !all.some(isSure);
}

function reveal(view: EditorView, { from, to }: Underline): void {
  view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  view.focus();
}
