// What LaTeX's own commands and those of common packages do with their arguments.

/**
 * A letter for each argument in braces. `p` is prose within the sentence, `a` an aside, `b` a paragraph of its own,
 * `k` a key that stands for some words, and `h` something that leaves no trace in the text.
 */
const SIGNATURES: Record<string, string> = {
  p: `emph textbf textit textsl textsc textsf textrm textup textmd textnormal underline uline sout hl mbox fbox text
    say enquote textquote blockquote alert structure MakeUppercase MakeLowercase`,
  a: "footnote footnotetext thanks marginpar sidenote todo",
  b: `title subtitle part chapter section subsection subsubsection paragraph subparagraph addchap addsec caption
    subcaption frametitle framesubtitle`,
  k: `ref eqref pageref autoref nameref vref vpageref cref Cref cpageref Cpageref labelcref namecref nameCref subref
    gls Gls GLS glspl Glspl GLSpl glsentrytext glssymbol glsdesc acrshort acrlong acrfull ac Ac acp acs acl acf
    si unit num ang numlist ce ensuremath url nolinkurl path texttt textsuperscript textsubscript author date email
    lstinline code`,
  kk: "SI qty numrange SIlist qtylist crefrange Crefrange cpagerefrange foreignlanguage foreignquote mintinline",
  kkk: "SIrange qtyrange",
  hp: "href textcolor colorbox glslink glsdisp hyperlink hypertarget parbox raisebox scalebox rotatebox",
  hhp: "multicolumn multirow resizebox",
  hb: "captionof",
  bb: "epigraph",
  ph: "texorpdfstring",
  h: `label index glsadd nocite input include includeonly subfile includegraphics includepdf lstinputlisting bibitem
    bibliography bibliographystyle addbibresource documentclass usepackage RequirePackage usetikzlibrary usetheme
    graphicspath hypersetup lstset tikzset sisetup geometry pagestyle thispagestyle pagenumbering vspace hspace phantom
    color cline cmidrule selectlanguage setmainlanguage setdefaultlanguage setotherlanguage
     newcounter stepcounter refstepcounter theoremstyle`,
  hh: `newcommand renewcommand providecommand DeclareRobustCommand DeclareMathOperator DeclareSIUnit newtheorem
    newglossaryentry setlength addtolength setcounter addtocounter inputminted rule fontsize`,
  hhh: `newenvironment renewenvironment NewDocumentCommand RenewDocumentCommand newacronym newabbreviation definecolor
    addcontentsline crefname Crefname`,
  "": `noindent indent centering raggedright raggedleft maketitle tableofcontents printbibliography printglossaries
    newpage clearpage appendix protect relax xspace hline toprule midrule bottomrule smallskip medskip bigskip hfill
    vfill em it bf sc sl rm sf itshape bfseries scshape normalfont tiny scriptsize footnotesize small normalsize large
    Large LARGE huge Huge pause`,
};
const KNOWN = new Map(
  Object.entries(SIGNATURES).flatMap(([signature, names]) =>
    names.split(/\s+/).map((name) => [name, signature] as const),
  ),
);

/** The commands whose arguments are headings, quotations or struck text. */
export const PROTECTED_COMMAND =
  /^(?:\w*title|part|chapter|(?:sub)*(?:section|paragraph)|add(?:chap|sec)|\w*quote|say|epigraph|sout)$/;
export const MATH_ENVIRONMENT =
  /^(?:math|displaymath|equation|eqnarray|align|alignat|flalign|gather|multline|split|cases|array|[pbvBV]?matrix|IEEEeqnarray|dmath)\*?$/;
export const SKIPPED_ENVIRONMENT =
  /verbatim|listing|minted|code|console|^(?:alltt|comment|filecontents|tikzpicture|tikzcd|picture|axis|algorithmic|thebibliography|python|pyblock|sage(?:block|silent)|shell|bash|terminal|S(?:input|output)|asy|gnuplot)\*?$/i;
/** Any other may hold code or a quotation, so it is protected. */
export const PROSE_ENVIRONMENT =
  /^(?:document|abstract|itemize|enumerate|description|center|flush(?:left|right)|frame|columns|(?:alert|example)?block|th(?:eore)?m|lem(?:ma)?|cor(?:ollary)?|prop(?:osition)?|defn|definition|rem(?:ark)?|example|exercise|proof|appendi(?:x|ces)|acknowledge?ments?|letter|sloppypar|spacing|landscape)\*?$/;
/** How a document defines an environment for code. */
export const CODE_DEFINITION =
  /\\(?:lstnewenvironment|(?:Define|Custom)VerbatimEnvironment|newtcblisting|newminted(?=\[))\s*[{[](\w+)/g;
/** Their arguments are widths and columns. */
export const LAYOUT_ENVIRONMENT =
  /^(?:tabular[xy*]?|longtable|minipage|multicols|wrapfigure|subfigure|column|figure|table)\*?$/;
export const ACCENTS: Record<string, string> = {
  "`": "\u0300",
  "'": "\u0301",
  "^": "\u0302",
  "~": "\u0303",
  "=": "\u0304",
  u: "\u0306",
  ".": "\u0307",
  '"': "\u0308",
  r: "\u030a",
  H: "\u030b",
  v: "\u030c",
  d: "\u0323",
  c: "\u0327",
  k: "\u0328",
};
export const SYMBOLS = new Map(
  Object.entries({
    ss: "ß",
    o: "ø",
    O: "Ø",
    ae: "æ",
    AE: "Æ",
    oe: "œ",
    OE: "Œ",
    aa: "å",
    AA: "Å",
    l: "ł",
    L: "Ł",
    i: "ı",
    dots: "...",
    ldots: "...",
    textendash: "–",
    textemdash: "—",
    slash: "/",
    quad: " ",
    qquad: " ",
    newline: " ",
  }),
);

export function signatureOf(name: string): string | undefined {
  // Citation commands are many, and those in the plural take any number of keys.
  return KNOWN.get(name) ?? (/[cC]ite(?!.*name)/.test(name) ? "k".repeat(name.endsWith("cites") ? 9 : 1) : undefined);
}
