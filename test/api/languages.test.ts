import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { createChecker } from "../../dist/lib/index.mjs";

const checker = await createChecker({ locales: ["de", "fr", "es", "ru", "en"], model: "smollm2-135m" });
afterAll(() => checker.close());

async function fixesIn(text: string, language = "markdown", own = checker) {
  return (await own.check(text, { language })).map(({ text: typed, suggestions }) => `${typed}>${suggestions[0]}`);
}

async function checkerWith(options) {
  const own = await createChecker({ model: "ngram", ...options });
  onTestFinished(() => own.close());
  return own;
}

const TYPOS = [
  ["Die Datei wird im aktuellen Verzeichins gespeichert.", "Verzeichins>Verzeichnis"],
  ["Wir haben die Einstellungen fuer alle Benutzer geändert.", "fuer>für"],
  ["Sie konnen die Datei jederzeit wieder löschen.", "konnen>können"],
  ["Il faut redémarrer l’aplication après la mise à jour.", "aplication>application"],
  ["Le developpement de ce logiciel a commencé en hiver.", "developpement>développement"],
  ["Puede cambiar la configuracion en cualquier momento.", "configuracion>configuración"],
  ["El sigiente paso es guardar los cambios del proyecto.", "sigiente>siguiente"],
  ["Эта программа проверяет докуметы на ошибки.", "докуметы>документы"],
  ["We recieve the parcels in the morning.", "recieve>receive"],
  ["Esta introducion explica el resto del libro.", "introducion>introducción"],
  ["Bitte prüfen Sie die Groesse der Datei.", "Groesse>Größe"],
  ["Das ist eine neue anwendung für alle.", "anwendung>Anwendung"],
];

describe.each(["smollm2-135m", "ngram"])("with %s", (model) => {
  test("each paragraph is checked in its own language", async () => {
    const own = await checkerWith({ locales: ["de", "fr", "es", "ru", "en"], model });
    expect(await fixesIn(TYPOS.map(([text]) => text).join("\n\n"), "markdown", own)).toEqual(
      TYPOS.map(([, fix]) => fix),
    );
  });
});

test.each([
  "Mit einem Commit landen die Änderungen im Repository, und ein Pull Request folgt.",
  "Die Commithistorie und das Deploymentskript liegen bzw. lagen im Installations-Verzeichnis.",
  "Der Donaudampfschifffahrtsgesellschaftskapitän fährt heute nach Wien.",
  "Frau Brzezinska hat mit Herrn Oyelaran über das Angebot gesprochen.",
  "Wir danken Daniel Leidert und Sébastien Mengin, und dann hat Raphaël zugesagt.",
  "Antes usábamos Subversion para guardar el código.",
  "Agradecemos a Côme y a Gerold su ayuda con este libro.",
  "Pensez à faire aussi les sauvegardes, car les machines cibles sont prêtes.",
  "Das Programm meldet dann the file could not be opend for reading und bricht ab.",
  "Aujourd’hui, quelqu’un a-t-il lancé l’upgrade jusqu’au bout, c’est-à-dire sans erreur ?",
  "¿Puedes hacer un merge del branch antes de desplegar en Kubernetes?",
  "Las pruebas usan la herramienta xqzzvorp para todo.",
  "Запустите команду git status, чтобы увидеть изменения в Docker.",
])("compounds, names, English terms and words without a neighbour are left alone: %s", async (text) => {
  expect(await fixesIn(text)).toEqual([]);
});

test.each([
  "Questo paragrafo è scritto in italiano, e nessuno dovrebbe correggerlo con un dizionario spagnolo.",
  "Este parágrafo está escrito em português, e ninguém deveria corrigi-lo com um dicionário espanhol.",
  "Цей абзац написано українською мовою, і ніхто не повинен його виправляти.",
])("a language that is not listed is passed over, though a listed one is close to it: %s", async (text) => {
  expect(await fixesIn(text)).toEqual([]);
});

test("English is checked as it is without other languages", async () => {
  const text = "# Instalation\n\nI got a letter form my sister, and teh reply is in the the drawer.";
  const english = await checkerWith({ model: "smollm2-135m" });
  expect(await fixesIn(text)).toHaveLength(4);
  expect(await checker.check(text)).toEqual(await english.check(text));
});

test("English is passed over if it is not listed", async () => {
  const german = await checkerWith({ locales: ["de"] });
  expect(await fixesIn(`${TYPOS[0][0]}\n\n${TYPOS[8][0]}`, "markdown", german)).toEqual([TYPOS[0][1]]);
});

describe("a document's own marker settles a text that is too short to tell", () => {
  test.each([
    ["markdown", "---\nlang: es\n---\n\nsigiente"],
    ["markdown", "+++\nlang = 'es-MX'\n+++\n\nsigiente"],
    ["markdown", "All is well here.\n\n<!-- nlmspell: locale es -->\n\nsigiente"],
    ["markdown", 'All is well here.\n\n<div lang="es">\n\nsigiente\n\n</div>\n\nIt ends well.'],
    ["html", '<html lang="es"><p>sigiente</p></html>'],
    ["html", '<html lang="de"><p>Das ist gut so.</p><div lang="es"><p>sigiente</p></div></html>'],
    ["html", '<p>They call it <i lang="es">sigiente</i> over there.</p>'],
    ["latex", "\\usepackage[english,spanish]{babel}\n\\begin{document}\nsigiente\n\\end{document}"],
    ["latex", "\\usepackage[main=spanish,french]{babel}\n\\begin{document}\nsigiente\n\\end{document}"],
    ["latex", "\\usepackage{polyglossia}\n\\setmainlanguage{spanish}\n\\begin{document}\nsigiente\n\\end{document}"],
    ["latex", "\\selectlanguage{spanish}\n\nsigiente"],
    ["latex", "They call it \\foreignlanguage{spanish}{sigiente} over there."],
    ["latex", "They call it \\textspanish{sigiente} over there."],
    ["latex", "All is well.\n\\begin{otherlanguage}{spanish}\nsigiente\n\\end{otherlanguage}\nIt ends well."],
    ["typst", '#set text(font: "Arial", lang: "es")\n\nsigiente'],
    ["typst", 'All is well here.\n\n#text(lang: "es")[sigiente]\n\nIt ends well.'],
    ["typst", 'They call it #text(lang: "es")[sigiente] over there.'],
    ["typst", 'All is well here.\n\n#block[\n#set text(lang: "es")\nsigiente\n]\n\nIt ends well.'],
    ["asciidoc", "= Git\n:lang: es\n\nsigiente"],
    ["org", "#+LANGUAGE: es\n\nsigiente"],
    ["po", 'msgid ""\nmsgstr ""\n"Language: es\\n"\n\nmsgid "Settings"\nmsgstr "sigiente"'],
  ])("%s: %j", async (language, text) => {
    expect(await fixesIn(text, language)).toEqual(["sigiente>siguiente"]);
  });

  test("and without one, the first language takes it", async () => {
    expect(await fixesIn("sigiente")).not.toContain("sigiente>siguiente");
  });
});

test("a marker from a template does not outweigh the text", async () => {
  expect(await fixesIn(`<html lang="en"><p>${TYPOS[0][0]}</p></html>`, "html")).toEqual([TYPOS[0][1]]);
  const text = `---\nlang: de\n---\n\n# Instalation\n\n${TYPOS[8][0]} Then we open them all.`;
  expect(await fixesIn(text, "markdown", await checkerWith({}))).toEqual(["Instalation>Installation", TYPOS[8][1]]);
});

test("under the marker of a language that is not listed, short text is not taken for English", async () => {
  const text = "---\nlang: fr\n---\n\n# Exemple\n\nCe paragraphe est écrit en français, et rien ne le corrige.";
  expect(await fixesIn(text, "markdown", await checkerWith({}))).toEqual([]);
});

test("a directive brings in a language that the settings do not list", async () => {
  const text = `<!-- nlmspell: locale de -->\n\n${TYPOS[0][0]}\n\n<!-- nlmspell: locale en -->\n\n${TYPOS[8][0]}`;
  expect(await fixesIn(text, "markdown", await checkerWith({}))).toEqual([TYPOS[0][1], TYPOS[8][1]]);
});

test("accents are read however they are written, and a fix keeps the others as they are", async () => {
  const latex = 'Wir m"ochten die gr\\"o\\ss{}eren Datein l"oschen.';
  expect(await checker.fix(latex, { language: "latex", all: true })).toBe(latex.replace("Datein", "Dateien"));
  const decomposed = "Le développment de ce logiciel a été très long.".normalize("NFD");
  expect(await checker.fix(decomposed, { all: true })).toBe(decomposed.replace("ppment", "ppement"));
});

test("word lists and banned words hold in any language and script", async () => {
  const options = { words: ["aplication", "Frobnikator"], bannedWords: ["ошибки -> опечатки"] };
  const own = await checkerWith({ ...options, locales: ["de", "fr", "ru"] });
  const text = `${TYPOS[3][0]}\n\nDer Frobnikaotr und die Teile des Frobnikators laufen.\n\nМы ищем в тексте ошибки.`;
  expect(await fixesIn(text, "markdown", own)).toEqual(["Frobnikaotr>Frobnikator", "ошибки>опечатки"]);
});

test("comments are checked, and a name may be made of words of a listed language", async () => {
  const code = `# ${TYPOS[0][0]}\ndef adresse_speichern(recieve_count):\n    pass\n`;
  expect(await fixesIn(code, "python")).toEqual([TYPOS[0][1], "recieve>receive"]);
});

test("a fix is sure only in a language that was measured, and never in a quotation or a mention", async () => {
  const sureIn = async (text: string) => (await checker.check(text)).map(({ sure }) => sure);
  expect(await sureIn(TYPOS[6][0])).toEqual([true]);
  expect(await sureIn(`Dijo: «${TYPOS[6][0]}»`)).toEqual([false]);
  expect(await sureIn("La palabra sigiente aparece mucho en los exámenes.")).toEqual([false]);
  expect(await sureIn(TYPOS[7][0])).toEqual([false]);
  expect(await sureIn("Das ist der Stand, den du ausgecheckt und dann gepullt hast.")).not.toContain(true);
});

test.each([
  ["Puede instalar la última version del programa en su equipo.", "version>versión"],
  ["El archivo de configuración tiene mas de cien líneas.", "mas>más"],
  ["Cada vez es mas fácil trabajar con ramas.", "mas>más"],
  ["Voici un autre example de ce que vous pouvez faire.", "example>exemple"],
])("a listed word is found where the sentence calls for a close one, and is never sure: %s", async (text, fix) => {
  expect(await fixesIn(text)).toEqual([fix]);
  expect(await checker.fix(text)).toBe(text);
});

test.fails.each([
  ["Puede cambiar la configuracon del sistema.", "configuracon>configuración"],
  ["El comando se ejecuto sin errores, y luego terminó.", "ejecuto>ejecutó"],
  ["Wir haben das Standart Format gewählt.", "Standart>Standard"],
])("known failure, a typo that is missed: %s", async (text, fix) => {
  expect(await fixesIn(text)).toEqual([fix]);
});

test.fails("known failure: a borrowed verb with German affixes is left alone", async () => {
  expect(await fixesIn("Das ist der Stand, den du ausgecheckt hast.")).toEqual([]);
});
