- id: nlmspell
  name: nlmspell
  description: Check spelling with the neural model, which is downloaded once.
  entry: nlmspell check --strict --model smollm2-135m
  language: node
  # Each process would load the model again, and one already uses every core.
  require_serial: true
  types: [text]
  files: &known-formats (?i)\.(md|markdown|mdown|mkd|qmd|rmd)$|\.mdx$|\.(tex|ltx|latex)$|\.typ$|\.(rst|rest)(\.txt)?$|\.(adoc|asciidoc)$|\.(html?|xhtml)$|(^|/)(COMMIT_EDITMSG|MERGE_MSG|SQUASH_MSG|TAG_EDITMSG)$|\.org$|\.pot?$|\.bib$|\.(srt|vtt)$|\.ipynb$|\.(xml|dbk|docbook|dita(map)?|nxml|resx|resw|xlf|xliff|fodt)$|\.(jsonc?|arb)$|\.(ya?ml|cff)$|\.toml$|\.vue$|\.svelte$|\.astro$|\.(jsx?|[cm]js)$|\.[cm]?ts$|\.tsx$|\.py[iw]?$|\.rs$|\.go$|\.[ch]$|\.(cpp|cc|cxx|hpp|hh|hxx|cu)$|\.cs$|\.java$|\.(rb|rake|gemspec)$|(^|/)(Rakefile|Gemfile)$|\.(sh|bash|zsh)$|\.php$|\.css$|\.kts?$|\.swift$|\.(scala|sbt)$|\.dart$|\.(groovy|gradle)$|(^|/)Jenkinsfile$|\.mm?$|\.zig$|\.sol$|\.proto$|\.(scss|less)$|\.lua$|\.sql$|\.(hs|elm)$|\.r$|\.jl$|\.p[lm]$|\.exs?$|\.[eh]rl$|\.(clj[sc]?|lisp|scm|rkt|el)$|\.mli?$|\.fs[ix]?$|\.psm?1$|\.vb$|\.(graphql|gql)$|\.(tf|tfvars|hcl)$|\.nix$|\.cmake$|(^|/)CMakeLists\.txt$|\.mk$|(^|/)(GNU)?makefile$|\.dockerfile$|(^|/)(Docker|Container)file$|\.(txt|text)$|(^|/)(README|NEWS|CHANGES|CHANGELOG|INSTALL|TODO)$
  exclude: &not-prose (^|/)(robots|requirements[^/]*|constraints|\.nlmspell-words)\.txt$

- id: nlmspell-builtin
  name: nlmspell (built-in)
  description: Check spelling offline, with the models that are in the package.
  entry: nlmspell check --strict --model builtin
  language: node
  require_serial: true
  types: [text]
  files: *known-formats
  exclude: *not-prose

- id: nlmspell-ngram
  name: nlmspell (n-gram)
  description: Check spelling offline, with the n-gram model alone, which runs no native code.
  entry: nlmspell check --strict --model ngram
  language: node
  require_serial: true
  types: [text]
  files: *known-formats
  exclude: *not-prose
