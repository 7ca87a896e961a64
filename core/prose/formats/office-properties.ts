// Word, PowerPoint and OpenDocument say in styles, properties and fields what other XML says by an element's name.

/** What holds for some text. */
export interface Traits {
  readonly language?: string;
  readonly isHidden?: boolean;
  /** The writer has asked that it is not proofread. */
  readonly isExempt?: boolean;
  readonly isCode?: boolean;
  /** Mostly code, but also what a word processor makes of a plain text file. */
  readonly isPreformatted?: boolean;
  readonly isHeading?: boolean;
  /** An entry of a bibliography. */
  readonly isReference?: boolean;
}

interface Styled {
  readonly name: string;
  traits: Traits;
  mode: "prose" | "code" | "skipped";
}

interface Style {
  name: string;
  base?: string;
  hasFixedWidth?: boolean;
  readonly element: Styled;
}

const QUALIFIER =
  "(?:html|inline|source|program|computer|sample|example|snippet|listing|block|char(?:acter)?|text|line|style|in|para(?:graph)?)*";
/** These are matched with a name's letters alone. "Code of Conduct" and "Verbatim Quote" are no code. */
const STYLE = {
  code: new RegExp(`^${QUALIFIER}(?:code|verbatim|teletype|sourcetext)${QUALIFIER}$`),
  codeInFixedWidth: /code|verbatim|listing/,
  preformatted: /preformatted/,
  heading: /^(?!table|list).*heading|^(?:chapter|section|part|paper|article)?title/,
  reference: /bibliograph|^references?(?:list|text|entry)?$/,
};
const FIXED_WIDTH_FONT = /mono(?!type)|courier|consol|menlo|monaco|typewriter/i;
/** The text of any other field is made by a program. */
const WRITTEN_FIELD = /^\s*(?:HYPERLINK|FORMTEXT)\b/i;
/** The properties of a content control that holds a prompt, or what a program has made. */
const GENERATED_CONTROL = /^(?:showingPlcHdr|citation|bibliography|tag (?:mendeley|citavi|endnote|zotero).*)$/i;
const LONGEST_CHAIN = 20;

export class OfficeProperties {
  readonly #styles = new Map<string, Style>();
  /** The open fields, which nest. A field's instruction comes first, and then its result. */
  readonly #fields: { readonly start: number; instruction: string; hasResult: boolean }[] = [];
  #defined?: Style;
  #defaults?: Styled;
  #normalStyle = "";

  /** Those of a paragraph that names no style. */
  get plainTraits(): Traits {
    const { language, ...traits } = this.#defaults?.traits ?? {};
    // A document has "no language" wherever its word processor had no dictionary.
    return { ...traits, ...(language !== "zxx" && { language }), ...this.#traitsOf(this.#normalStyle) };
  }

  get isInGeneratedField(): boolean {
    return this.#fields.some(({ instruction, hasResult }) => !hasResult || !WRITTEN_FIELD.test(instruction));
  }

  /** Returns where a field begins that was never closed. */
  endPart(): number | undefined {
    return this.#fields.splice(0)[0]?.start;
  }

  noteInstruction(text: string): void {
    const field = this.#fields.at(-1);
    if (field) field.instruction += text;
  }

  /** `open` are the elements around this one, the innermost last. */
  note(element: Styled, values: Record<string, string>, open: readonly Styled[], start: number): void {
    const [{ name }, parent, owner] = [element, open.at(-1), open.at(-2)];
    const style = [parent, owner].includes(this.#defined?.element) ? this.#defined : undefined;
    const isOn = !/^(?:0|false|off)$/.test(values.val);
    if (name === "style" && (values.styleId ?? values.name)) this.#define(element, values);
    else if (name === "rPrDefault" || (name === "default-style" && values.family === "paragraph")) {
      this.#defaults = element;
    } else if (style && name === "name") style.name = values.val ?? "";
    else if (style && name === "basedOn") style.base = values.val;
    else if (values["style-name"]) add(element, this.#traitsOf(values["style-name"]));
    else if (name === "pStyle" || name === "rStyle") add(owner, this.#traitsOf(values.val ?? ""));
    else if (name === "lang") add(owner, { language: values.val });
    else if (name === "noProof") add(owner, { isExempt: isOn });
    else if (name === "vanish") add(owner, { isHidden: isOn });
    else if (name === "rPr")
      add(parent, { language: values.lang, isExempt: values.noProof ? /1|true/.test(values.noProof) : undefined });
    else if (name === "text-properties") {
      const language = values.language && [values.language, values.country].join("-").replace(/-(?:none)?$/, "");
      add(parent, { language, isHidden: values.display ? values.display === "none" : undefined });
    } else if (name === "fldChar") this.#noteField(values.fldCharType, start);
    else if (name === "fldSimple" && !WRITTEN_FIELD.test(values.instr)) element.mode = "code";
    else if (owner?.name === "sdt" && isOn && GENERATED_CONTROL.test(name === "tag" ? `tag ${values.val}` : name))
      owner.mode = "code";
    else if (/^(?:none|false)$/.test(values.display) && /^(?:section|header|footer)/.test(name))
      element.mode = "skipped";
    if (style) style.hasFixedWidth ||= FIXED_WIDTH_FONT.test(values.ascii ?? values["font-name"] ?? "");
  }

  #define(element: Styled, values: Record<string, string>): void {
    const id = values.styleId ?? values.name;
    this.#defined = { name: id, base: values["parent-style-name"], element };
    this.#styles.set(id, this.#defined);
    if (values.type === "paragraph" && /^(?:1|true|on)$/.test(values.default)) this.#normalStyle = id;
  }

  #noteField(type: string, start: number): void {
    const field = this.#fields.at(-1);
    if (type === "begin") this.#fields.push({ start, instruction: "", hasResult: false });
    else if (type === "end") this.#fields.pop();
    else if (field) field.hasResult = true;
  }

  /** With those of the styles that it is based on. A style that is not defined goes by its id. */
  #traitsOf(id: string, depth = 0): Traits {
    const style = this.#styles.get(id);
    const name = (style?.name ?? id).toLowerCase().replace(/[^a-z]/g, "");
    return {
      ...(style?.base && depth < LONGEST_CHAIN && this.#traitsOf(style.base, depth + 1)),
      ...((STYLE.code.test(name) || (style?.hasFixedWidth && STYLE.codeInFixedWidth.test(name))) && { isCode: true }),
      ...(STYLE.preformatted.test(name) && { isPreformatted: true }),
      ...(STYLE.heading.test(name) && { isHeading: true }),
      ...(STYLE.reference.test(name) && { isReference: true }),
      ...style?.element.traits,
    };
  }
}

function add(element: Styled | undefined, traits: Traits): void {
  const given = Object.entries(traits).filter(([, value]) => value !== undefined);
  if (element && given[0]) element.traits = { ...element.traits, ...Object.fromEntries(given) };
}
