-- The configuration that vim.lsp.enable('nlmspell') looks for. It needs Neovim 0.11.

local function fill_quickfix(client)
  local namespace = vim.lsp.diagnostic.get_namespace(client.id)
  local items = vim.diagnostic.toqflist(vim.diagnostic.get(nil, { namespace = namespace }))
  vim.fn.setqflist({}, ' ', { title = 'nlmspell', items = items })
  vim.cmd('botright cwindow')
end

---@type vim.lsp.Config
return {
  cmd = { 'nlmspell', 'lsp' },
  filetypes = {
    'markdown', 'gfm', 'md', 'quarto', 'rmd', 'mdx', 'markdownmdx', 'latex', 'tex', 'plaintex', 'typst', 'typ',
    'restructuredtext', 'rst', 'asciidoc', 'adoc', 'html', 'xhtml', 'mhtml', 'htmldjango', 'git-commit', 'gitcommit',
    'scminput', 'org', 'po', 'gettext', 'pot', 'bibtex', 'bib', 'srt', 'subrip', 'vtt', 'webvtt', 'subtitles',
    'jupyter', 'ipynb', 'xml', 'docbk', 'dita', 'xliff', 'json', 'jsonc', 'yaml', 'yml', 'dockercompose',
    'github-actions-workflow', 'toml', 'vue', 'svelte', 'astro', 'javascript', 'javascriptreact', 'js', 'jsx', 'js2',
    'typescript', 'ts', 'typescriptreact', 'tsx', 'python', 'py', 'rust', 'rustic', 'rs', 'go', 'c', 'cpp', 'c++',
    'cuda-cpp', 'cuda', 'csharp', 'c#', 'cs', 'java', 'ruby', 'rb', 'shellscript', 'sh', 'bash', 'zsh', 'shell', 'php',
    'css', 'kotlin', 'kt', 'swift', 'scala', 'dart', 'groovy', 'gradle', 'objective-c', 'objective-cpp', 'objc',
    'objcpp', 'zig', 'solidity', 'proto', 'proto3', 'protobuf', 'scss', 'less', 'lua', 'sql', 'mysql', 'plsql',
    'haskell', 'hs', 'elm', 'r', 'julia', 'jl', 'perl', 'elixir', 'erlang', 'clojure', 'lisp', 'scheme', 'racket',
    'elisp', 'emacs-lisp', 'commonlisp', 'ocaml', 'fsharp', 'f#', 'powershell', 'ps1', 'pwsh', 'vb', 'graphql',
    'terraform', 'hcl', 'nix', 'cmake', 'makefile', 'make', 'dockerfile', 'plaintext', 'text', 'txt',
  },
  root_markers = { 'nlmspell.toml', '.git' },
  -- Neovim calls every unnamed buffer file://, and would put its findings and fixes into a buffer for the root folder.
  root_dir = function(buffer, attach)
    if vim.api.nvim_buf_get_name(buffer) ~= '' then return attach() end
    -- Not local to the buffer, which loses its own autocommands when it gets a name.
    vim.api.nvim_create_autocmd('BufWritePost', {
      callback = function(event)
        if event.buf ~= buffer or vim.api.nvim_buf_get_name(buffer) == '' then return false end
        attach()
        return true
      end,
    })
  end,
  capabilities = { experimental = { nlmspellRenames = true } },
  handlers = {
    -- A name is renamed by its language's own server, if that changes every file that has it.
    ['nlmspell/rename'] = function(_, request)
      local buffer = vim.uri_to_bufnr(request.uri)
      local client = vim.lsp.get_clients({ bufnr = buffer, method = 'textDocument/rename' })[1]
      if not client then return false end
      local line = vim.api.nvim_buf_get_lines(buffer, request.position.line, request.position.line + 1, true)[1]
      local character = vim.str_utfindex(line, client.offset_encoding, vim.str_byteindex(line, 'utf-16', request.position.character))
      local position = { line = request.position.line, character = character }
      local params = { textDocument = { uri = request.uri }, position = position, newName = request.newName }
      local edit = (client:request_sync('textDocument/rename', params, 30000, buffer) or {}).result
      if not edit then return false end
      local changed = {}
      for uri in pairs(edit.changes or {}) do changed[vim.uri_to_fname(uri)] = true end
      for _, change in ipairs(edit.documentChanges or {}) do
        if change.textDocument then changed[vim.uri_to_fname(change.textDocument.uri)] = true end
      end
      for _, uri in ipairs(request.uris) do
        if not changed[vim.uri_to_fname(uri)] then return false end
      end
      vim.lsp.util.apply_workspace_edit(edit, client.offset_encoding)
      return true
    end,
    ['nlmspell/documentStatus'] = function(_, status)
      for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
        if vim.uri_from_bufnr(buffer) == status.uri then vim.b[buffer].nlmspell_status = status end
      end
    end,
  },
  on_attach = function(client, buffer)
    local function define(name, description, run, options)
      vim.api.nvim_buf_create_user_command(buffer, name, run, vim.tbl_extend('force', { desc = description }, options or {}))
    end
    local function execute(command, arguments, on_done)
      client:exec_cmd({ title = command, command = 'nlmspell.' .. command, arguments = arguments }, { bufnr = buffer }, function(failure)
        if failure then
          vim.notify('nlmspell: ' .. failure.message, vim.log.levels.ERROR)
        elseif on_done then
          on_done(client)
        end
      end)
    end

    define('NlmspellCorrect', 'Make the sure fixes; with !, take every first suggestion', function(typed)
      execute('correctDocument', { vim.uri_from_bufnr(buffer), { all = typed.bang } })
    end, { bang = true })
    define('NlmspellCheck', 'Run the neural model now', function() execute('checkDocument', { vim.uri_from_bufnr(buffer) }) end)
    define('NlmspellWorkspace', 'Put the findings of the workspace, or of a folder, in the quickfix list', function(typed)
      local folder = typed.args ~= '' and typed.args or client.root_dir or '.'
      execute('checkWorkspace', { vim.uri_from_fname(vim.fs.normalize(vim.fn.fnamemodify(folder, ':p'))) }, fill_quickfix)
    end, { nargs = '?', complete = 'dir' })
    define('NlmspellCancel', 'Stop a command that is still running', function()
      for id, request in pairs(client.requests) do
        if request.method == 'workspace/executeCommand' and request.type == 'pending' then client:cancel_request(id) end
      end
    end)
    define('NlmspellStatus', 'Say whether this buffer is checked, and if not, why', function()
      local status = vim.b[buffer].nlmspell_status or { reason = 'The check has not begun.', problems = {}, overridden = {} }
      local lines = { status.reason }
      for _, problem in ipairs(status.problems) do table.insert(lines, problem.path .. ': ' .. problem.message) end
      for _, one in ipairs(status.overridden) do table.insert(lines, ('%s overrides your setting "%s".'):format(one.path, one.key)) end
      vim.notify(table.concat(lines, '\n'))
    end)
    define('NlmspellCancelDownload', 'Stop the download of the model, and remember that', function() execute('cancelDownload') end)
    define('NlmspellDownload', 'Resume the download of the model', function() execute('downloadModel') end)
  end,
}
