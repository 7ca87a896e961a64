-- Checks a workspace and an unnamed buffer as a user would, and prints what it saw as JSON.
local function wait(what, condition)
  assert(vim.wait(120000, condition, 20), 'timed out waiting for ' .. what)
end

vim.cmd.edit(arg[1])
wait('the status', function() return vim.b.nlmspell_status and vim.b.nlmspell_status.state ~= 'pending' end)
local seen = { status = vim.b.nlmspell_status.state }
vim.cmd('NlmspellStatus')

vim.cmd('NlmspellWorkspace')
wait('the quickfix list', function() return #vim.fn.getqflist() > 0 end)
seen.quickfix = vim.tbl_map(function(item)
  return ('%s:%d:%d: %s'):format(vim.fn.fnamemodify(vim.fn.bufname(item.bufnr), ':.'), item.lnum, item.col, item.text)
end, vim.fn.getqflist())

vim.cmd('cclose | enew')
vim.api.nvim_buf_set_lines(0, 0, -1, false, { 'We recieve a seperate box.' })
vim.bo.filetype = 'markdown'
vim.wait(1000)
seen.whileUnnamed = { clients = #vim.lsp.get_clients({ bufnr = 0 }), rootBuffers = vim.fn.bufexists('/') }
vim.cmd('silent write new.md')
wait('the named buffer', function() return vim.b.nlmspell_status and vim.b.nlmspell_status.state == 'checked' end)
seen.named = vim.tbl_map(function(diagnostic) return diagnostic.message end, vim.diagnostic.get(0))
io.stdout:write(vim.json.encode(seen))
