// What the name of a directive, a container or a paired tag says of its body. Markup languages share most of these names.

/** Its first line is prose already. */
export const ADMONITION =
  /^(?:(?:callout-)?(?:note|tip|warning|caution|important)|hint|danger|attention|error|info|seealso|admonition|callout|alert|todo|topic|sidebar|rubric|(?:list-)?table|replace|contents|centered|version\w+|deprecated)$/i;
const CONTAINER =
  /^(?:tabs?|tab-?(?:set|item)|group-tab|dropdown|details|card|grid(?:-item(?:-card)?)?|columns?|margin|aside|container|only|center|figure|glossary|abstract|steps?|(?:\w+:)?(?:function|class|(?:class|static)?method|attribute|property|data|exception|module|(?:cmd)?option|envvar|describe|type|member|macro|var))$/i;

/** Its body is code, data, names or a program's output. */
export const WITHOUT_PROSE =
  /^(?:code(?:-(?!group)\w+)?|sourcecode|literalinclude|parsed-literal|highlight|raw|math|doctest|test(?:code|setup|cleanup|output)|i?python|jupyter-\w+|plot|graphviz|(?:di)?graph|mermaid|uml|toctree|autosummary|index|include|image|meta|productionlist|csv-table|prompt|console|unicode|bibliography)$/;

/** A body under any other name is read, but no fix in it is sure. */
export function holdsOwnProse(name: string): boolean {
  return ADMONITION.test(name) || CONTAINER.test(name);
}
