// Where code defines a name. The grammars name their nodes and fields alike, so one set of patterns serves them all.
import type { Node } from "web-tree-sitter";
import type { Span } from "../../span.ts";

const DEFINITION =
  /(?:declaration|declarator|definition|parameters?|_item|_spec|_signature|_variant|_pattern)$|^(?:(?:class|struct|enum|union)_specifier|(?:variable_|enum_)?assignment|assignment_expression|(?:singleton_)?method|method_elem|class|module|function_expression|arrow_function|enum_(?:body|constant|case)|enumerator|preproc_(?:function_)?def|(?:property|const)_element|for_(?:in_)?(?:statement|expression|clause)|enhanced_for_statement|range_clause)$/;
/** These take their names from elsewhere. */
const BORROWING =
  /import|export|^(?:use|using|extern|package|friend|attribute|inner_attribute)_|namespace_use|^(?:object|struct|tuple_struct|field|match|case|class|dict|keyword|or|union|range)_pattern$|^(?:type|generic)_parameters?$/;
const NAME_FIELDS = ["name", "declarator", "pattern", "left", "property", "parameter"];
const NAME =
  /^(?:(?:type_|field_|property_|private_property_)?identifier|name|constant|variable_name|instance_variable|word)$/;
const LIST = /^(?:expression_list|pattern_list|left_assignment_list)$/;
const OWN_MEMBER = /^(?:self|this)\.(?=#?\w+$)/;
/** The name of a method that overrides another is the other's. */
const OVERRIDE = /\boverride\b/i;

/** How a declaration opens whose body is in another language or library. */
const FOREIGN =
  /^(?:(?:\[[^\]]*\]|@\w+|[a-z]+)\s+){0,6}(?:extern(?! "C(?:\+\+)?" (?:fn|\w+ \w+\(.*\{))|declare|native|\[(?:Dll|Library)Import)\b/;

/** Its names are not the user's to change. */
export function bindsForeignInterface({ type, startIndex }: Node, source: string): boolean {
  return !type.includes("string") && FOREIGN.test(source.slice(startIndex, startIndex + 300));
}

export function isDefinition(type: string): boolean {
  return DEFINITION.test(type) && !BORROWING.test(type);
}

export function definedNames(node: Node, source: string): Span[] {
  const { type } = node;
  // Without a body, as in `struct stat info`, a specifier only uses the name.
  if (type.endsWith("_specifier") && !node.childForFieldName("body")) return [];
  for (const field of NAME_FIELDS) {
    const targets = node.childrenForFieldName(field);
    if (targets.length === 0) continue;
    const head = source.slice(node.startIndex, targets[0].startIndex);
    const tail = type === "function_declarator" ? source.slice(targets[0].endIndex, node.endIndex) : "";
    if (OVERRIDE.test(type.includes("method") ? head : tail.slice(tail.lastIndexOf(")")))) return [];
    return targets.flatMap((target) => namesIn(target, source, type === "assignment_expression"));
  }
  return /(?:parameters?|_pattern|_element)$/.test(type)
    ? node.namedChildren.flatMap((child) => namesIn(child, source, false))
    : [];
}

/** Where the names begin that a block of Rust's `impl Trait for Type` takes from the trait. */
export function borrowedNames(block: Node): number[] {
  const items = block.childForFieldName("trait") ? block.childForFieldName("body")?.namedChildren : [];
  return (items ?? []).map((item) => item.childForFieldName("name")?.startIndex ?? -1);
}

/** Where names have to be declared, a bare one that `isAssigned` was defined before. */
function namesIn(node: Node, source: string, isAssigned: boolean): Span[] {
  const { type, startIndex: start, endIndex: end } = node;
  if (NAME.test(type)) return isAssigned && type !== "variable_name" ? [] : [{ start, end }];
  if (LIST.test(type)) return node.namedChildren.flatMap((child) => namesIn(child, source, isAssigned));
  const owner = OWN_MEMBER.exec(source.slice(start, end))?.[0];
  return owner ? [{ start: start + owner.length, end }] : [];
}
