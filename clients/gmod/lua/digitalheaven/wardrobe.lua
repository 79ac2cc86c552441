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

local choiceFile = "digitalheaven/choice.json"
--- How often an export is asked for again while the daemon is away.
local mostTries = 20

for _, setting in ipairs(wardrobe.settings) do
  local help = "default, " .. table.concat(setting.choices, " or ")
  setting.convar = CreateClientConVar("dh_" .. setting.name:lower(), "default", true, false, help)
end

---@param status string
local function say(status)
  if status ~= wardrobe.status then print("[DigitalHeaven] " .. status) end
  wardrobe.status = status
  hook.Run("DigitalHeavenChanged")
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

---@return { id: string?, before: string? }
local function readChoice()
  return util.JSONToTable(file.Read(choiceFile, "DATA") or "") or {}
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

---@param export Export
local function putOn(export)
  if not models.isExport(export) or not models.add(export) then
    return say("The game could not mount that export. Restart the game, and try again.")
  end
  local before = currentModelName()
  if before:find("^dh_") then before = readChoice().before end
  file.Write(choiceFile, util.TableToJSON({ id = export.id, before = before }))
  RunConsoleCommand("cl_playermodel", models.nameOf(export.id))
  tellServer(export)
  if export.npc then hook.Run("DigitalHeavenAddedNpcs") end
  local others = game.SinglePlayer() and "" or " Other players see it only if they have the model too."
  say("You are wearing " .. export.name .. "." .. others)
end

---@param done? fun()
function wardrobe.refresh(done)
  mailbox.send({ method = "list" }, function(reply)
    if reply.state == "working" then return end
    if reply.state ~= "done" then return say(faultOf(reply).message) end
    wardrobe.avatars = reply.result.avatars
    hook.Run("DigitalHeavenChanged")
    if #wardrobe.avatars == 0 then
      say("No avatar is shared with the game. Run `dh export source <file>`, or export one in `dh studio`.")
    elseif done then
      done()
    end
  end)
end

---@param job table
---@param tries integer
local function export(job, tries)
  job.request = mailbox.send({ method = "export", avatar = job.id, settings = chosenSettings() }, function(reply)
    if reply.state == "working" then
      local step = reply.step
      return step and say(string.format("%s (%d of %d)", step.name, step.number, step.count))
    end
    local fault = reply.state ~= "done" and faultOf(reply)
    if fault and fault.code == "daemon-unreachable" and not job.isCanceled and tries < mostTries then
      say(fault.message)
      return export(job, tries + 1)
    end
    wardrobe.job = nil
    if job.isCanceled then return say("Canceled.") end
    if fault then return say(fault.message) end
    putOn(reply.result)
    wardrobe.refresh()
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
  local before = readChoice().before
  before = type(before) == "string" and before or "kleiner"
  file.Delete(choiceFile)
  RunConsoleCommand("cl_playermodel", before)
  if LocalPlayer():IsListenServerHost() then tellServer({ stock = before }) end
  say("You are back in " .. before .. ".")
end

hook.Add("InitPostEntity", "digitalheaven_wardrobe", function()
  local id = readChoice().id
  -- Unless the player has picked another model since.
  if type(id) == "string" and currentModelName() == models.nameOf(id) then wardrobe.wear(id) end
end)
