- id: nlmspell
  name: nlmspell
  description: Check spelling with the neural model, which is downloaded once.
  entry: nlmspell check --strict --model smollm2-135m
  language: node
  # Each process would load the model again, and one already uses every core.
  require_serial: true
  types: [text]
  files: &known-formats (?i)(\.(md|markdown|mdx|tex|typ|rst|adoc|asciidoc|html?|txt|[cm]?[jt]s|[jt]sx|pyi?|rs|go|[ch]|cpp|cc|cxx|hpp|cs|java|rb|sh|bash|php|s?css|less|org|pot?|bib|srt|vtt|ipynb|jsonc?|ya?ml|toml|vue|svelte|astro|kts?|swift|scala|dart|groovy|gradle|mm?|zig|sol|proto|lua|sql|hs|elm|r|jl|p[lm]|exs?|[eh]rl|clj[sc]?|lisp|scm|el|mli?|fs[ix]?|psm?1|vb|graphql|tf|nix|cmake|mk)|COMMIT_EDITMSG|(^|/)(Makefile|Dockerfile))$
  exclude: &not-prose (^|/)(robots|requirements[^/]*|constraints|\.nlmspell-words)\.txt$

- id: nlmspell-ngram
  name: nlmspell (n-gram)
  description: Check spelling offline, with the embedded n-gram model.
  entry: nlmspell check --strict --model ngram
  language: node
  require_serial: true
  types: [text]
  files: *known-formats
  exclude: *not-prose
