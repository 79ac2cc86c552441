-- Talks to `dh addon relay` through files, since the game keeps Lua from this computer's ports.
local mailbox = {}
DigitalHeaven.mailbox = mailbox

local protocol = 1
local folder = "digitalheaven/"
--- Seconds without a word: before the first reply, and after one.
local firstPatience, patience = 3, 10

---@class Reply
---@field state "working"|"done"|"failed"
---@field step? { name: string, number: integer, count: integer }
---@field result? table
---@field error? { code: string, message: string }

---@type table<string, { listen: fun(reply: Reply), deadline: number, last: string? }>
local waiting = {}
---@type { time: number, run: fun() }[]
local delayed = {}
local count = 0

---@type Reply
local silence = {
  state = "failed",
  error = {
    code = "daemon-unreachable",
    message = "DigitalHeaven is not running. Start it with `dh status` in a terminal.",
  },
}

---@param id string
local function poll(id)
  local request, path = waiting[id], folder .. "replies/" .. id .. ".json"
  local text = file.Read(path, "DATA")
  local reply = text ~= request.last and util.JSONToTable(text or "")
  if reply then
    request.last, request.deadline = text, SysTime() + patience
  elseif SysTime() > request.deadline then
    file.Delete(folder .. "requests/" .. id .. ".json")
    reply = silence
  else
    return
  end
  if reply.state ~= "working" then
    waiting[id] = nil
    file.Delete(path)
  end
  request.listen(reply)
end

-- Timers stand still while a single-player game is paused, and its console is open.
local nextPoll = 0
hook.Add("PreRender", "digitalheaven_mailbox", function()
  if SysTime() < nextPoll then return end
  nextPoll = SysTime() + 0.1
  local ids = {}
  for id in pairs(waiting) do ids[#ids + 1] = id end
  for _, id in ipairs(ids) do poll(id) end
  if delayed[1] and SysTime() > delayed[1].time then table.remove(delayed, 1).run() end
end)

---@param seconds number
---@param run fun()
function mailbox.after(seconds, run)
  delayed[#delayed + 1] = { time = SysTime() + seconds, run = run }
end

--- `listen` gets each reply, the last of which is done or failed. Gives the request's id.
---@param request table
---@param listen fun(reply: Reply)
---@return string
function mailbox.send(request, listen)
  count = count + 1
  local id = string.format("%d_%d_%d", os.time(), math.random(1e6), count)
  local path = folder .. "requests/" .. id
  request.protocol = protocol
  file.CreateDir(folder .. "requests")
  -- The relay takes no .dat, so it never reads half a request.
  file.Write(path .. ".dat", util.TableToJSON(request))
  file.Rename(path .. ".dat", path .. ".json")
  waiting[id] = { listen = listen, deadline = SysTime() + firstPatience }
  return id
end
