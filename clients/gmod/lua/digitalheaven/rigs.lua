-- Finds the players and NPCs that wear an export, and drives their bodies and eyes.
local body, eyes = DigitalHeaven.body, DigitalHeaven.eyes

---@type table<Entity, { model: string, callback: integer?, moveLids: fun()? }>
local rigs = {}

--- Its keys are in lower case.
---@param model string
---@return table<string, any>?
local function keysOf(model)
  local info = model:find("^models/digitalheaven/") and util.GetModelInfo(model)
  local block = info and (info.ModelKeyValues or ""):match('"?digitalheaven"?%s*%b{}')
  return block and util.KeyValuesToTable(block)
end

---@param entity Entity
---@param model string
local function rig(entity, model)
  local old, keys = rigs[entity], keysOf(model)
  if old and old.callback then entity:RemoveCallback("BuildBonePositions", old.callback) end
  rigs[entity] = { model = model }
  if not keys then return end
  local pose = body.poserFor(entity, keys)
  local turnEyes, moveLids = eyes.driversFor(entity, keys)
  rigs[entity].moveLids = moveLids
  rigs[entity].callback = entity:AddCallback("BuildBonePositions", function()
    -- Its bones have other numbers once its model has changed.
    if entity:GetModel() ~= model then return end
    if pose then pose() end
    turnEyes()
  end)
end

local nextSearch = 0
hook.Add("Think", "digitalheaven_rigs", function()
  if CurTime() >= nextSearch then
    nextSearch = CurTime() + 0.25
    for _, wearers in ipairs({ player.GetAll(), ents.FindByClass("npc_citizen") }) do
      for _, entity in ipairs(wearers) do
        local model = entity:GetModel() or ""
        if not rigs[entity] or rigs[entity].model ~= model then rig(entity, model) end
      end
    end
  end
  for entity, own in pairs(rigs) do
    if not IsValid(entity) then
      rigs[entity] = nil
    elseif own.moveLids and entity:GetModel() == own.model then
      own.moveLids()
    end
  end
end)
