-- Renames with a language server that first forgets a file, and prints what it saw as JSON.
local columns = { ['a.ts'] = 13 }
local function answer(method, params, reply)
  local changes = {}
  for name, column in pairs(method == 'textDocument/rename' and columns or {}) do
    local range = { start = { line = 0, character = column }, ['end'] = { line = 0, character = column + 13 } }
    changes[vim.uri_from_fname(vim.fn.fnamemodify(name, ':p'))] = { { range = range, newText = params.newName } }
  end
  reply(nil, method == 'initialize' and { capabilities = { renameProvider = true } } or { changes = changes })
  return true, 1
end
local function nothing() end

vim.cmd.edit('a.ts')
vim.lsp.start({ name = 'language', cmd = function() return { request = answer, notify = nothing, is_closing = nothing, terminate = nothing } end })
assert(vim.wait(120000, function() return #vim.diagnostic.get(0) > 0 end, 20))

local seen = {}
local function rename()
  local given = { vim.uri_from_bufnr(0), vim.lsp.util.buf_versions[vim.fn.bufnr()], { start = 13, ['end'] = 21, text = 'received' } }
  local client = vim.lsp.get_clients({ name = 'nlmspell' })[1]
  local failure = client:request_sync('workspace/executeCommand', { command = 'nlmspell.rename', arguments = given }, 60000).err
  seen.refusal = failure and failure.message or seen.refusal
  vim.cmd('silent wall')
  return { vim.fn.readfile('a.ts')[1], vim.fn.readfile('b.ts')[1] }
end
seen.partial = rename()
columns['b.ts'] = 4
seen.whole = rename()
io.stdout:write(vim.json.encode(seen))
