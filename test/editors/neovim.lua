-- Uses the set-up of docs/editors.md as a user would, and prints what it saw as JSON.
local path = arg[1]

local status
vim.lsp.handlers['nlmspell/status'] = function(_, params) status = params end

local function wait(what, condition)
  assert(vim.wait(120000, condition, 20), 'timed out waiting for ' .. what)
end

local function flagged()
  local diagnostics = vim.diagnostic.get(0)
  table.sort(diagnostics, function(a, b) return a.lnum < b.lnum or (a.lnum == b.lnum and a.col < b.col) end)
  local words = vim.tbl_map(function(d)
    return table.concat(vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {}), ' ')
  end, diagnostics)
  return words, diagnostics
end

local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), '\n')
end

vim.cmd.edit(path)
wait('the neural model', function() return status and status.model == 'smollm2-135m' and status.pending == 0 end)
local words, diagnostics = flagged()
local seen = { flagged = words }

local function choose(diagnostic, is_wanted)
  vim.api.nvim_win_set_cursor(0, { diagnostic.lnum + 1, diagnostic.col })
  vim.lsp.buf.code_action({ apply = true, filter = is_wanted })
end

choose(diagnostics[1], function(action) return action.isPreferred end)
wait('the quick fix', function() return #flagged() == #words - 1 end)
seen.afterQuickFix = text()

choose(diagnostics[#diagnostics], function(action) return action.title:find('project dictionary') end)
wait('the added word', function() return #flagged() == #words - 2 end)

-- A script types nothing, and so must end the step of undo itself.
vim.o.undolevels = vim.o.undolevels
vim.cmd('NlmspellCorrect!')
wait('the whole correction', function() return text() ~= seen.afterQuickFix and #flagged() == 0 end)
seen.corrected = text()

vim.cmd('silent undo')
wait('the findings after undo', function() return #flagged() == #words - 2 end)
seen.undone = text()
io.stdout:write(vim.json.encode(seen))
