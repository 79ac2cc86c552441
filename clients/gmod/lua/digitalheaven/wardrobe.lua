-- What the menu and the commands do: list the avatars, export one, and wear it.
local mailbox, models = DigitalHeaven.mailbox, DigitalHeaven.models

local wardrobe = {
  ---@type { id: string, name: string, state: string }[]
  avatars = {},
  status = "",
  ---@type { id: string, request: string, isCanceled: boolean? }?
  job = nil,
  --- Each is the convar `dh_<its name in lower case>`. Left at "default", it is as the avatar was shared.
  settings = {
    { name = "fit", label = "Fit", choices = { "hips", "eyes" } },
    { name = "proportions", label = "Proportions", choices = { "own", "hl2" } },
    { name = "springBones", label = "Spring bones", choices = { "on", "off" } },
    { name = "expressions", label = "Expressions", choices = { "on", "off" } },
    { name = "hands", label = "Hands", choices = { "on", "off" } },
    { name = "npcs", label = "NPCs", choices = { "on", "off" } },
  },
}
DigitalHeaven.wardrobe = wardrobe

local beforeFile = "digitalheaven/before.txt"
--- An export is asked for again after these, so many times.
local passingFaults = { ["daemon-unreachable"] = true, ["daemon-busy"] = true, ["queue-full"] = true }
local mostTries = 20

for _, setting in ipairs(wardrobe.settings) do
  local help = "default, " .. table.concat(setting.choices, " or ")
  setting.convar = CreateClientConVar("dh_" .. setting.name:lower(), "default", true, false, help)
end

---@param status string
local function show(status)
  wardrobe.status = status
  hook.Run("DigitalHeavenChanged")
end

---@param status string
local function say(status)
  print("[DigitalHeaven] " .. status)
  show(status)
end

---@param status string
local function sayOnce(status)
  if status ~= wardrobe.status then say(status) end
end

---@param reply Reply
local function faultOf(reply)
  return type(reply.error) == "table" and reply.error or { message = "The reply made no sense." }
end

local function chosenSettings()
  local chosen = {}
  for _, setting in ipairs(wardrobe.settings) do
    local value = setting.convar:GetString()
    for _, choice in ipairs(setting.choices) do
      if value == choice then chosen[setting.name] = value end
    end
  end
  return chosen
end

local function currentModelName()
  local convar = GetConVar("cl_playermodel")
  return convar and convar:GetString() or ""
end

---@param wish table
local function tellServer(wish)
  net.Start(models.message)
  net.WriteString(util.TableToJSON(wish))
  net.SendToServer()
end

--- Gives what to say.
---@param export Export
---@return string
local function putOn(export)
  if not models.isExport(export) or not models.add(export) then
    return "The game could not mount that export. Restart the game, and try again."
  end
  local before = currentModelName()
  if not before:find("^dh_") then file.Write(beforeFile, before) end
  RunConsoleCommand("cl_playermodel", models.nameOf(export.id))
  tellServer(export)
  if export.npc then hook.Run("DigitalHeavenAddedNpcs") end
  local others = game.SinglePlayer() and "" or " Other players see it only if they have the model too."
  return "You are wearing " .. export.name .. "." .. others
end

---@type string|false
local listFault = false

---@param done? fun()
function wardrobe.refresh(done)
  mailbox.send({ method = "list" }, function(reply)
    if reply.state == "working" then return end
    local wasShown = wardrobe.status == listFault
    listFault = reply.state ~= "done" and faultOf(reply).message
    if listFault then return say(listFault) end
    wardrobe.avatars = reply.result.avatars
    listFault = #wardrobe.avatars == 0
      and "No avatar is shared with the game. Run `dh export source <file>`, or export one in `dh studio`."
    if listFault then return say(listFault) end
    show(wasShown and "" or wardrobe.status)
    if done then done() end
  end)
end

---@param status string
local function finish(status)
  wardrobe.job = nil
  say(status)
end

---@param job table
---@param tries integer
local function export(job, tries)
  if job.isCanceled then return finish("Canceled.") end
  job.request = mailbox.send({ method = "export", avatar = job.id, settings = chosenSettings() }, function(reply)
    if reply.state == "working" then
      local step = reply.step
      return step and sayOnce(string.format("%s (%d of %d)", step.name, step.number, step.count))
    end
    local fault = reply.state ~= "done" and faultOf(reply)
    if job.isCanceled then return finish("Canceled.") end
    if fault and passingFaults[fault.code] and tries < mostTries then
      sayOnce(fault.message)
      return mailbox.after(1, function() export(job, tries + 1) end)
    end
    finish(fault and fault.message or putOn(reply.result))
    if not fault then wardrobe.refresh() end
  end)
end

--- It always goes through the daemon, which checks a file that is already there before it is mounted.
---@param id string
function wardrobe.wear(id)
  if not LocalPlayer():IsListenServerHost() then
    return say("This is someone else's server. It needs the model too, and this addon cannot send it there.")
  end
  if wardrobe.job then return say("An export is running. Wait for it, or cancel it.") end
  wardrobe.job = { id = id, request = "" }
  say("Exporting...")
  export(wardrobe.job, 1)
end

function wardrobe.cancel()
  local job = wardrobe.job
  if not job then return say("Nothing is being exported.") end
  job.isCanceled = true
  mailbox.send({ method = "cancel", request = job.request }, function() end)
end

function wardrobe.takeOff()
  if wardrobe.job then wardrobe.cancel() end
  if not currentModelName():find("^dh_") then return say("You are wearing no avatar.") end
  local before = file.Read(beforeFile, "DATA") or "kleiner"
  RunConsoleCommand("cl_playermodel", before)
  if LocalPlayer():IsListenServerHost() then tellServer({ stock = before }) end
  say("You are back in " .. before .. ".")
end

-- The game remembers `cl_playermodel`, but forgets what was mounted.
hook.Add("InitPostEntity", "digitalheaven_wardrobe", function()
  if not currentModelName():find("^dh_") then return end
  wardrobe.refresh(function()
    for _, avatar in ipairs(wardrobe.avatars) do
      if models.nameOf(avatar.id) == currentModelName() then wardrobe.wear(avatar.id) end
    end
  end)
end)
