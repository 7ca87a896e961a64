import { expect, test } from "vitest";
import { mayReplaceUses } from "../../../api/project/rename.ts";
import { formatOfFile } from "../../../core/prose/formats.ts";

const rename = (ending: string, source: string, newName = "address", name = "adress") =>
  mayReplaceUses({ name, newName }, source, formatOfFile(`a.${ending}`), []);

test.each([
  ["py", 'def f(adress: str):\n    # The adress, or address.\n    return g(to=adress, x=f"{adress}")[adress:]'],
  ["py", "adress = 1\ndef f():\n    return {adress: adress.x}"],
  ["py", "def adress(): pass\nadress()"],
  ["py", "class A:\n    def f(self):\n        for adress in self.all: print(adress)"],
  ["js", "const adress = 1;\nf([...adress], { a: adress }, x ? adress : 0);"],
  ["js", "export function f(adress) { return () => adress; }"],
  ["js", "f((adress) => adress); f(adress => adress);"],
  ["ts", "type adress = string;\nlet a: adress;"],
  ["rs", 'pub fn f() { let adress = 1; println!("{}", adress); }'],
  ["go", "package a\nfunc F() { adress := 1; g(T{A: adress}) }"],
  ["c", "static int adress;\nint f(void) { return adress; }"],
  ["c", "int f(int *adress) { return *adress; }"],
  ["java", "public class A { public int f(int adress) { return adress; } }"],
  ["cs", "public class A { public int F() { var adress = 1; return G(to: adress); } }"],
  ["rb", 'def f(adress)\n  puts "#{adress}"\nend'],
  ["php", '<?php function f($adress) { return "a" . $adress; }'],
  ["sh", 'adress=1\necho "$adress"'],
  ["py", "def f(adress):\n    # Not locals().\n    return vars(adress), model.eval()\ndef g(a): return locals()"],
  ["cs", "class A { void F(int adress, int b) { G(nameof(b), adress); } }"],
  ["c", "int f(int adress) { return g(SIZE(1), adress); }"],
  ["sh", '#!/bin/bash -e\nset -euo pipefail\nadress=1\nls -a "$adress" "$\x7b!list[@]}"'],
])("a plain name is renamed in %s: %j", async (ending, source) => {
  expect(await rename(ending, source)).toBe(true);
});

test.each([
  ["py", 'adress = record["adress"]', "line 1 has it as a key"],
  ["py", "adress = 1\n# a\n# b\nsend(adress=adress)", "line 4 has it as a key"],
  ["py", "adress = reply.adress", "as a key"],
  ["py", "def adress(): pass\n__all__ = ['adress']", "as a key"],
  ["py", "from mail import adress\nadress = adress()", "other code"],
  ["py", "class A:\n    adress: str = ''", "other code"],
  ["py", "class A(Base):\n    def adress(self): pass", "other code"],
  ["py", "@app.get('/')\ndef f(adress): pass", "other code"],
  ["py", "from mail import *\ndef f(adress): pass\nadress()", "does not define"],
  ["py", "adress = (", "does not parse"],
  ["js", "const adress = process.env.adress;", "as a key"],
  ["js", "const adress = 1; send({ adress });", "as a key"],
  ["js", "function f({ adress }) { return adress; }", "as a key"],
  ["js", "const adress = 1; export { adress };", "other code"],
  ["ts", "export const adress = 1;", "other code"],
  ["ts", "declare const adress: string;", "other code"],
  ["ts", "class A { constructor(public adress: string) {} }", "other code"],
  ["ts", "interface A { adress: string }", "as a key"],
  ["rs", "pub fn adress() {}", "other code"],
  ["rs", "fn f() { let adress = 1; g(S { adress }); }", "as a key"],
  ["rs", 'fn f(adress: u8) { println!("{}", a.adress); }', "as a key"],
  ["rs", 'fn f(adress: u8) { println!("{adress}"); }', "as a key"],
  ["go", "package a\nfunc f(adress int) { g(T{adress: adress}) }", "as a key"],
  ["go", "package a\nfunc adress() {}", "other code"],
  ["c", "int adress(void) { return 1; }", "other code"],
  ["cpp", "void f() { int adress = lib::adress; }", "as a key"],
  ["java", "class A { int adress; }", "other code"],
  ["java", "class A { void f() { int adress = b.adress(); } }", "as a key"],
  ["java", "class A { void f() { int adress = adress(); } }", "as a key"],
  ["cs", "class A { void F(int adress) { G(adress: adress); } }", "as a key"],
  ["cs", "class A { void F(int adress) { G(new { adress }); } }", "other code"],
  ["cs", "class A { void F(int adress) { G(new B { adress = 1 }); } }", "other code"],
  ["cs", "class A { void F(int adress) { G(b?.adress); } }", "as a key"],
  ["rb", "def f(adress:)\n  adress\nend", "as a key"],
  ["rb", "def f(adress)\n  b&.adress\nend", "as a key"],
  ["php", "<?php function f($adress) { return $b->adress; }", "as a key"],
  ["sh", "f() { export adress=1; }", "other code"],
  ["sh", "adress=1 send", "as a key"],
  ["sh", "adress=$\x7badress:-home}", "as a key"],
  ["py", 'adress = 1\nprint(f"{adress=}")', "as a key"],
  ["py", "adress = (a.  # b\n  adress)", "as a key"],
  ["rs", "fn f(adress: u8) { info!(adress = adress); }", "as a key"],
  ["rs", "fn f(adress: u8) { vec![S { adress }]; }", "as a key"],
  ["rs", "#[no_mangle]\nfn adress() {}", "other code"],
  ["rs", "mod adress;", "other code"],
  ["java", "class A { void f(@RequestParam String adress) {} }", "other code"],
  ["cs", "class A { [HttpGet] void F(int adress) {} }", "other code"],
  ["php", "<?php function f() { global $adress; $adress = 1; }", "other code"],
  ["kt", "val adress = 1", "no grammar"],
])("it is not in %s: %j", async (ending, source, reason) => {
  await expect(rename(ending, source)).rejects.toThrow(reason);
});

test.each([
  ["py", "def f(adress):\n    return send(**locals())"],
  ["py", "def f(adress):\n    return TEMPLATE % vars()"],
  ["py", "adress = 1\ndef f(key): return globals()[key]"],
  ["py", "def f(adress, code):\n    return eval(code)"],
  ["py", "def f(adress):\n    return inspect.currentframe().f_locals"],
  ["py", "def adress(): pass\ngetattr(sys.modules[__name__], command)()"],
  ["py", "def adress(): pass\nroutes[adress.__name__] = 1"],
  ["js", "function f(adress) {\n  return (code) => eval(code);\n}"],
  ["js", "var adress = 1;\nf(globalThis[key]);"],
  ["cs", "class A { void F(int adress) {\n  G(nameof(adress)); } }"],
  ["rs", "fn f(adress: u8) {\n  g(stringify!(adress)); }"],
  ["c", "void f(int adress) {\n  SAVE_FIELD(g(1), adress); }"],
  ["rb", "def f(adress)\n  template.result(binding)\nend"],
  ["php", "<?php function f($adress) {\n  return get_defined_vars(); }"],
  ["php", "<?php function f($adress, $key) {\n  return $$key; }"],
  ["sh", "adress=1\nset -a"],
  ["sh", "adress=1\nset -e -o pipefail -ua"],
  ["sh", "f() { local adress=1; }\ng() { set -o allexport; }"],
  ["sh", 'adress=1\necho "$\x7b!key}"'],
  ["sh", 'adress=1\nexport "$key"'],
])("nor in %s where the second line reads it by its name: %j", async (ending, source) => {
  await expect(rename(ending, source)).rejects.toThrow("line 2 may read it by its name");
});

test("nor where a script's first line exports every variable", async () => {
  await expect(rename("sh", "#!/bin/sh -ea\nadress=1\nsend")).rejects.toThrow("line 1 may read it by its name");
});

test.each([
  ["py", "lamdba = 1", "lambda", "is a keyword"],
  ["js", "let lamdba = 1", "package", "is a keyword"],
  ["c", "void f(int lamdba) {}", "unsigned", "is a keyword"],
  ["rs", "fn f(lamdba: u8) {}", "match", "is a keyword"],
  ["py", "lamdba = len(a)", "len", "has 'len' already"],
  ["py", "lamdba = 1", "2nd", "is no name"],
  ["sh", "lamdba=1", "PATH", "other code"],
])("in %s, the name in %j does not become %s", async (ending, source, newName, reason) => {
  await expect(rename(ending, source, newName, "lamdba")).rejects.toThrow(reason);
});
