-- The configuration that vim.lsp.enable('nlmspell') looks for. It needs Neovim 0.11.

---@type vim.lsp.Config
return {
  cmd = { 'nlmspell', 'lsp' },
  filetypes = { 'markdown', 'mdx', 'quarto', 'text', 'gitcommit', 'tex', 'plaintex', 'typst', 'rst', 'asciidoc', 'html' },
  root_markers = { 'nlmspell.toml', '.git' },
  on_attach = function(client, buffer)
    local function define(name, command, description, bang)
      vim.api.nvim_buf_create_user_command(buffer, name, function(typed)
        local arguments = { vim.uri_from_bufnr(buffer), { all = typed.bang } }
        client:exec_cmd({ title = description, command = command, arguments = arguments }, { bufnr = buffer })
      end, { bang = bang, desc = description })
    end
    define('NlmspellCorrect', 'nlmspell.correctDocument', 'Make the sure fixes; with !, take every first suggestion', true)
    define('NlmspellCheck', 'nlmspell.checkDocument', 'Run the neural model now', false)
    define('NlmspellCancelDownload', 'nlmspell.cancelDownload', 'Stop the download of the model, and remember that', false)
    define('NlmspellDownload', 'nlmspell.downloadModel', 'Download the model after all', false)
  end,
}
